// The latest commits. None of these reads the whole history, and a branch without a commit has none.
import { type Commit, parseCommits } from './commits.ts';
import { records } from './process.ts';
import type { Repository } from './repository.ts';

/** Newest first. */
export async function latestCommits(repo: Repository, count: number): Promise<Commit[]> {
  const format = ['--encoding=UTF-8', '--format=%T %ct %P%n%B%x00'];
  return parseCommits(await repo.query(['rev-list', `-${count}`, ...format, '--ignore-missing', 'HEAD', '--']));
}

/** The paths of the commits that were made after `base` and not before `time`, in seconds since 1970. */
export async function pathsCommittedSince(repo: Repository, base: string | undefined, time: number): Promise<string[]> {
  const selection = [`--max-age=${time}`, '--no-merges', '--ignore-missing', 'HEAD', ...(base ? [`^${base}`] : [])];
  const input = await repo.query(['rev-list', ...selection, '--']);
  const args = ['diff-tree', '--stdin', '-r', '-z', '--root', '--no-commit-id', '--name-only'];
  return input ? records(await repo.query(args, { input }), '\0') : [];
}
