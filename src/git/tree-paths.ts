import { records } from './process.ts';
import type { Repository } from './repository.ts';

export async function pathsInTree(repo: Repository, tree: string): Promise<string[]> {
  return records(await repo.query(['ls-tree', '-r', '-z', '--name-only', '--full-tree', tree]), '\0');
}
