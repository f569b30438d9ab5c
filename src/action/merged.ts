// Finds the pushed commits that were judged in a pull request. Squashing and rebasing make new ones, so GitHub is asked.
import { context } from '@actions/github';
import type { Range } from '../gate/checks/range.ts';
import { listCommits } from '../git/commits.ts';
import type { Repository } from '../git/repository.ts';
import { plural } from '../support/text.ts';
import { api, apiProblem } from './api.ts';

/** Spares the token's hourly allowance. Older commits are judged one by one. */
const MOST_LOOKUPS = 100;

export async function mergedCommits(
  repo: Repository,
  { head, known }: Range,
  branch: string | undefined,
): Promise<{ merged: Set<string>; notes: string[] }> {
  const notes: string[] = [];
  const merged = new Set<string>();
  if (branch === undefined || known.length === 0) return { merged, notes };
  const mainline = await listCommits(repo, ['--first-parent', `--max-count=${MOST_LOOKUPS}`, head], known);
  for (const { sha, parents } of mainline.toReversed()) {
    try {
      if (!(await cameFromPullRequest(sha, branch))) continue;
    } catch (error) {
      notes.push(
        `GitHub could not say which commits come from a merged pull request (${apiProblem(error)}), ` +
          'so they are judged one by one.',
      );
      break;
    }
    merged.add(sha);
    if (parents.length > 1)
      for (const side of await listCommits(repo, [sha], parents.slice(0, 1))) merged.add(side.sha);
  }
  if (merged.size > 0)
    notes.push(`Only the net effect is judged for ${plural(merged.size, 'commit')} of merged pull requests.`);
  return { merged, notes };
}

/** One that was merged into another branch may never have met the gate. */
async function cameFromPullRequest(sha: string, branch: string): Promise<boolean> {
  const { paginate, rest } = api();
  const query = { ...context.repo, commit_sha: sha, per_page: 100 };
  const pulls = await paginate(rest.repos.listPullRequestsAssociatedWithCommit, query);
  return pulls.some((pull) => pull.merged_at && pull.base.ref === branch);
}
