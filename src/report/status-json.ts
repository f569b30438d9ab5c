import { titleOf } from '../features/feature.ts';
import type { Verdict } from '../gate/judge/verdict.ts';
import type { Status } from '../shift/status.ts';
import type { JsonObject } from '../support/json.ts';
import { jsonReport } from './json.ts';

/** `verdict` is there with --verify. */
export function statusJson(status: Status, ok: boolean, verdict: Verdict | undefined): JsonObject {
  const { copy, passing, next, complete, problems, handoff, decisions, commits, waivers, uncommitted } = status;
  const { findings, commands } = verdict ? jsonReport(verdict) : ({} as JsonObject);
  return {
    version: 1,
    ok,
    total: copy.features.length,
    passing,
    complete,
    next: next
      ? {
          id: next.id ?? null,
          label: next.label,
          list: next.list,
          text: titleOf(next),
          inProgress: next.state === 'active',
          criteria: next.criteria,
          verify: next.verify ?? null,
        }
      : null,
    lists: copy.lists.map((list) => list.path),
    problems: problems.map(({ list, feature, message }) => ({ file: list, feature: feature?.label ?? null, message })),
    handoff: handoff.digest === undefined ? null : handoff,
    decisions,
    commits,
    waivers,
    uncommitted: uncommitted.map(({ path }) => path),
    findings,
    commands,
  };
}
