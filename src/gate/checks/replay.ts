// Walks commits in order, with git reading ahead of the judge.

import { CommitGraph } from '../../git/commit-graph.ts';
import { type Commit, treeOf } from '../../git/commits.ts';
import type { TreeChange, TreePair } from '../../git/diff.ts';
import { DiffStream } from '../../git/diff-stream.ts';
import { isHandoffName } from '../../handoff/find.ts';
import { isDefined, unique } from '../../support/collections.ts';
import { nameOf } from '../../support/paths.ts';
import type { Gate } from '../history/context.ts';
import { withoutSubtrees } from '../history/subtrees.ts';
import { type Transition, transitionOf } from '../history/transition.ts';
import { isScanned } from '../judge/marked-files.ts';

/** Commits are taken in groups. While one is judged, git reads the files of the next and compares the one after. */
const COMMITS_IN_GROUP = 16;
const MOST_FILES_AHEAD = 16;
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
  if (commits.length === 0) return;
  const graph = new CommitGraph(history);
  const stream = new DiffStream(repo.place);
  const groupAt = (start: number): readonly Commit[] => commits.slice(start, start + COMMITS_IN_GROUP);
  const diffsAt = (start: number): Promise<TreeChange[][]> => {
    const pairs = groupAt(start).map(async ({ parents: [parent], tree }): Promise<TreePair> => {
      return [(parent && graph.treeOf(parent)) ?? (await treeOf(repo, parent)), tree];
    });
    const diffs = Promise.all(pairs).then((known) => stream.diffs(known));
    // Its failure is reported when it is awaited.
    diffs.catch(() => {});
    return diffs;
  };
  const readAhead = (diffs: readonly TreeChange[][], group: readonly Commit[]): (() => void)[] => {
    // A merge mostly brings in files that were read with its side.
    const own = diffs.filter((_, index) => group[index]?.parents.length === 1);
    return unique(own.flatMap(likelyRead)).map((oid) => repo.objects.readAhead(oid, LARGEST_FILE_AHEAD));
  };
  const shortcuts = {
    diffs: (pairs: readonly TreePair[]) => stream.diffs(pairs),
    mergeBases: (parents: readonly string[]) => graph.mergeBases(parents),
  };

  try {
    const upcoming = [diffsAt(0), diffsAt(COMMITS_IN_GROUP)];
    let held: (() => void)[] = [];
    // No file is read in the commits from before the list, which may be most of a history.
    let hasList = false;
    for (let start = 0; start < commits.length; start += COMMITS_IN_GROUP) {
      upcoming.push(diffsAt(start + 2 * COMMITS_IN_GROUP));
      const diffs = (await upcoming.shift()) ?? [];
      const next = hasList ? readAhead((await upcoming[0]) ?? [], groupAt(start + COMMITS_IN_GROUP)) : [];
      for (const [index, commit] of groupAt(start).entries()) {
        const transition = await transitionOf(gate, commit, { ...shortcuts, diff: diffs[index] ?? [] });
        hasList = transition.state.lists.length > 0;
        await visit(transition, commit);
      }
      for (const release of held) release();
      held = next;
    }
  } finally {
    stream.close();
  }
}
