// Walks commits in order, with git reading ahead of the judge.

import { type Commit, treeOf } from '../../git/commits.ts';
import { diffTrees, type TreeChange } from '../../git/diff.ts';
import { isHandoffName } from '../../handoff/find.ts';
import { isDefined, unique } from '../../support/collections.ts';
import { nameOf } from '../../support/paths.ts';
import type { Gate } from '../history/context.ts';
import { withoutSubtrees } from '../history/subtrees.ts';
import { type Transition, transitionOf } from '../history/transition.ts';
import { isScanned } from '../judge/marked-files.ts';

/** The first diff is small, so that judging starts soon. */
const FIRST_DIFF = 128;
const LARGEST_DIFF = 2048;
const COMMITS_AHEAD = 16;
const MOST_FILES_AHEAD = 8;
/** A larger list is read a second time when it is needed. */
const LARGEST_FILE_AHEAD = 4 * 1024 * 1024;

/** Files are scanned as they are afterwards. Beside a change to a list, a handoff is also compared with its old text. */
function likelyRead(diff: readonly TreeChange[]): string[] {
  const files = diff.slice(0, MOST_FILES_AHEAD).filter(isScanned);
  const mayPass = files.some(({ path }) => path.endsWith('.json'));
  const compared = mayPass ? files.filter(({ path }) => isHandoffName(nameOf(path))) : [];
  return [...files.map(({ after }) => after), ...compared.map(({ before }) => before)].filter(isDefined);
}

/** `history` has parents before children. */
export async function replay(
  gate: Gate,
  history: readonly Commit[],
  visit: (transition: Transition, commit: Commit) => Promise<void>,
): Promise<void> {
  const { repo } = gate;
  const commits = await withoutSubtrees(gate, history);
  const trees = new Map<string | undefined, string>(commits.map(({ sha, tree }) => [sha, tree]));
  const diffsOf = async (batch: readonly Commit[]): Promise<TreeChange[][]> => {
    const pairs: [string, string][] = [];
    for (const { parents, tree } of batch)
      pairs.push([trees.get(parents[0]) ?? (await treeOf(repo, parents[0])), tree]);
    return diffTrees(repo, pairs);
  };
  const readAhead = (diffs: readonly TreeChange[][]): (() => void)[] =>
    unique(diffs.flatMap(likelyRead)).map((oid) => repo.objects.readAhead(oid, LARGEST_FILE_AHEAD));

  let upcoming = diffsOf(commits.slice(0, FIRST_DIFF));
  for (let start = 0; start < commits.length; ) {
    const diffs = await upcoming;
    const end = start + diffs.length;
    upcoming = diffsOf(commits.slice(end, end + Math.min(diffs.length * 4, LARGEST_DIFF)));
    // Its failure is reported when it is awaited.
    upcoming.catch(() => {});
    let held = readAhead(diffs.slice(0, COMMITS_AHEAD));
    for (let group = 0; group < diffs.length; group += COMMITS_AHEAD) {
      const next = readAhead(diffs.slice(group + COMMITS_AHEAD, group + 2 * COMMITS_AHEAD));
      for (const diff of diffs.slice(group, group + COMMITS_AHEAD)) {
        const commit = commits[start++] as Commit;
        await visit(await transitionOf(gate, commit, diff), commit);
      }
      for (const release of held) release();
      held = next;
    }
  }
}
