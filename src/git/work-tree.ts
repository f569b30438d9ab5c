// The index and the files on disk.
import {
  copyFileSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  rmdirSync,
  statSync,
  unlinkSync,
  utimesSync,
} from 'node:fs';
import { devNull, tmpdir } from 'node:os';
import { join } from 'node:path';
import { GateError } from '../support/errors.ts';
import { GitFailure, type GitPlace, type QueryOptions, queryGit, records } from './process.ts';
import type { Repository } from './repository.ts';

export async function stagedTree(repo: Repository): Promise<string> {
  if (!existsSync(repo.indexFile)) return repo.trees.empty;
  try {
    return await withIndexCopy(repo, async (place) => (await queryGit(place, ['write-tree'])).trim());
  } catch (error) {
    if (!(error instanceof GitFailure) || (await repo.query(['ls-files', '--unmerged'])) === '') throw error;
    throw new GateError(
      'Some files still have merge conflicts.',
      'resolve them and stage the result; git status lists them.',
    );
  }
}

/**
 * The tree that `git add -A` would stage, less any work tree or clone that lies untracked inside this one.
 * It writes objects, so where the git folder may be read-only, pass a `writableRepository`.
 */
export function treeOfWorkTree(repo: Repository): Promise<string> {
  return withIndexCopy(repo, async ({ cwd, env }) => {
    const git = (args: string[], options?: QueryOptions): Promise<string> =>
      queryGit({ cwd, env: { ...env, GIT_LITERAL_PATHSPECS: '0' } }, [...PRIVATE_INDEX, ...args], options);
    // Among untracked files, git lists only another repository as a folder.
    const nested = records(await git(['ls-files', '-z', '--others', '--exclude-standard']), '\0')
      .filter((path) => path.endsWith('/'))
      .map((path) => `:(exclude,literal)${path.slice(0, -1)}`);
    // git exits with 1 after it has added all but the files that lie outside a sparse checkout.
    await git(['add', '-A', '--no-ignore-errors', '--', ...nested], { mayBeEmpty: true });
    return (await git(['write-tree'])).trim();
  });
}

/** Options for work on a private index, which must start no hook or file monitor and leave nothing in the git folder. */
export const PRIVATE_INDEX = [`core.hooksPath=${devNull}`, 'core.fsmonitor=', 'core.splitIndex=false'].flatMap(
  (setting) => ['-c', setting],
);

/** Even `write-tree` locks and rewrites the index, and a killed one would leave the lock behind. So it gets a copy. */
export async function withIndexCopy<Result>(
  repo: Repository,
  job: (place: GitPlace, indexFile: string) => Promise<Result>,
): Promise<Result> {
  const folder = mkdtempSync(join(tmpdir(), 'harness-gate-index-'));
  try {
    const copy = join(folder, 'index');
    if (existsSync(repo.indexFile)) copyIndex(repo.indexFile, copy);
    return await job({ ...repo.place, env: { ...repo.place.env, GIT_INDEX_FILE: copy } }, copy);
  } finally {
    // A recursive rmSync would load more of Node on every commit.
    for (const name of readdirSync(folder)) unlinkSync(join(folder, name));
    rmdirSync(folder);
  }
}

/** The copy keeps its age. From that, git knows which files were so fresh that an edit may not show in their times. */
export function copyIndex(from: string, to: string): void {
  const seconds = Math.floor(statSync(from).mtimeMs / 1000);
  copyFileSync(from, to);
  utimesSync(to, seconds, seconds);
}

export interface Uncommitted {
  /** An untracked folder ends in a slash. */
  path: string;
  staged: boolean;
  unstaged: boolean;
  untracked: boolean;
}

export async function uncommitted(
  repo: Repository,
  untracked: 'normal' | 'all' | 'no' = 'normal',
): Promise<Uncommitted[]> {
  const args = [
    'status',
    '--porcelain',
    '-z',
    '--no-renames',
    `--untracked-files=${untracked}`,
    '--ignore-submodules=none',
  ];
  return records(await repo.query(args), '\0').map((record) => ({
    path: record.slice(3),
    staged: !' ?'.includes(record.charAt(0)),
    unstaged: !' ?'.includes(record.charAt(1)),
    untracked: record.startsWith('?'),
  }));
}

/**
 * What `git status` does not show. `unwatched` are the paths marked assume-unchanged or skip-worktree. `others` is all
 * that is not in the index, ignored or not, with a folder listed once, with a slash.
 */
export async function beyondStatus(repo: Repository): Promise<{ unwatched: string[]; others: string[] }> {
  const listed = records(await repo.query(['ls-files', '-v', '-z', '--cached', '--others', '--directory']), '\0');
  const tagged = (tag: RegExp): string[] => listed.filter((record) => tag.test(record)).map((path) => path.slice(2));
  return { unwatched: tagged(/^[a-zS]/), others: tagged(/^\?/) };
}

/** An ignored folder is listed once, with a slash. */
export async function ignored(repo: Repository): Promise<string[]> {
  return records(
    await repo.query(['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory']),
    '\0',
  );
}

/** Tracked paths, and untracked ones that are not ignored. */
export async function visibleFiles(repo: Repository): Promise<string[]> {
  return records(await repo.query(['ls-files', '-z', '--cached', '--others', '--exclude-standard']), '\0');
}
