// Who holds a claim: a work tree, known by its clone and its name in that clone.

import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { basename, join } from 'node:path';
import type { Policy } from '../gate/policy/policy.ts';
import type { Repository } from '../git/repository.ts';
import { workTreeName, workTreesOf } from '../git/work-trees.ts';
import { digest } from '../support/digest.ts';

/** Clones in containers often have the same path and host name, so each draws a random name at its first claim. */
const cloneFile = ({ commonDir }: Repository): string => join(commonDir, 'harness-gate-clone');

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

/** Others may be working on the same list, so a shift should claim its feature. */
export function isParallel(repo: Repository, policy: Policy): boolean {
  return (
    policy.config?.claims?.remote !== undefined || workTreesOf(repo).filter(({ isMissing }) => !isMissing).length > 1
  );
}

export function mayHaveClaims(repo: Repository, policy: Policy): boolean {
  return existsSync(cloneFile(repo)) || isParallel(repo, policy);
}
