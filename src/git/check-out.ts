// Keeps a folder equal to a tree. The real repository supplies the objects, filters and line-end settings, but the
// index is a private one, so only files that differ are written and nothing in the real repository changes.
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { queryGit, records } from './process.ts';
import type { Repository } from './repository.ts';
import { PRIVATE_INDEX } from './work-tree.ts';
import { canWriteIn } from './writable.ts';

export interface CheckOut {
  repo: Repository;
  folder: string;
  indexFile: string;
}

export interface CheckOutState {
  files: { path: string; mode: string; oid: string }[];
  /** Tracked files that were edited or removed. */
  changed: string[];
  /** Everything else in the folder, whether or not it is ignored. A folder is listed once, with a slash. */
  others: string[];
}

/** These overrule any setting that would make git skip a file, or trust it unseen. */
const EXACT = [
  'core.sparseCheckout=false',
  'index.sparse=false',
  'core.untrackedCache=false',
  'core.ignoreStat=false',
  'core.trustctime=true',
  'core.checkStat=default',
  'checkout.workers=0',
]
  .flatMap((setting) => ['-c', setting])
  .concat(PRIVATE_INDEX);

export const GITLINK = '160000';
export const SYMBOLIC_LINK = '120000';

async function git({ repo, folder, indexFile }: CheckOut, args: string[], lock?: number): Promise<string[]> {
  const env: NodeJS.ProcessEnv = {
    ...repo.place.env,
    GIT_DIR: repo.gitDir,
    GIT_WORK_TREE: folder,
    GIT_INDEX_FILE: indexFile,
  };
  // Git LFS writes even to compare a file. Given a folder of its own, it still finds its objects through an alternate.
  const lfs = join(repo.commonDir, 'lfs');
  const storage = existsSync(lfs) && !canWriteIn(lfs) ? ['-c', `lfs.storage=${indexFile}.lfs`] : [];
  if (storage.length > 0) env.GIT_ALTERNATE_OBJECT_DIRECTORIES = join(repo.commonDir, 'objects');
  // startGit spreads this into the options of spawn, which is how git inherits the lock.
  const place = { cwd: folder, env, stdio: ['pipe', 'pipe', 'pipe', lock ?? 'ignore'] };
  return records(await queryGit(place, [...EXACT, ...storage, ...args]), '\0');
}

/**
 * The caller must have the folder to itself. git inherits `lock`, an open file, so that the folder still counts as in
 * use if the gate is killed while git is writing.
 */
export async function checkOut(target: CheckOut, tree: string, lock: number | undefined): Promise<void> {
  rmSync(`${target.indexFile}.lock`, { force: true });
  await git(target, ['read-tree', '--reset', '-u', '--no-recurse-submodules', tree], lock);
}

export async function checkOutState(target: CheckOut): Promise<CheckOutState> {
  const listing = ['ls-files', '-z', '-t', '--stage', '--modified', '--others', '--directory'];
  const state: CheckOutState = { files: [], changed: [], others: [] };
  for (const record of await git(target, listing)) {
    if (record.startsWith('?')) {
      state.others.push(record.slice(2));
      continue;
    }
    const tab = record.indexOf('\t');
    const [tag, mode = '', oid = ''] = record.slice(0, tab).split(' ');
    const path = record.slice(tab + 1);
    if (tag !== 'C') state.files.push({ path, mode, oid });
    else if (mode !== GITLINK) state.changed.push(path);
  }
  return state;
}

/** What the real work tree has and the checked-out tree lacks. A folder is listed once, with a slash. */
export function onlyInWorkTree(target: CheckOut, which: 'all' | 'ignored'): Promise<string[]> {
  const filter = which === 'ignored' ? ['--ignored', '--exclude-standard'] : [];
  return git({ ...target, folder: target.repo.root }, ['ls-files', '-z', '--others', '--directory', ...filter]);
}
