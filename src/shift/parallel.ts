// Whether others may be at work. Every `status` asks this, so it starts no process and loads little.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Policy } from '../gate/policy/policy.ts';
import type { Repository } from '../git/repository.ts';
import { workTreesOf } from '../git/work-trees.ts';

/** Clones in containers often have the same path and host name, so each draws a random name at its first claim. */
export const cloneFile = ({ commonDir }: Repository): string => join(commonDir, 'harness-gate-clone');

/** Others may be working on the same list, so a shift should claim its feature. */
export function isParallel(repo: Repository, policy: Policy): boolean {
  return (
    policy.config?.claims?.remote !== undefined || workTreesOf(repo).filter(({ isMissing }) => !isMissing).length > 1
  );
}

export function mayHaveClaims(repo: Repository, policy: Policy): boolean {
  return existsSync(cloneFile(repo)) || isParallel(repo, policy);
}
