// The second half of a verdict: plan the runs, run them, and let the rules judge the results.

import type { RuleName } from '../../rules/index.ts';
import { RULES } from '../../rules/index.ts';
import type { Gate } from '../history/context.ts';
import type { Judged } from '../judge/findings.ts';
import { refuses, toFindings } from '../judge/findings.ts';
import type { Verdict } from '../judge/verdict.ts';
import { isOk } from '../judge/verdict.ts';
import type { Extent, RunPlan, Shard } from './plan.ts';
import { planRuns } from './plan.ts';

export interface RunRequest {
  /** Undefined: the work tree as it is, where a failure does not stop the commands after it. */
  tree: string | undefined;
  /** The commit that has this tree, if there is one yet. */
  head?: string;
  extent: Extent;
  shard?: Shard;
  remember: boolean;
  /** Why nothing is to run, worded to follow "as". */
  excuse?: string;
}

/** Returns the verdict with what came of its commands. `packageJson` names the commands where the config does not. */
export function withCommands(
  gate: Gate,
  { verdict, basis }: Judged,
  request: RunRequest,
  packageJson: string | undefined,
): Promise<Verdict> {
  return withPlan(
    gate,
    { verdict, basis },
    planRuns(basis.policy, packageJson, verdict, request.extent, request.shard),
    request,
  );
}

export async function withCommandsOnTree(
  gate: Gate,
  judged: Judged,
  request: RunRequest & { tree: string },
): Promise<Verdict> {
  const isConfigured = judged.basis.policy.config?.commands !== undefined;
  return withCommands(
    gate,
    judged,
    request,
    isConfigured ? undefined : await gate.repo.trees.text(request.tree, 'package.json'),
  );
}

export async function withPlan(
  { repo }: Gate,
  { verdict, basis }: Judged,
  plan: RunPlan,
  request: RunRequest,
): Promise<Verdict> {
  const { tree, head, remember } = request;
  const lacksCommands = plan.lacksCommands && !request.excuse;
  const stopsAtFailure = tree !== undefined && refuses(basis, 'commands-green');
  const isRefused = tree !== undefined && (!isOk(verdict) || (lacksCommands && stopsAtFailure));
  const excuse = request.excuse ?? (isRefused ? 'another rule has an error' : undefined);
  const target = { tree, head, remember, include: basis.policy.config?.snapshot?.include ?? [] };
  // This file is on every commit's path, so the runner loads only when there is something to run.
  const commands =
    excuse || plan.jobs.length === 0
      ? []
      : await (await import('./run-jobs.ts')).runJobs(repo, plan.jobs, target, stopsAtFailure);

  const drafts = plan.rules.flatMap(
    (rule) => RULES[rule].checkRuns?.({ lacksCommands, commands }).map((draft) => ({ ...draft, rule })) ?? [],
  );
  const skipped = plan.jobs.slice(commands.length);
  const isJudged = (rule: RuleName): boolean =>
    drafts.some((draft) => draft.rule === rule) ||
    !skipped.some(({ feature }) => (feature !== undefined) === (RULES[rule].namesFeatures === true));
  return {
    ...verdict,
    findings: [...verdict.findings, ...(await toFindings(drafts, basis))],
    judged: new Set([...verdict.judged, ...(request.excuse ? [] : plan.rules.filter(isJudged))]),
    commands: plan.jobs.map(({ name, run }, index) => ({
      name,
      run,
      status: commands[index]?.outcome.status ?? 'not-run',
    })),
    notes: [...verdict.notes, ...(excuse && plan.jobs.length > 0 ? [`Commands were not run, as ${excuse}.`] : [])],
  };
}
