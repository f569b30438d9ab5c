import { unique } from '../support/collections.ts';
import { records } from './process.ts';
import type { Repository } from './repository.ts';
import { uncommitted } from './work-tree.ts';

const INDEX_DIFF = ['diff-index', '--cached', '--name-only', '-z', '--no-renames', '--ignore-submodules=none'];

/** Where the files on disk or the index differ from `tree`. Without one, where the files differ from the index. */
export async function differencesFrom(
  repo: Repository,
  tree: string | undefined,
  untracked: 'normal' | 'no' = 'normal',
): Promise<{ tracked: string[]; untracked: string[] }> {
  const [status, inIndex] = await Promise.all([
    uncommitted(repo, untracked),
    tree ? repo.query([...INDEX_DIFF, tree, '--']) : '',
  ]);
  return {
    tracked: unique([...status.filter((entry) => entry.unstaged).map(({ path }) => path), ...records(inIndex, '\0')]),
    untracked: status.filter((entry) => entry.untracked).map(({ path }) => path),
  };
}
