// The commits that an agent made in a work tree. What it pulled, merged in or checked out is someone else's.
import { withAncestors } from '../git/commit-graph.ts';
import { type CommitHeader, findCommit, listCommits } from '../git/commits.ts';
import { headMoves, reachableFrom } from '../git/head-log.ts';
import type { Repository } from '../git/repository.ts';
import { isDefined, unique } from '../support/collections.ts';
import type { Visit } from './session.ts';

/** Far more than one session moves HEAD. */
const MOST_MOVES = 2000;

/** Parents before children. Those that the agent has since amended, rebased or dropped are left out. */
export async function ownCommits(repo: Repository, visit: Visit): Promise<CommitHeader[]> {
  const moves = await headMoves(repo, MOST_MOVES);
  const seconds = Math.floor(visit.time / 1000);
  if (moves.length === 0) {
    // With no log, a commit counts if it is new and no remote has it.
    const selection = [`--max-age=${seconds}`, '--ignore-missing', 'HEAD', ...(visit.head ? [`^${visit.head}`] : [])];
    return listCommits(repo, [...selection, '--not', '--remotes', '--not']);
  }
  const start = moves.findLastIndex(({ entry }) => entry === visit.lastMove);
  const since = start === -1 ? moves.filter(({ time }) => time >= seconds) : moves.slice(0, start);
  const made = unique(since.toReversed().flatMap(({ commit, madeCommit }) => (madeCommit ? commit : [])));
  const commits = await Promise.all(made.map((commit) => findCommit(repo, commit)));
  return reachableFrom(repo, ['HEAD', '--branches'], commits.filter(isDefined));
}

/** For each commit that is the parent of no other: its ancestors among the commits, oldest first, and then itself. */
export function historiesOf(commits: readonly CommitHeader[]): CommitHeader[][] {
  const parents = new Set(commits.flatMap((commit) => commit.parents));
  return commits.filter(({ sha }) => !parents.has(sha)).map((tip) => [...withAncestors(commits, tip)]);
}
