// A commit, or staged tree, with the state of its parents and the paths that changed.
import { mergeBases, treeOf } from '../../git/commits.ts';
import { diffTree, diffTrees, type TreeChange, type TreePair } from '../../git/diff.ts';
import { unique } from '../../support/collections.ts';
import { type ChangedPath, mergeChanges, plainChanges } from './changed-paths.ts';
import type { Gate } from './context.ts';
import type { TreeState } from './states.ts';
import { isSubtree } from './subtrees.ts';

/** Staged content, a commit, or a whole range. */
interface Candidate {
  tree: string;
  parents: string[];
  message?: string;
  /** Where it is a commit already. */
  sha?: string;
}

export interface Transition {
  candidate: Candidate;
  /** A first commit has the empty state as its parent. Another project that is merged into a folder is no parent. */
  parents: [TreeState, ...TreeState[]];
  /** Empty unless it is a merge. */
  bases: TreeState[];
  state: TreeState;
  /** Against the first parent. */
  diff: TreeChange[];
  paths: ChangedPath[];
}

/** What a replay can tell without starting git again for each commit. */
export interface Shortcuts {
  /** Against the first parent. */
  diff: TreeChange[];
  diffs(pairs: readonly TreePair[]): Promise<TreeChange[][]>;
  mergeBases(commits: readonly string[]): string[] | undefined;
}

const holdsNothing = ({ lists, policy, configProblem }: TreeState): boolean =>
  lists.length === 0 && !policy.config && !configProblem;

export async function transitionOf(gate: Gate, candidate: Candidate, shortcuts?: Shortcuts): Promise<Transition> {
  const { repo, states } = gate;
  const statesAt = async (commits: readonly string[]): Promise<Transition['parents']> => {
    const found: TreeState[] = [];
    for (const commit of commits) found.push(await states.at(commit));
    return [found[0] ?? states.empty, ...found.slice(1)];
  };
  const firstDiff = async ([parent]: string[]): Promise<TreeChange[]> =>
    diffTree(repo, await treeOf(repo, parent), candidate.tree);
  const [diff, [ours, ...others]] = await Promise.all([
    shortcuts?.diff ?? firstDiff(candidate.parents),
    statesAt(candidate.parents),
  ]);
  const state = await states.next(ours, candidate.tree, diff);
  if (candidate.sha) states.remember(candidate.sha, state);
  const parents: Transition['parents'] = [ours];
  const merged = candidate.parents.slice(0, 1);
  for (const [index, side] of others.entries()) {
    if (await isSubtree(gate, ours, side, candidate.tree, diff)) continue;
    parents.push(side);
    merged.push(candidate.parents[index + 1] as string);
  }
  // Where there is no list and no config, there is nothing to judge that a merge's bases could change.
  if (parents.length === 1 || [state, ...parents].every(holdsNothing))
    return { candidate, parents, bases: [], state, diff, paths: plainChanges(diff) };

  const bases = await statesAt(shortcuts?.mergeBases(merged) ?? (await mergeBases(repo, merged)));
  const trees = unique([...bases, ...parents].map(({ tree }) => tree)).filter((tree) => tree !== ours.tree);
  const pairs = trees.map((tree): TreePair => [tree, candidate.tree]);
  const diffs = await (shortcuts ? shortcuts.diffs(pairs) : diffTrees(repo, pairs));
  const diffFrom = ({ tree }: TreeState): TreeChange[] => diffs[trees.indexOf(tree)] ?? diff;
  return { candidate, parents, bases, state, diff, paths: mergeChanges(bases.map(diffFrom), parents.map(diffFrom)) };
}
