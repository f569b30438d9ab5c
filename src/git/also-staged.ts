import { queryGit } from './process.ts';
import type { Repository } from './repository.ts';
import { PRIVATE_INDEX, withIndexCopy } from './work-tree.ts';

/** Gives `job` the repository as it would be with these files staged too. The real index is not touched. */
export function withAlsoStaged<Result>(
  repo: Repository,
  paths: readonly string[],
  job: (repo: Repository) => Promise<Result>,
): Promise<Result> {
  return withIndexCopy(repo, async (place, indexFile) => {
    await queryGit(place, [...PRIVATE_INDEX, 'update-index', '--add', '--', ...paths]);
    return job({ ...repo, indexFile });
  });
}
