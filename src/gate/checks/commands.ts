// The second half of a verdict: plan the runs, run them, and let the rules judge the results.

import { citationOf } from '../../features/feature.ts';
import type { Job } from '../../proof/jobs.ts';
import { commandRunOf, projectJobs } from '../../proof/jobs.ts';
import type { RuleName } from '../../rules/index.ts';
import { RULES } from '../../rules/index.ts';
import type { Runs } from '../../rules/runs.ts';
import { NO_RUNS } from '../../rules/runs.ts';
import { NotRemembered } from '../../support/outcome.ts';
import { listSome } from '../../support/text.ts';
import type { Gate } from '../history/context.ts';
import type { Judged, RuleDraft } from '../judge/findings.ts';
import { refuses, toFindings } from '../judge/findings.ts';
import type { Verdict } from '../judge/verdict.ts';
import { isOk } from '../judge/verdict.ts';
import type { RunPlan, RunRequest } from './plan.ts';
import { planRuns } from './plan.ts';
import type { PlanResults } from './run-plan.ts';

/** Returns the verdict with what came of its commands. */
export async function withCommandsOnTree(
  gate: Gate,
  judged: Judged,
  request: RunRequest & { tree: string },
): Promise<Verdict> {
  return withCommands(gate, judged, await projectJobs(gate.repo, judged.basis.policy, request.tree), request);
}

/** `project` are the project's own commands. */
export async function withCommands(
  gate: Gate,
  judged: Judged,
  project: readonly Job[],
  request: RunRequest,
): Promise<Verdict> {
  const { verdict, basis } = judged;
  const plan = planRuns(judged, project, request);
  const lacksCommands = plan.lacksCommands && !request.excuse;
  const isRefused =
    request.tree !== undefined && (!isOk(verdict) || (lacksCommands && refuses(basis, 'commands-green')));
  const excuse = request.excuse ?? (isRefused ? 'another rule has an error' : undefined);
  const hasWork = plan.jobs.length + plan.claims.length > 0 || plan.guardsRecords;
  const results = hasWork && !excuse ? await resultsOf(gate, judged, plan, request) : undefined;

  const forward = results?.forward ?? [];
  const runs = {
    ...NO_RUNS,
    ...results,
    lacksCommands,
    commands: forward.map(commandRunOf),
    newlyPassing: verdict.newlyPassing,
  };
  const drafts = judgeRuns(gate, plan.rules, runs);
  const skipped = plan.jobs.slice(forward.length);
  const isSettled = (rule: RuleName): boolean =>
    drafts.some((draft) => draft.rule === rule) || (!request.excuse && (!hasWork || results?.isComplete === true));
  const unchecked = runs.kept.unchecked.filter((feature) => !drafts.some((draft) => draft.feature === feature));
  const seen = runs.sightings
    .filter(({ gap, feature }) => !gap && !drafts.some((draft) => draft.feature === feature))
    .map(({ feature, level }) => `${citationOf(feature)} is ${level}`);
  return {
    ...verdict,
    findings: [...verdict.findings, ...(await toFindings(drafts, basis))],
    // A rule that also judges runs has passed only once those have run.
    judged: new Set([
      ...[...verdict.judged].filter((rule) => !plan.rules.includes(rule) || !plan.guardsRecords),
      ...plan.rules.filter(isSettled),
    ]),
    commands: [
      ...forward.map(({ name, run, outcome }) => ({ name, run, status: outcome.status })),
      ...skipped.map(({ name, run }) => ({ name, run, status: 'not-run' as const })),
    ],
    editedProofs: results?.edited ?? [],
    notes: [
      ...verdict.notes,
      ...(excuse && plan.jobs.length > 0 ? [`Commands were not run, as ${excuse}.`] : []),
      ...(seen.length > 0 ? [`Seen by the gate: ${listSome(seen, 10)}.`] : []),
      ...(unchecked.length > 0
        ? [`Not checked, as a recorded test gave no result here: ${listSome(unchecked.map(citationOf), 10)}.`]
        : []),
    ],
  };
}

export function judgeRuns(gate: Gate, rules: readonly RuleName[], runs: Omit<Runs, 'hints'>): RuleDraft[] {
  const withHints = { ...runs, hints: { gate: gate.command } };
  return rules.flatMap((rule) => RULES[rule].checkRuns?.(withHints).map((draft) => ({ ...draft, rule })) ?? []);
}

/** This file is on every commit's path, so the runner and proof load only when there is something to run. */
async function resultsOf(
  gate: Gate,
  judged: Judged,
  plan: RunPlan,
  request: RunRequest,
): Promise<PlanResults | undefined> {
  try {
    return await (await import('./run-plan.ts')).runPlan(gate, judged, plan, request);
  } catch (error) {
    if (error instanceof NotRemembered) return undefined;
    throw error;
  }
}
