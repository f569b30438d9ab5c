// Lets the gate write trees where the git folder is read-only, as it is in Codex's sandbox.
import { mkdirSync, mkdtempSync, rmdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { openRepository, type Repository } from './repository.ts';

export function objectFolder(repo: Repository): string {
  return resolve(repo.root, repo.place.env.GIT_OBJECT_DIRECTORY ?? join(repo.commonDir, 'objects'));
}

/**
 * Returns `repo` itself if git can add objects to it. Otherwise `repo` is closed, and the one that is returned reads
 * the same objects but writes new ones to a private folder, which lasts as long as this process.
 */
export async function writableRepository(repo: Repository): Promise<Repository> {
  const real = objectFolder(repo);
  if (canWriteIn(real)) return repo;
  const folder = mkdtempSync(join(tmpdir(), 'harness-gate-objects-'));
  process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
  mkdirSync(join(folder, 'info'));
  writeFileSync(join(folder, 'info', 'alternates'), `${real}\n`);
  repo.objects.close();
  return openRepository(repo.root, { ...repo.place.env, GIT_OBJECT_DIRECTORY: folder });
}

/** Only trying tells, as a sandbox can forbid what the permissions allow. */
export function canWriteIn(folder: string): boolean {
  try {
    rmdirSync(mkdtempSync(join(folder, 'tmp_harness-gate-')));
    return true;
  } catch {
    return false;
  }
}
