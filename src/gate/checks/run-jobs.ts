import type { Repository } from '../../git/repository.ts';
import type { CommandRun } from '../../rules/runs.ts';
import { withRunner } from '../../runner/index.ts';
import type { RunTarget } from '../../runner/request.ts';
import type { Job } from './plan.ts';

/** Runs the jobs in order. With `stopsAtFailure`, a project command that fails leaves the rest out of the results. */
export function runJobs(
  repo: Repository,
  jobs: readonly Job[],
  target: Omit<RunTarget, 'runs'> & { remember: boolean },
  stopsAtFailure: boolean,
): Promise<CommandRun[]> {
  return withRunner(repo, { ...target, runs: jobs.map((job) => job.run) }, async (run) => {
    const results: CommandRun[] = [];
    for (const job of jobs) {
      const outcome = await run(job);
      results.push({ ...job, outcome });
      if (stopsAtFailure && !job.feature && outcome.status !== 'green' && outcome.status !== 'remembered') break;
    }
    return results;
  });
}
