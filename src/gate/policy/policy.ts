import { isDeepStrictEqual } from 'node:util';
import { validateConfig } from '#validators';
import type { ProofLevel } from '../../features/proof-record.ts';
import { type ExtraStatuses, type Statuses, statusesWith } from '../../features/states.ts';
import { RULES, type RuleName } from '../../rules/index.ts';
import type { Level } from '../../rules/rule.ts';
import { unique } from '../../support/collections.ts';
import type { Content, Unreadable } from '../../support/content.ts';
import { isObject } from '../../support/json.ts';
import { repoPath } from '../../support/paths.ts';
import { parseValid } from '../../support/schema-errors.ts';

export type Commands = Record<string, string | { run: string; timeoutSeconds?: number }>;

/** harness-gate.json, as schemas/config.schema.json allows it. */
export interface Config {
  featureLists?: string[];
  schema?: string;
  statuses?: ExtraStatuses;
  handoff?: { files?: string[]; when?: 'newly-passing' | 'every-commit'; sections?: string[]; perBranch?: boolean };
  commands?: Commands;
  proof?: { require?: ProofLevel; commands?: Commands; keep?: string[] };
  reports?: string[];
  app?: { run: string; ready?: string; timeoutSeconds?: number };
  claims?: { hours?: number; remote?: string };
  snapshot?: { include?: string[] };
  housekeeping?: string[];
  rules?: Partial<Record<RuleName, Level>>;
}

export interface Policy {
  /** Undefined where there is no config file. */
  config: Config | undefined;
  lists: string[] | undefined;
  schema: string | undefined;
  handoffFiles: string[] | undefined;
  statuses: Statuses;
}

const BUILT_IN = statusesWith();

function policyOf(config: Config | undefined): Policy {
  return {
    config,
    lists: config?.featureLists && unique(config.featureLists.map(repoPath)),
    schema: config?.schema && repoPath(config.schema),
    handoffFiles: config?.handoff?.files?.map(repoPath),
    statuses: config?.statuses ? statusesWith(config.statuses) : BUILT_IN,
  };
}

export const DEFAULT_POLICY = policyOf(undefined);

export async function readPolicy(content: Content | undefined): Promise<Policy | Unreadable> {
  if (!content) return DEFAULT_POLICY;
  const parsed = await parseValid<Config>(content, validateConfig);
  return 'cause' in parsed ? parsed : policyOf(parsed.value);
}

export function levelOf(policy: Policy, rule: RuleName): Level {
  return policy.config?.rules?.[rule] ?? RULES[rule].level;
}

/** The base's policy, with what a branch has changed since it forked. Where both changed a value, the base's stands. */
export function rebasePolicy(branch: Policy, fork: Policy, base: Policy): Policy {
  if (isDeepStrictEqual(fork.config, base.config)) return branch;
  const rebase = (own: unknown, forked: unknown, based: unknown): unknown => {
    if (isDeepStrictEqual(forked, based)) return own;
    if (!isObject(own) || !isObject(based)) return based;
    const values = unique([...Object.keys(based), ...Object.keys(own)]).map((key) => [
      key,
      rebase(own[key], isObject(forked) ? forked[key] : undefined, based[key]),
    ]);
    return Object.fromEntries(values.filter(([, value]) => value !== undefined));
  };
  const config = rebase(branch.config, fork.config, base.config) as Config | undefined;
  return isDeepStrictEqual(config, base.config) ? base : policyOf(config);
}

/** The least proof that a new pass needs. */
export function requiredProof({ config }: Pick<Policy, 'config'>): ProofLevel {
  return config?.proof?.require ?? 'claimed';
}
