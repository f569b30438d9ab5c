// Which commits a range holds, and where its net effect starts.
import { type Commit, independent, listCommits } from '../../git/commits.ts';
import type { Repository } from '../../git/repository.ts';
import { unique } from '../../support/collections.ts';
import { isInstalled } from '../intact/installed.ts';
import { hasGate } from '../intact/presence.ts';

export interface Range {
  head: string;
  /** Commits that are judged already, with their ancestors. */
  known: string[];
  /** Its policy judges the range. Default: that of the commit which the range starts from. */
  base?: string;
  /** The tip that a push replaces. The head is also compared with it, so that a force-push hides nothing. */
  before?: string;
}

interface Extent {
  /** Parents first. */
  commits: Commit[];
  /** Several where the range merges in commits that are known already. Its net effect is then judged like a merge. */
  starts: string[];
  /** Only for a force-push. */
  rewrite?: {
    /** The replaced tip, with any start that it does not hold. */
    replaced: string[];
    /** Where the whole branch starts. The shift that was rewritten may have begun before the first new commit. */
    branchStarts: string[];
  };
}

/** `head` is a full hash. With `onlyUnderGate`, a start that lacks the gate gives way to one that has it. */
export async function extentOf(
  repo: Repository,
  { head, known, before }: Range,
  onlyUnderGate = false,
): Promise<Extent> {
  const settle = async (commits: readonly string[]): Promise<string[]> => {
    const tips = await independent(repo, unique(commits));
    return onlyUnderGate ? underGate(repo, tips) : tips;
  };
  const commits = await commitsToJudge(repo, head, known);
  const boundary = boundaryOf(commits, head);
  const withBefore = await settle(before ? [before, ...boundary] : boundary);
  // An ancestor of the head is either on the boundary or behind it.
  if (!before || !withBefore.includes(before) || boundary.includes(before)) return { commits, starts: withBefore };

  const others = known.filter((commit) => commit !== before);
  const branch = others.length > 0 ? await listCommits(repo, [head], others) : commits;
  const branchStarts = await settle(boundaryOf(branch, head));
  return { commits, starts: await settle(boundary), rewrite: { replaced: withBefore, branchStarts } };
}

function boundaryOf(commits: readonly Commit[], head: string): string[] {
  const inside = new Set(commits.map(({ sha }) => sha));
  return commits.length > 0 ? commits.flatMap(({ parents }) => parents.filter((one) => !inside.has(one))) : [head];
}

/** With nothing known, as on a repository's first push, history from before the gate was installed is left alone. */
async function commitsToJudge(repo: Repository, head: string, known: readonly string[]): Promise<Commit[]> {
  const commits = await listCommits(repo, [head], known);
  if (known.length > 0) return commits;
  for (const [index, { tree }] of commits.entries()) if (await isInstalled(repo, tree)) return commits.slice(index);
  return commits;
}

/** Those of the commits that hold the gate, or all of them if none does. */
async function underGate(repo: Repository, commits: readonly string[]): Promise<string[]> {
  const gated: string[] = [];
  for (const commit of commits) if (await hasGate(repo, commit)) gated.push(commit);
  return gated.length > 0 ? gated : [...commits];
}
