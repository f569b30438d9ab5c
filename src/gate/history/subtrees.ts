// Recognises a merge that brings another project into a folder, as `git subtree` makes.
import { identityOf } from '../../features/feature.ts';
import type { Commit } from '../../git/commits.ts';
import { diffTree, type TreeChange } from '../../git/diff.ts';
import { folderOf } from '../../support/paths.ts';
import type { Gate } from './context.ts';
import type { TreeState } from './states.ts';

/**
 * True if the merge changes only one folder, the side's lists lie in that folder afterwards, and they have no feature
 * in common with ours. The side's root is then not our root, and its lists and config are not versions of ours.
 */
export async function isSubtree(
  { repo, states }: Gate,
  ours: TreeState,
  side: TreeState,
  tree: string,
  diff: readonly TreeChange[],
): Promise<boolean> {
  const [list] = side.lists;
  if (!list) return false;
  let folder = folderOf(diff[0]?.path ?? '');
  const outer = (): string => folderOf(folder.slice(0, -1));
  for (const { path } of diff) while (!path.startsWith(folder)) folder = outer();
  while (folder !== '' && !(await repo.trees.oidOf(tree, folder + list.path))) folder = outer();
  if (folder === '') return false;
  const known = new Set((await states.featuresIn(ours)).map(identityOf));
  return !(await states.featuresIn(side)).some((feature) => known.has(identityOf(feature)));
}

/** Leaves out the commits that only a subtree merge brings in. They are another project's, under its own list. */
export async function withoutSubtrees(gate: Gate, commits: readonly Commit[]): Promise<readonly Commit[]> {
  const { repo, states } = gate;
  // Where each commit's line of first parents begins. Most merges join two lines with one beginning.
  const beginnings = new Map<string | undefined, string>();
  const foreign = new Set<string>();
  for (const {
    sha,
    tree,
    parents: [first, ...sides],
  } of commits) {
    const beginning = beginnings.get(first) ?? first ?? sha;
    beginnings.set(sha, beginning);
    for (const side of sides.filter((parent) => (beginnings.get(parent) ?? beginning) !== beginning)) {
      const ours = await states.at(first as string);
      const diff = await diffTree(repo, ours.tree, tree);
      if (await isSubtree(gate, ours, await states.at(side), tree, diff)) foreign.add(`${sha} ${side}`);
    }
  }
  if (foreign.size === 0) return commits;
  const merged = new Set(commits.flatMap(({ parents }) => parents));
  const own = new Set(commits.map(({ sha }) => sha).filter((sha) => !merged.has(sha)));
  for (const { sha, parents } of commits.toReversed()) {
    if (own.has(sha)) for (const parent of parents) if (!foreign.has(`${sha} ${parent}`)) own.add(parent);
  }
  return commits.filter(({ sha }) => own.has(sha));
}
