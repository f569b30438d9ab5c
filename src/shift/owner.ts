// Who holds a claim: a work tree, known by its clone and its name in that clone.

import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { basename } from 'node:path';
import type { Repository } from '../git/repository.ts';
import { workTreeName } from '../git/work-trees.ts';
import { digest } from '../support/digest.ts';
import { cloneFile } from './parallel.ts';

/** This goes to the claims remote, so it holds no path and no host name. */
export interface Owner {
  clone: string;
  workTree: string;
  folder: string;
  machine: string;
}

export function nameThisClone(repo: Repository): void {
  if (!existsSync(cloneFile(repo))) writeFileSync(cloneFile(repo), randomBytes(16).toString('hex'));
}

export function thisOwner(repo: Repository): Owner {
  const file = cloneFile(repo);
  // The file's inode tells a copy of a clone from the original, and stays the same when the clone is moved.
  const clone = existsSync(file) ? digest(`${readFileSync(file, 'utf8')} ${statSync(file).ino}`).slice(0, 16) : '';
  return {
    clone,
    workTree: workTreeName(repo),
    folder: basename(repo.root),
    machine: digest(clone + hostname()).slice(0, 8),
  };
}
