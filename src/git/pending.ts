import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { findCommit } from './commits.ts';
import { records } from './process.ts';
import type { Repository } from './repository.ts';

/** The parents that the commit being made will have. */
export async function pendingParents(repo: Repository, amend: boolean): Promise<string[]> {
  const head = await findCommit(repo, 'HEAD');
  if (!head) return [];
  if (amend) return head.parents;
  const mergeHead = join(repo.gitDir, 'MERGE_HEAD');
  if (existsSync(mergeHead)) return [head.sha, ...records(readFileSync(mergeHead, 'utf8'), '\n')];
  // In pre-merge-commit MERGE_HEAD is not written yet, but `git merge` has named each side in the environment.
  const sides = Object.keys(process.env).flatMap((name) => /^GITHEAD_([0-9a-f]{40,64})$/.exec(name)?.[1] ?? []);
  return [head.sha, ...sides.filter((side) => side !== head.sha)];
}
