// Decides which commands a verdict needs. Nothing runs here.

import type { Feature } from '../../features/feature.ts';
import { citationOf, isPassing } from '../../features/feature.ts';
import type { RuleName } from '../../rules/index.ts';
import { rulesWhere } from '../../rules/index.ts';
import { unique } from '../../support/collections.ts';
import type { Verdict } from '../judge/verdict.ts';
import type { Policy } from '../policy/policy.ts';
import { levelOf } from '../policy/policy.ts';
import type { ProjectCommand } from '../policy/project-commands.ts';
import { DEFAULT_TIMEOUT_SECONDS, projectCommands } from '../policy/project-commands.ts';

export interface Shard {
  /** From 1. */
  index: number;
  count: number;
}

export interface Job extends ProjectCommand {
  /** The feature whose verify command it is. */
  feature?: Feature;
}

export interface RunPlan {
  /** The rules that will judge the results. */
  rules: RuleName[];
  jobs: Job[];
  lacksCommands: boolean;
}

/** `change` verifies the features that newly pass, and `everything` all that pass, or one shard's share of them. */
export type Extent = 'change' | 'everything';

export function planRuns(
  policy: Policy,
  packageJson: string | undefined,
  { features, newlyPassing }: Pick<Verdict, 'features' | 'newlyPassing'>,
  extent: Extent,
  shard: Shard = { index: 1, count: 1 },
): RunPlan {
  const rules = rulesWhere((rule) => rule.checkRuns).filter((rule) => levelOf(policy, rule) !== 'off');
  const checksProject = rules.includes('commands-green');
  const commands = checksProject ? projectCommands(policy, packageJson) : [];
  const due = extent === 'change' ? newlyPassing : features.filter(isPassing);
  return {
    rules,
    jobs: [...commands, ...(rules.includes('feature-verified') ? shareOf(due, shard).flatMap(verifyJobs) : [])],
    lacksCommands: checksProject && commands.length === 0 && policy.config?.commands === undefined,
  };
}

export function verifyJobs(feature: Feature): Job[] {
  const name = `verify ${citationOf(feature)}`;
  return feature.verify ? [{ feature, name, run: feature.verify, timeoutSeconds: DEFAULT_TIMEOUT_SECONDS }] : [];
}

/** Commands are dealt out in turn. Features that have the same command stay together, so that it runs once. */
function shareOf(features: readonly Feature[], { index, count }: Shard): Feature[] {
  const commands = unique(features.flatMap(({ verify }) => verify ?? []));
  const share = new Set<string | undefined>(commands.filter((_, position) => position % count === index - 1));
  return features.filter(({ verify }) => share.has(verify));
}
