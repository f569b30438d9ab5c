import type { CommitHeader } from './commits.ts';
import { treeOf } from './commits.ts';
import type { Repository } from './repository.ts';

export interface TreeChange {
  path: string;
  /** Undefined where the path is absent. */
  before: string | undefined;
  after: string | undefined;
  /** False for a symbolic link or a submodule. */
  isFile: boolean;
}

export type TreePair = readonly [before: string, after: string];

export const DIFF_ARGUMENTS = [
  'diff-tree',
  '--stdin',
  '-r',
  '-z',
  '--raw',
  '--no-renames',
  '--no-abbrev',
  '--ignore-submodules=none',
];

export function diffInput(pairs: readonly TreePair[]): string {
  return pairs.map((pair) => `${pair.join(' ')}\n`).join('');
}

export function diffsFor(pairs: readonly TreePair[], output: string): TreeChange[][] {
  const diffs = parseDiffs(output);
  // git passes over a pair that it cannot read, and still exits 0.
  if (diffs.length !== pairs.length) throw new Error('git could not compare two commits: the clone is incomplete.');
  return diffs;
}

/** One process for any number of pairs of trees. */
export async function diffTrees(repo: Repository, pairs: readonly TreePair[], under?: string): Promise<TreeChange[][]> {
  if (pairs.every(([before, after]) => before === after)) return pairs.map(() => []);
  const args = under ? [...DIFF_ARGUMENTS, '--', under] : DIFF_ARGUMENTS;
  return diffsFor(pairs, await repo.query(args, { input: diffInput(pairs) }));
}

/** Each commit against its first parent. */
export async function diffCommits(
  repo: Repository,
  commits: readonly Pick<CommitHeader, 'parents' | 'tree'>[],
  under?: string,
): Promise<TreeChange[][]> {
  const pairs = commits.map(async ({ parents, tree }) => [await treeOf(repo, parents[0]), tree] as const);
  return diffTrees(repo, await Promise.all(pairs), under);
}

export async function diffTree(repo: Repository, before: string, after: string): Promise<TreeChange[]> {
  return (await diffTrees(repo, [[before, after]])).flat();
}

/** Each pair prints `<tree> <tree>\n`, then `:<mode> <mode> <oid> <oid> <status>\0<path>\0` for each path. */
export function parseDiffs(output: string): TreeChange[][] {
  const diffs: TreeChange[][] = [];
  const record = /[0-9a-f]+ [0-9a-f]+\n|:(\d{6}) (\d{6}) ([0-9a-f]+) ([0-9a-f]+) [A-Z]\0([^\0]*)\0/y;
  for (let match = record.exec(output); match; match = record.exec(output)) {
    const [, oldMode, newMode = '', before, after, path] = match;
    if (path === undefined) diffs.push([]);
    else {
      diffs.at(-1)?.push({
        path,
        before: oldMode === '000000' ? undefined : before,
        after: newMode === '000000' ? undefined : after,
        isFile: (newMode === '000000' ? oldMode : newMode)?.startsWith('100') === true,
      });
    }
  }
  return diffs;
}
