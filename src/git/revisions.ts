import { GateError } from '../support/errors.ts';
import { findCommit, mergeBases, readCommit } from './commits.ts';
import { records } from './process.ts';
import type { Repository } from './repository.ts';

interface Revisions {
  head: string;
  /** Undefined for a single revision. */
  base: string | undefined;
}

/** `base..head`, `base...head` (the same commits, as a pull request shows them) or one revision. */
export async function resolveRange(repo: Repository, range: string): Promise<Revisions> {
  if (!(await findCommit(repo, 'HEAD'))) throw new GateError('This branch has no commits yet.', 'make a commit first.');
  const [left, right] = range.split(/\.\.\.?(.*)/s, 2);
  const resolve = async (revision = ''): Promise<string> => (await readCommit(repo, revision || 'HEAD')).sha;
  if (right === undefined) return { head: await resolve(left), base: undefined };
  const [base, head] = [await resolve(left), await resolve(right)];
  if (repo.shallow && (await mergeBases(repo, [base, head])).length === 0) {
    throw new GateError(
      `This clone is too shallow to tell what ${range} holds.`,
      'fetch the history with: git fetch --unshallow',
    );
  }
  return { head, base };
}

/** The commits that a remote is known to have. For a URL, those of every remote. */
export async function remoteTips(repo: Repository, remote: string): Promise<string[]> {
  const refs = records(await repo.query(['for-each-ref', '--format=%(objectname) %(refname)', 'refs/remotes/']), '\n');
  const own = refs.filter((line) => line.includes(` refs/remotes/${remote}/`));
  return (own.length > 0 ? own : refs).map((line) => line.slice(0, line.indexOf(' ')));
}

/** The tips of all local and remote-tracking branches, the newest first. */
export async function branchTips(repo: Repository): Promise<string[]> {
  const args = ['for-each-ref', '--sort=-committerdate', '--format=%(objectname)', 'refs/heads/', 'refs/remotes/'];
  return records(await repo.query(args), '\n');
}

/** The tip of the remote's default branch, or nothing. Only a clone is told its name, so the usual ones stand in. */
export async function remoteTrunk(repo: Repository, remote: string): Promise<string[]> {
  for (const name of ['HEAD', 'main', 'master']) {
    const tip = await findCommit(repo, `refs/remotes/${remote}/${name}`);
    if (tip) return [tip.sha];
  }
  return [];
}
