// Which commits touched which paths.
import { records } from './process.ts';
import type { Repository } from './repository.ts';

/** The latest commits of HEAD's history that changed any of the paths, newest first. */
export async function commitsTouching(repo: Repository, paths: readonly string[], most: number): Promise<string[]> {
  if (paths.length === 0) return [];
  return records(await repo.query(['rev-list', `--max-count=${most}`, 'HEAD', '--', ...paths]), '\n');
}

/** `git log`, with every setting that could change its output overruled. */
const NAMES_LOG = ['log', '--name-only', '--no-follow', '--no-show-signature', '--no-color', '--encoding=UTF-8'];

/** The latest commit on the first-parent line that touched one of the paths, or that added or deleted one. */
export async function lastTouch(
  repo: Repository,
  commit: string,
  paths: readonly string[],
  kind: 'any' | 'added-or-deleted',
): Promise<string | undefined> {
  const filter = kind === 'any' ? [] : ['--diff-filter=AD', '--no-renames', '--diff-merges=first-parent', '--root'];
  const args = [...NAMES_LOG, '-1', '--first-parent', '--format=%H', ...filter];
  return /^[0-9a-f]+/.exec(await repo.query([...args, commit, '--', ...paths]))?.[0];
}

/** When each of the latest files under a folder was added, newest first. */
export async function recentlyAdded(repo: Repository, folder: string, commits: number): Promise<string[]> {
  const args = [...NAMES_LOG, `-${commits}`, '-z', '--format=', '--diff-filter=A'];
  return records(await repo.query([...args, 'HEAD', '--', folder]), '\0');
}
