import { handleOf, titleOf } from '../features/feature.ts';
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
    total: status.total,
    passing,
    proof: status.levels,
    complete,
    hooksOff: status.hooksOff ?? null,
    blocked: status.blocked.map((feature) => ({ id: handleOf(feature), reason: feature.blockedReason ?? null })),
    claims: (status.board?.held ?? []).map(({ id, owner, isOwn }) => ({ id, owner, own: isOwn })),
    elsewhere: [...(status.board?.elsewhere ?? [])].map(([feature, { state, branch }]) => ({
      id: handleOf(feature),
      state,
      branch,
    })),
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
    notes: status.notes,
    decisions,
    commits,
    waivers,
    uncommitted: uncommitted.map(({ path }) => path),
    findings,
    commands,
  };
}
