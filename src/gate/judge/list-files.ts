// What can be wrong with the list files as a whole, and the schema that they must obey.
import type { ValidateFunction } from 'ajv';
import { listRank } from '../../features/discover.ts';
import type { ListProblem } from '../../features/problems.ts';
import { fixFor } from '../../features/read.ts';
import { GateError } from '../../support/errors.ts';
import { CONFIG_FILE } from '../../support/file-names.ts';
import type { Gate } from '../history/context.ts';
import type { TreeState } from '../history/states.ts';
import type { Transition } from '../history/transition.ts';
import type { Policy } from '../policy/policy.ts';

export function unreadableLists(
  { parents, paths }: Transition,
  state: TreeState,
  blockWhileBroken: boolean,
): ListProblem[] {
  const earlier = parents.flatMap((parent) => parent.lists);
  const wasBroken = earlier.some((list) => list.unreadable);
  const broken = state.lists.flatMap(({ path, unreadable }) => {
    if (
      !unreadable ||
      (wasBroken && !blockWhileBroken && earlier.some((list) => list.path === path && list.unreadable))
    )
      return [];
    return { list: path, line: unreadable.line, message: unreadable.cause, fix: fixFor(unreadable) };
  });
  const blamed = state.lists.length > 0 && (blockWhileBroken || paths.some(({ path }) => path === CONFIG_FILE));
  const missing = (blamed ? state.missing : [])
    .filter((path) => !earlier.some((list) => list.named === path))
    .map((list) => ({
      list,
      message: 'is named in the config but is not there',
      fix: 'add the file, or take it out of "featureLists"',
    }));
  return [...broken, ...missing];
}

/** Only history says which of two lists came first. Without it, as in a shallow clone, the better name would win. */
export async function rivalLists(
  { repo }: Gate,
  parents: readonly TreeState[],
  { candidates, tree }: TreeState,
): Promise<ListProblem[]> {
  const known = parents[0]?.lists.find((list) => list.readable)?.path ?? '';
  const arrived = candidates.filter(
    (path) =>
      path !== known &&
      (listRank(path) ?? Infinity) <= (listRank(known) ?? Infinity) &&
      !parents.some((parent) => parent.candidates.includes(path)),
  );
  if (!known || arrived.length === 0 || !(await repo.trees.oidOf(tree, known))) return [];
  return arrived.map((path) => ({
    list: path,
    message: `could be taken for the feature list, which is ${known}`,
    fix: `delete or rename it, or move ${known} there; to keep both, name the lists under "featureLists" in ${CONFIG_FILE}`,
  }));
}

/** From the parent, unless the change to it was accepted. */
export async function schemaInForce(
  { repo }: Gate,
  { parents, state }: Transition,
  policy: Policy,
): Promise<ValidateFunction | undefined> {
  if (!policy.schema) return undefined;
  const { teamSchema } = await import('../policy/team-schema.ts');
  const trees = policy === state.policy ? [state, ...parents] : [...parents, state];
  let cause = '';
  for (const { tree } of trees) {
    const compiled = await teamSchema(repo, tree, policy.schema);
    if (typeof compiled === 'function') return compiled;
    cause = compiled.cause;
  }
  if (parents[0].policy.schema !== policy.schema) return undefined;
  throw new GateError(`${policy.schema} ${cause}.`, 'repair it in a commit of its own.');
}
