// Recognises a merge that brings another project into a folder, as `git subtree` makes.
import { type Feature, titleOf } from '../../features/feature.ts';
import type { TreeChange } from '../../git/diff.ts';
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
  const identity = (feature: Feature): string => `${feature.id}\0${titleOf(feature)}`;
  const known = new Set((await states.featuresIn(ours)).map(identity));
  return !(await states.featuresIn(side)).some((feature) => known.has(identity(feature)));
}
