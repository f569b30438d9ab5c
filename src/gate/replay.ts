// Walks commits in order, with git reading ahead of the judge.
import { type Commit, readCommit } from '../git/commits.ts';
import { diffTrees, type TreeChange } from '../git/diff.ts';
import type { Gate } from './context.ts';
import { isScanned, LARGEST_SCANNED_FILE } from './marked-files.ts';
import { type Transition, transitionOf } from './transition.ts';

const COMMITS_PER_DIFF = 1000;
const COMMITS_AHEAD = 16;
const MOST_FILES_AHEAD = 16;

/** `commits` has parents before children. */
export async function replay(
  gate: Gate,
  commits: readonly Commit[],
  visit: (transition: Transition, commit: Commit) => Promise<void>,
): Promise<void> {
  const { repo } = gate;
  const trees = new Map(commits.map(({ sha, tree }) => [sha, tree]));
  const diffsFrom = async (start: number): Promise<TreeChange[][]> => {
    const pairs: [string, string][] = [];
    for (const {
      parents: [parent],
      tree,
    } of commits.slice(start, start + COMMITS_PER_DIFF)) {
      pairs.push([parent ? (trees.get(parent) ?? (await readCommit(repo, parent)).tree) : repo.trees.empty, tree]);
    }
    return diffTrees(repo, pairs);
  };
  const readAhead = (diff: readonly TreeChange[] = []): (() => void)[] =>
    diff
      .slice(0, MOST_FILES_AHEAD)
      .filter(isScanned)
      .map(({ path, after = '' }) =>
        repo.objects.readAhead(after, /\.(?:json|md|txt)$/i.test(path) ? undefined : LARGEST_SCANNED_FILE),
      );

  let upcoming = diffsFrom(0);
  for (let start = 0; start < commits.length; start += COMMITS_PER_DIFF) {
    const diffs = await upcoming;
    upcoming = diffsFrom(start + COMMITS_PER_DIFF);
    // Its failure is reported when it is awaited.
    upcoming.catch(() => {});
    const held = diffs.slice(0, COMMITS_AHEAD).map(readAhead);
    for (const [index, diff] of diffs.entries()) {
      const commit = commits[start + index] as Commit;
      held.push(readAhead(diffs[index + COMMITS_AHEAD]));
      await visit(await transitionOf(gate, commit, diff), commit);
      for (const release of held.shift() ?? []) release();
    }
  }
}
