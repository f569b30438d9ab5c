// The work trees of a clone, read from the files that gitrepository-layout(5) describes, so that no process starts.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import type { Repository } from './repository.ts';

export interface WorkTree {
  /** What git calls it, which stays the same when it is moved. Empty for the main one. */
  name: string;
  root: string;
  /** Its HEAD, as any work tree of the clone can name it. */
  head: string;
  isDetached: boolean;
  /** Its folder is not there, and it is not locked as one on a removable disk would be. */
  isMissing: boolean;
}

export function workTreeName({ gitDir }: Repository): string {
  return existsSync(join(gitDir, 'commondir')) ? basename(gitDir) : '';
}

export function workTreesOf(repo: Repository): WorkTree[] {
  const own = workTreeName(repo);
  const folder = join(repo.commonDir, 'worktrees');
  const linked = (existsSync(folder) ? readdirSync(folder) : []).flatMap((name) => {
    const pointer = join(folder, name, 'gitdir');
    if (!existsSync(pointer)) return [];
    const root = name === own ? repo.root : dirname(resolve(folder, name, readFileSync(pointer, 'utf8').trim()));
    const isMissing = !existsSync(join(root, '.git')) && !existsSync(join(folder, name, 'locked'));
    return { name, root, head: `worktrees/${name}/HEAD`, isDetached: isDetached(join(folder, name)), isMissing };
  });
  const root = own === '' ? repo.root : dirname(repo.commonDir);
  return [
    { name: '', root, head: 'main-worktree/HEAD', isDetached: isDetached(repo.commonDir), isMissing: false },
    ...linked,
  ];
}

/** The main work tree, if this is a linked one. */
export function mainWorkTree(repo: Repository): string | undefined {
  const main = dirname(repo.commonDir);
  return repo.gitDir !== repo.commonDir && repo.commonDir === join(main, '.git') ? main : undefined;
}

function isDetached(gitDir: string): boolean {
  const file = join(gitDir, 'HEAD');
  // With the reftable format this file is a stub that names the branch ".invalid", so it may be detached.
  return existsSync(file) && !/^ref: refs\/heads\/[^.]/.test(readFileSync(file, 'utf8'));
}
