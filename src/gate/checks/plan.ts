// Decides what a verdict needs to run. Nothing runs here.

import type { Feature } from '../../features/feature.ts';
import { isPassing } from '../../features/feature.ts';
import type { ClaimedPass } from '../../proof/claims.ts';
import { claimsIn } from '../../proof/claims.ts';
import type { Job } from '../../proof/jobs.ts';
import { proofJobs, verifyJobs } from '../../proof/jobs.ts';
import type { RuleName } from '../../rules/index.ts';
import { rulesWhere } from '../../rules/index.ts';
import { unique } from '../../support/collections.ts';
import type { Judged } from '../judge/findings.ts';
import { levelOf } from '../policy/policy.ts';

export interface Shard {
  /** From 1. */
  index: number;
  count: number;
}

export interface RunRequest {
  /** Undefined: the work tree as it is, where a failure does not stop the commands after it. */
  tree: string | undefined;
  /** The commit that has this tree, if there is one yet. */
  head?: string;
  /** `change` verifies the features that newly pass, and `everything` all that pass, or one shard's share of them. */
  extent: 'change' | 'everything';
  shard?: Shard;
  remember: boolean;
  /** Start nothing. What is not remembered is reported as not run. */
  recallOnly?: boolean;
  /** Why nothing is to run, worded to follow "as". */
  excuse?: string;
}

export interface RunPlan {
  /** The rules that will judge the results. */
  rules: RuleName[];
  jobs: Job[];
  lacksCommands: boolean;
  /** The passes and records that the gate must see for itself. */
  claims: ClaimedPass[];
  /** Some passing feature has a record, which the change must leave true. */
  guardsRecords: boolean;
  /** True for the features whose verify command and proof this job checks. */
  isInShard(feature: Feature): boolean;
}

/** `project` are the project's own commands. */
export function planRuns(
  { verdict, basis: { policy }, origin }: Judged,
  project: readonly Job[],
  request: RunRequest,
): RunPlan {
  const { extent, shard = { index: 1, count: 1 } } = request;
  const rules = rulesWhere((rule) => rule.checkRuns).filter((rule) => levelOf(policy, rule) !== 'off');
  const isOn = (rule: RuleName): boolean => rules.includes(rule);
  const passing = verdict.features.filter(isPassing);
  const claims = origin && isOn('fails-first') ? claimsIn(origin) : [];
  const guardsRecords = isOn('proof-kept') && passing.some(({ proof }) => proof);

  const isInShard = shareOf(passing, shard);
  const runsSuites = isOn('commands-green') || claims.length > 0;
  const runsSlowSuites = extent === 'everything' || verdict.newlyPassing.length + claims.length > 0;
  const due = extent === 'everything' ? passing : verdict.newlyPassing;
  const verified = unique([
    ...(isOn('feature-verified') ? due : []),
    ...(extent === 'change' ? claims.map(({ feature }) => feature) : []),
  ]);
  return {
    rules,
    jobs: [
      ...(runsSuites ? project : []),
      ...(runsSuites && runsSlowSuites ? proofJobs(policy) : []),
      ...verified.filter(isInShard).flatMap(verifyJobs),
    ],
    lacksCommands: isOn('commands-green') && project.length === 0 && policy.config?.commands === undefined,
    claims,
    guardsRecords,
    isInShard,
  };
}

/**
 * Verify commands are dealt out in turn. Features that have the same command stay together, so that it runs once, and
 * those that have none go to the first shard.
 */
function shareOf(passing: readonly Feature[], { index, count }: Shard): RunPlan['isInShard'] {
  const turns = new Map(unique(passing.flatMap(({ verify }) => verify ?? [])).map((run, turn) => [run, turn]));
  return ({ verify = '' }) => (turns.get(verify) ?? 0) % count === index - 1;
}
