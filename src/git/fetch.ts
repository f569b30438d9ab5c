// Gets what a CI checkout left out. Shallow history gives wrong answers without an error, so nothing is judged on it.
import { findCommit, readCommit } from './commits.ts';
import { GitFailure, records } from './process.ts';
import type { Repository } from './repository.ts';

/** Makes sure that the clone has these commits, given as full hashes, with all their ancestors. */
export async function fetchHistory(repo: Repository, commits: readonly string[]): Promise<void> {
  if (await hasHistory(repo, commits)) return;
  await fetchFromOrigin(repo, commits);
  if (!(await hasHistory(repo, commits))) throw new GitFailure('origin itself has only part of the history.');
}

/** The tip of one of origin's branches, with its history. A full checkout has it already, and needs no credentials. */
export async function fetchBranch(repo: Repository, branch: string): Promise<string> {
  const tracking = `refs/remotes/origin/${branch}`;
  if (repo.shallow || !(await findCommit(repo, tracking))) {
    await fetchFromOrigin(repo, [`+refs/heads/${branch}:${tracking}`]);
  }
  const sha = (await repo.query(['rev-parse', '--verify', tracking])).trim();
  await fetchHistory(repo, [sha]);
  return sha;
}

async function hasHistory(repo: Repository, commits: readonly string[]): Promise<boolean> {
  for (const commit of commits) if (!(await findCommit(repo, commit))) return false;
  if (!repo.shallow) return true;
  // Where the history is cut, a commit looks like a root although its object names parents.
  for (const root of records(await repo.query(['rev-list', '--max-parents=0', ...commits, '--']), '\n')) {
    if ((await readCommit(repo, root)).parents.length > 0) return false;
  }
  return true;
}

async function fetchFromOrigin(repo: Repository, refspecs: readonly string[]): Promise<void> {
  // Asked anew, as an earlier fetch may have changed it, and git refuses --unshallow in a complete clone.
  const shallow = (await repo.query(['rev-parse', '--is-shallow-repository'])).trim() === 'true';
  const { runGit } = await import('./client.ts');
  await runGit({ cwd: repo.root, env: { ...repo.place.env, GIT_TERMINAL_PROMPT: '0' } }, [
    ...['fetch', '--no-tags', '--no-recurse-submodules', ...(shallow ? ['--unshallow'] : [])],
    ...['origin', ...refspecs],
  ]);
}
