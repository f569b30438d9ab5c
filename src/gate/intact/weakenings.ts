// Compares what the gate relied on before a change with what is left after it.
import type { Change } from '../../rules/rule.ts';
import { isDefined, unique } from '../../support/collections.ts';
import { CONFIG_FILE } from '../../support/file-names.ts';
import { nameOf } from '../../support/paths.ts';
import { threeWay } from '../../support/three-way.ts';
import type { ChangedPath } from '../history/changed-paths.ts';
import type { Gate } from '../history/context.ts';
import type { TreeState } from '../history/states.ts';
import type { Transition } from '../history/transition.ts';
import { gateFileKind } from '../policy/manifest.ts';
import type { Policy } from '../policy/policy.ts';
import { projectCommands, proofCommands } from '../policy/project-commands.ts';
import type { Fact } from './fact.ts';
import { fileFacts, jsonFact } from './file-facts.ts';
import { isInstalled } from './installed.ts';
import { policyFacts } from './policy-facts.ts';
import { scriptFacts } from './script-facts.ts';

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
): Promise<Weakenings> {
  const { repo } = gate;
  const { parents, bases, state } = transition;
  const [parent] = parents;
  const invalid = await invalidPolicy(gate, transition, touched);
  const configured = parents.some(({ policy }) => policy.config);
  const installed = await isInstalled(repo, parent.tree);
  const installing = !installed && !configured && (await isInstalled(repo, state.tree));
  const running = configured || installed || presence === 'running';
  if (installing || parent === gate.states.empty || (!running && presence === 'history')) return invalid;

  const packages = touched
    .filter(({ path, after }) => nameOf(path) === 'package.json' && after)
    .map(({ path }) => path);
  const features = await gate.states.featuresIn(parent);
  // Commands that the config no longer names are reported there, and not again for each script that they reached.
  const standing = [
    ...features.map((feature) => feature.verify).filter(isDefined),
    ...commandsOf(parent.policy, undefined),
  ];
  const factsAt = async ({ tree, policy, lists }: TreeState): Promise<Map<string, Fact>> => {
    const texts = new Map<string, string | undefined>();
    for (const path of unique(['package.json', ...packages])) texts.set(path, await repo.trees.text(tree, path));
    const commands = commandsOf(running ? policy : parent.policy, texts.get('package.json'));
    const facts = scriptFacts(texts, unique([...commands, ...standing]));
    // A list that has left the tree is for features-kept to judge.
    const stillThere: string[] = [];
    for (const { path } of lists) if (await repo.trees.oidOf(state.tree, path)) stillThere.push(path);
    if (running && touched.some(({ path }) => path === CONFIG_FILE)) facts.push(...policyFacts(policy, stillThere));
    if (policy.config) facts.push({ file: CONFIG_FILE, name: CONFIG_FILE, value: '' });
    for (const { path, after } of running ? touched : []) {
      const text = await repo.trees.text(tree, path);
      if (text === undefined) continue;
      const frozen = path === parent.policy.schema || (gateFileKind(path) === 'waiver' && after);
      facts.push(...(frozen ? [jsonFact(path, text)] : await fileFacts(path, text)));
    }
    return new Map(facts.map((fact) => [`${fact.file}\0${fact.name}`, fact]));
  };

  const [now, onSides, onBases] = await Promise.all([
    factsAt(state),
    Promise.all(parents.map(factsAt)),
    Promise.all(bases.map(factsAt)),
  ]);
  const lost = unique(onSides.flatMap((facts) => [...facts.keys()])).flatMap((key) => {
    const sides = onSides.map((facts) => facts.get(key));
    const expected = threeWay(
      onBases.map((facts) => facts.get(key)),
      sides,
      (fact) => fact?.value,
    );
    const value = now.get(key)?.value;
    const isKept = (fact: Fact | undefined): boolean =>
      !fact || value === fact.value || (value !== undefined && fact.allows?.(value) === true);
    const acceptable = expected ? [expected.value] : sides;
    const [fact] = acceptable;
    if (!fact || acceptable.some(isKept)) return [];
    // A script that is untouched but out of reach was dropped by the config.
    const file = touched.some(({ path }) => path === fact.file) ? fact.file : (touched[0]?.path ?? fact.file);
    return { file, what: `${fact.name} is ${value === undefined ? 'dropped' : 'changed'}` };
  });
  return [...invalid, ...lost.filter(({ file }) => !invalid.some((problem) => problem.file === file))];
}

function commandsOf(policy: Policy, packageJson: string | undefined): string[] {
  const { app } = policy.config ?? {};
  return [...projectCommands(policy, packageJson), ...proofCommands(policy), ...(app ? [app] : [])].map(
    ({ run }) => run,
  );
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
