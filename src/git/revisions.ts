import { GateError } from '../support/errors.ts';
import { clip } from '../support/text.ts';
import { findCommit, mergeBases, readCommit } from './commits.ts';
import { GitFailure, records } from './process.ts';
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

/** The tip of the remote's default branch, or nothing. Only a clone is told its name, so the usual ones stand in. */
export async function remoteTrunk(repo: Repository, remote: string): Promise<string[]> {
  for (const name of ['HEAD', 'main', 'master']) {
    const tip = await findCommit(repo, `refs/remotes/${remote}/${name}`);
    if (tip) return [tip.sha];
  }
  return [];
}

/** A date as git reads it, in seconds since 1970. */
export async function resolveDate(repo: Repository, text: string): Promise<number> {
  const unknown = new GateError(
    `"${clip(text, 60)}" is not a date.`,
    'write it like 2026-01-31, "last friday" or "3 days ago".',
  );
  // git would give a plain date the present time of day, and would make something of the 45th of a month too.
  const isPlain = /^\d{4}-\d\d-\d\d$/.test(text);
  if (isPlain && new Date(text).toJSON()?.startsWith(text) !== true) throw unknown;
  if (isPlain) return new Date(`${text}T00:00`).getTime() / 1000;
  // This is git's one way to read a date that fails on nonsense. Elsewhere nonsense means now.
  const args = ['-c', `harness-gate.date=${text}`, 'config', '--type=expiry-date', 'harness-gate.date'];
  const seconds = await repo.query(args).catch((error: unknown) => {
    throw error instanceof GitFailure ? unknown : error;
  });
  // "now" and "all" come back as the largest number that git has.
  return Number(seconds) > 2 ** 40 ? Math.floor(Date.now() / 1000) : Number(seconds);
}
