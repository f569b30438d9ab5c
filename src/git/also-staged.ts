import { copyFileSync, existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { queryGit } from './process.ts';
import type { Repository } from './repository.ts';
import { PRIVATE_INDEX } from './work-tree.ts';

/** Gives `job` the repository as it would be with these files staged too. The real index is not touched. */
export async function withAlsoStaged<Result>(
  repo: Repository,
  paths: readonly string[],
  job: (repo: Repository) => Promise<Result>,
): Promise<Result> {
  const folder = mkdtempSync(join(tmpdir(), 'harness-gate-index-'));
  const indexFile = join(folder, 'index');
  try {
    if (existsSync(repo.indexFile)) copyFileSync(repo.indexFile, indexFile);
    const place = { ...repo.place, env: { ...repo.place.env, GIT_INDEX_FILE: indexFile } };
    await queryGit(place, [...PRIVATE_INDEX, 'update-index', '--add', '--', ...paths]);
    return await job({ ...repo, indexFile });
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
