import { candidateLists } from '../features/discover.ts';
import { DEFAULT_POLICY, type Policy, readPolicy } from '../gate/policy/policy.ts';
import type { Repository } from '../git/repository.ts';
import { CONFIG_FILE } from '../support/file-names.ts';
import { contentOnDisk, diskFiles } from './disk.ts';

export interface Project {
  policy: Policy;
  /** The paths that are, or could be, its lists. */
  lists: readonly string[];
}

/**
 * What the merge driver needs to know about a project. In the middle of a merge the config and the lists may be
 * unreadable, so this reads no list, and takes the default policy for a broken config.
 */
export async function projectOnDisk(repo: Repository): Promise<Project> {
  const read = await readPolicy(contentOnDisk(repo, CONFIG_FILE));
  const policy = 'cause' in read ? DEFAULT_POLICY : read;
  return { policy, lists: policy.lists ?? (await candidateLists(diskFiles(repo).entriesIn)) };
}
