// Compares what the gate relied on before a change with what is left after it.
import type { Change } from '../../rules/rule.ts';
import { unique } from '../../support/collections.ts';
import { CONFIG_FILE } from '../../support/file-names.ts';
import { folderOf } from '../../support/paths.ts';
import { threeWay } from '../../support/three-way.ts';
import type { ChangedPath } from '../history/changed-paths.ts';
import type { Gate } from '../history/context.ts';
import type { TreeState } from '../history/states.ts';
import type { Transition } from '../history/transition.ts';
import { gateFileKind } from '../policy/manifest.ts';
import { isCommandFile } from './commands/files.ts';
import { type Fact, isKept, keyOfFact } from './fact.ts';
import { fileFacts, jsonFact } from './file-facts.ts';
import { isInstalled } from './installed.ts';
import { policyFacts } from './policy-facts.ts';

/**
 * How sure it is that the gate ran on the parent, where no file there shows it.
 * `history`: it did not, so package scripts were nobody's business. `running`: it is running now, as the Action.
 */
export type Presence = 'history' | 'invoked' | 'running';

type Weakenings = Change['weakenings'];

export async function findWeakenings(
  gate: Gate,
  transition: Transition,
  touched: readonly ChangedPath[],
  presence: Presence,
  base?: TreeState,
): Promise<Weakenings> {
  const { repo } = gate;
  const { parents, bases, state } = transition;
  const [parent] = parents;
  const invalid = await invalidPolicy(gate, transition, touched);
  const configured = parents.some(({ policy }) => policy.config);
  const wasThere = configured || (await isInstalled(repo, parent.tree));
  if (parent === gate.states.empty || (!wasThere && presence === 'history')) return invalid;
  // The change that installs the gate is free to set it up as it likes, unless the base has done so meanwhile.
  if (!wasThere && !base?.policy.config && (await isInstalled(repo, state.tree))) return invalid;
  const running = wasThere || presence === 'running';

  const touchesConfig = touched.some(({ path }) => path === CONFIG_FILE);
  const commands =
    touchesConfig || touched.some(({ path }) => isCommandFile(path))
      ? await (await import('./command-facts.ts')).commandFacts(gate, transition, touched, base)
      : undefined;
  const factsAt = async ({ tree, policy, lists }: TreeState): Promise<Facts> => {
    const facts = (await commands?.at(tree, running ? policy : parent.policy)) ?? [];
    // A list that has left the tree is for features-kept to judge.
    const stillThere: string[] = [];
    for (const { path } of lists) if (await repo.trees.oidOf(state.tree, path)) stillThere.push(path);
    if (running && touchesConfig) facts.push(...policyFacts(policy, stillThere));
    if (policy.config) facts.push({ file: CONFIG_FILE, name: CONFIG_FILE, value: '' });
    for (const { path, after } of running ? touched.filter(({ path }) => !isCommandFile(path)) : []) {
      const text = await repo.trees.text(tree, path);
      if (text === undefined) continue;
      const frozen = path === parent.policy.schema || (gateFileKind(path) === 'waiver' && after);
      facts.push(...(frozen ? [jsonFact(path, text)] : await fileFacts(path, text)));
    }
    return byKey(facts);
  };

  const [now, onSides, onBases] = await Promise.all([
    factsAt(state),
    Promise.all(parents.map(factsAt)),
    Promise.all(bases.map(factsAt)),
  ]);
  const ofBase = byKey([...(commands?.ofBase ?? []), ...(base ? policyFacts(base.policy, []) : [])]);
  const lost = lostFacts(now, onSides, onBases)
    .filter(({ later }) => !later || later.value !== ofBase.get(keyOfFact(later))?.value)
    .map((loss) => describe(loss, touched));
  return [...invalid, ...lost.filter(({ file }) => !invalid.some((problem) => problem.file === file))];
}

type Facts = ReadonlyMap<string, Fact>;

interface Loss {
  fact: Fact;
  /** What stands in its place, if anything. */
  later: Fact | undefined;
}

function byKey(facts: readonly Fact[]): Facts {
  return new Map(facts.map((fact) => [keyOfFact(fact), fact]));
}

/** A merge must keep the three-way result of each fact, or where its sides conflict, that of either side. */
function lostFacts(now: Facts, onSides: readonly Facts[], onBases: readonly Facts[]): Loss[] {
  return unique(onSides.flatMap((facts) => [...facts.keys()])).flatMap((key) => {
    const sides = onSides.map((facts) => facts.get(key));
    const expected = threeWay(
      onBases.map((facts) => facts.get(key)),
      sides,
      (fact) => fact?.value,
    );
    const later = now.get(key);
    const acceptable = expected ? [expected.value] : sides;
    const [fact] = acceptable;
    return !fact || acceptable.some((one) => !one || isKept(one, later)) ? [] : { fact, later };
  });
}

/** A script can be lost without an edit to its own file, as when the config or a list of workspaces stops reaching it. */
function describe({ fact, later }: Loss, touched: readonly ChangedPath[]): Weakenings[number] {
  const paths = touched.map(({ path }) => path);
  const suspects = paths.filter((path) => path === CONFIG_FILE || isCommandFile(path));
  const nearestToRoot = suspects.toSorted((left, right) => folderOf(left).length - folderOf(right).length);
  const file = paths.includes(fact.file) ? fact.file : (nearestToRoot[0] ?? fact.file);
  const place = folderOf(file) === folderOf(fact.file) ? '' : ` of ${fact.file}`;
  const how = !later?.value ? 'dropped' : fact.value ? 'changed' : 'added';
  const why = later && fact.explain?.(later.value);
  return { file, what: `${fact.name}${place} is ${how}${why ? ` (${why})` : ''}` };
}

async function invalidPolicy(
  { repo }: Gate,
  { state }: Transition,
  touched: readonly ChangedPath[],
): Promise<Weakenings> {
  const { schema } = state.policy;
  const paths = touched.map(({ path }) => path);
  if (state.configProblem && paths.includes(CONFIG_FILE)) {
    return [{ file: CONFIG_FILE, line: state.configProblem.line, what: state.configProblem.cause, invalid: true }];
  }
  if (!schema || !(paths.includes(CONFIG_FILE) || paths.includes(schema))) return [];
  const compiled = await (await import('../policy/team-schema.ts')).teamSchema(repo, state.tree, schema);
  return typeof compiled === 'function'
    ? []
    : [{ file: schema, line: compiled.line, what: compiled.cause, invalid: true }];
}
