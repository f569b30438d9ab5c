// Whether a commit was made under the gate, as far as its files show.
import { findCommit } from '../../git/commits.ts';
import type { Repository } from '../../git/repository.ts';
import { CONFIG_FILE } from '../../support/file-names.ts';
import { isInstalled } from './installed.ts';

/** True if the commit holds the gate's config, hooks or workflow. One that a shallow clone lacks might, so it counts. */
export async function hasGate(repo: Repository, commit: string): Promise<boolean> {
  const tree = (await findCommit(repo, commit))?.tree;
  return !tree || (await repo.trees.oidOf(tree, CONFIG_FILE)) !== undefined || isInstalled(repo, tree);
}

export async function someHasGate(repo: Repository, commits: readonly string[]): Promise<boolean> {
  for (const commit of new Set(commits)) if (await hasGate(repo, commit)) return true;
  return false;
}
