import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { queryGit } from './process.ts';
import type { Repository } from './repository.ts';

/** The tree that results from adding some files of the work tree to `tree`. The real index is not touched. */
export async function treeWith(repo: Repository, tree: string, paths: readonly string[]): Promise<string> {
  const folder = mkdtempSync(join(tmpdir(), 'harness-gate-index-'));
  const place = { ...repo.place, env: { ...repo.place.env, GIT_INDEX_FILE: join(folder, 'index') } };
  try {
    await queryGit(place, ['read-tree', tree]);
    await queryGit(place, ['update-index', '--add', '--', ...paths]);
    return (await queryGit(place, ['write-tree'])).trim();
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
