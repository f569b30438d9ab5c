// Where branches left the line of one commit. One git process serves them all, as there may be hundreds.
import { mergeBases } from './commits.ts';
import { records } from './process.ts';
import type { Repository } from './repository.ts';

/** The merge base of `head` and each tip. Undefined for a tip that shares no history with it. */
export async function forksFrom(
  repo: Repository,
  head: string,
  tips: readonly string[],
): Promise<Map<string, string | undefined>> {
  const input = [...tips, `^${head}`, ''].join('\n');
  const unmerged = new Map<string, string[]>();
  for (const line of records(await repo.query(['rev-list', '--parents', '--stdin', '--'], { input }), '\n')) {
    const [commit = '', ...parents] = line.split(' ');
    unmerged.set(commit, parents);
  }
  const forks = new Map<string, string | undefined>();
  for (const tip of tips) {
    const reached = new Set([tip]);
    for (const commit of reached) for (const parent of unmerged.get(commit) ?? []) reached.add(parent);
    const shared = [...reached].filter((commit) => !unmerged.has(commit));
    // A branch that has merged from `head`'s line meets it several times, and only git knows which is the latest.
    forks.set(tip, shared.length > 1 ? (await mergeBases(repo, [head, tip]))[0] : shared[0]);
  }
  return forks;
}
