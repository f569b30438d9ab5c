import { records } from './process.ts';
import type { Repository } from './repository.ts';

/** The latest commits of HEAD's history that changed any of the paths, newest first. */
export async function commitsTouching(repo: Repository, paths: readonly string[], most: number): Promise<string[]> {
  if (paths.length === 0) return [];
  return records(await repo.query(['rev-list', `--max-count=${most}`, 'HEAD', '--', ...paths]), '\n');
}
