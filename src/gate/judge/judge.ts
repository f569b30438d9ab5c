// The one judge behind the hooks, check, audit and the Action.

import { RULE_NAMES, RULES, type RuleName } from '../../rules/index.ts';
import type { Change } from '../../rules/rule.ts';
import { CONFIG_FILE } from '../../support/file-names.ts';
import type { Gate } from '../history/context.ts';
import type { TreeState } from '../history/states.ts';
import type { Transition } from '../history/transition.ts';
import { isCommandFile } from '../intact/commands/files.ts';
import type { Presence } from '../intact/weakenings.ts';
import { gateFileKind } from '../policy/manifest.ts';
import { levelOf, type Policy } from '../policy/policy.ts';
import type { Waiver } from '../policy/waivers.ts';
import { readWaiver } from '../policy/waivers.ts';
import { type BuiltChange, buildChange } from './change.ts';
import { type Basis, refuses, toFindings } from './findings.ts';
import { type ListChange, listChange } from './list-change.ts';
import type { Finding } from './verdict.ts';

export interface JudgeOptions {
  scope: Change['scope'];
  presence: Presence;
  /** The rules to apply, if the policy has them on. */
  rules: ReadonlySet<RuleName>;
  /** Waivers from elsewhere in the range. */
  waivers?: readonly Waiver[];
  /** The policy that was in force for the parent, if that is not the parent's own. */
  inherited?: Policy;
  /** Lays the policy of the range's base over it. */
  rebase?(policy: Policy): Policy;
  /** The tip that a range will be merged into. Its commands are guarded too. */
  base?: TreeState;
  citationDue?: boolean;
  withoutLines?: boolean;
}

interface Judgement {
  findings: Finding[];
  applied: RuleName[];
  /** The policy that the next commit inherits. */
  accepted: Policy;
  basis: Basis;
  change: BuiltChange;
  list: ListChange;
}

export async function judge(gate: Gate, transition: Transition, options: JudgeOptions): Promise<Judgement> {
  const { scope, presence } = options;
  const added = await addedWaivers(gate, transition);
  const waivers = [...added.valid, ...(options.waivers ?? [])];

  const inherited = options.inherited ?? transition.parents[0].policy;
  const rebase = options.rebase ?? ((policy: Policy): Policy => policy);
  const weakenings = await weakeningsIn(gate, transition, options);
  const refused = weakenings.length > 0 && refuses({ policy: rebase(inherited), waivers }, 'gate-intact');
  const configChanged = transition.state.policy !== transition.parents[0].policy;
  const accepted = configChanged && !refused ? transition.state.policy : inherited;
  const policy = rebase(accepted);

  const list = await listChange(gate, transition, {
    policy,
    waivers,
    blockWhileBroken: presence !== 'history',
    isNetEffect: scope === 'range',
  });
  const isOn = (name: RuleName): boolean =>
    levelOf(RULES[name].guardsConfig ? rebase(inherited) : policy, name) !== 'off';
  const applied = RULE_NAMES.filter(
    (name) =>
      options.rules.has(name) && list.paths.length > 0 && (!list.isFirst || RULES[name].onFirstList) && isOn(name),
  );
  const change = await buildChange(gate, transition, list, {
    scope,
    policy,
    weakenings: [...weakenings, ...added.invalid],
    rules: applied.map((name) => RULES[name]),
    citationDue: options.citationDue,
    mayLackFiles: presence === 'history',
  });

  const drafts = applied.flatMap((rule) => RULES[rule].check?.(change).map((draft) => ({ ...draft, rule })) ?? []);
  const commit = transition.candidate.sha ?? null;
  const basis = {
    policy,
    waivers,
    commit,
    lists: options.withoutLines || list.unreadable ? [] : list.lists,
    changed: list.features.changed,
  };
  return { findings: await toFindings(drafts, basis), applied, accepted, basis, change, list };
}

export async function addedWaivers(
  { repo }: Gate,
  { paths }: Pick<Transition, 'paths'>,
): Promise<{ valid: Waiver[]; invalid: Change['weakenings'] }> {
  const added: Awaited<ReturnType<typeof addedWaivers>> = { valid: [], invalid: [] };
  for (const { path, before, after } of paths) {
    if (!after || before.length > 0 || gateFileKind(path) !== 'waiver') continue;
    const waiver = await readWaiver(path, await repo.objects.read(after));
    if ('cause' in waiver) added.invalid.push({ file: path, line: waiver.line, what: waiver.cause, invalid: true });
    else added.valid.push(waiver);
  }
  return added;
}

async function weakeningsIn(
  gate: Gate,
  transition: Transition,
  { presence, base }: JudgeOptions,
): Promise<Change['weakenings']> {
  const schemas = [...transition.parents, transition.state].map(({ policy }) => policy.schema);
  // A new hook or workflow can only add to the gate. A new .npmrc or GNUmakefile can switch a command off.
  const touched = transition.paths.filter(
    ({ path, before }) =>
      path === CONFIG_FILE ||
      schemas.includes(path) ||
      isCommandFile(path) ||
      (before.length > 0 && gateFileKind(path)),
  );
  return touched.length > 0
    ? (await import('../intact/weakenings.ts')).findWeakenings(gate, transition, touched, presence, base)
    : [];
}
