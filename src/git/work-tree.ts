// The index and the files on disk.
import { copyFileSync, existsSync, mkdtempSync, readdirSync, rmdirSync, unlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { GateError } from '../support/errors.ts';
import { GitFailure, queryGit, records } from './process.ts';
import type { Repository } from './repository.ts';

/** Works on a copy of the index: `write-tree` locks and rewrites it, and a killed one would leave the lock behind. */
export async function stagedTree(repo: Repository): Promise<string> {
  if (!existsSync(repo.indexFile)) return repo.trees.empty;
  const folder = mkdtempSync(join(tmpdir(), 'harness-gate-index-'));
  try {
    const copy = join(folder, 'index');
    copyFileSync(repo.indexFile, copy);
    return (await queryGit({ ...repo.place, env: { ...repo.place.env, GIT_INDEX_FILE: copy } }, ['write-tree'])).trim();
  } catch (error) {
    if (!(error instanceof GitFailure) || (await repo.query(['ls-files', '--unmerged'])) === '') throw error;
    throw new GateError(
      'Some files still have merge conflicts.',
      'resolve them and stage the result; git status lists them.',
    );
  } finally {
    // A recursive rmSync would load more of Node on every commit.
    for (const name of readdirSync(folder)) unlinkSync(join(folder, name));
    rmdirSync(folder);
  }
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

/** Paths marked assume-unchanged or skip-worktree, whose edits `git status` does not show. */
export async function unwatched(repo: Repository): Promise<string[]> {
  return records(await repo.query(['ls-files', '-v', '-z']), '\0')
    .filter((record) => /^[a-zS]/.test(record))
    .map((record) => record.slice(2));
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

export async function hooksFolder(repo: Repository): Promise<string> {
  return (await repo.query(['rev-parse', '--path-format=absolute', '--git-path', 'hooks'])).trim();
}
