// Whether a passing feature still works at one commit, by that commit's own tests.

import type { Feature } from '../features/feature.ts';
import type { Commit } from '../git/commits.ts';
import { unique } from '../support/collections.ts';
import type { Job, JobResult } from './jobs.ts';
import { isGreen, servesFeature, testsOf } from './jobs.ts';
import type { Lab } from './lab.ts';
import { runJobs } from './lab.ts';
import { testsByFeature } from './named-tests.ts';
import { hasFailed, hasPassed, nameOfTest, recordedTests, resultFinder } from './test-names.ts';

/** `unknown`: none of its tests gave a result, as when the build is broken. */
export type Health = 'works' | 'broken' | 'unknown';

export interface Checkup {
  health: Health;
  /** The feature's tests that fail. */
  failed: string[];
  /** Enough to check it at another commit: what builds, and what runs its tests. */
  jobs: Job[];
}

export async function checkUp(
  lab: Lab,
  commit: Pick<Commit, 'sha' | 'tree'>,
  feature: Feature,
  features: readonly Feature[],
  jobs: readonly Job[],
): Promise<Checkup> {
  const results = await runJobs(lab, jobs, { tree: commit.tree, head: commit.sha, isolated: true });
  const sources = results.filter((job) => servesFeature(job, feature));
  const ran = testsOf(sources);
  const own = unique([
    ...recordedTests(feature).flatMap(resultFinder(ran)),
    ...(testsByFeature(features, ran).get(feature) ?? []),
  ]);
  const failed = unique(own.filter(hasFailed).map(nameOfTest));

  let health: Health = failed.length > 0 ? 'broken' : own.some(hasPassed) ? 'works' : 'unknown';
  // A verify command speaks for its feature, also where it reports no tests.
  if (feature.verify && failed.length === 0) health = sources.every(isGreen) ? 'works' : 'broken';

  const holdsOwn = (job: JobResult): boolean =>
    sources.includes(job) && (job.kind === 'verify' || testsOf([job]).some((test) => own.includes(test)));
  const last = results.findLastIndex(holdsOwn);
  const needed = results.slice(0, last + 1).filter((job) => holdsOwn(job) || job.outcome.builds);
  return { health, failed, jobs: last === -1 ? [...jobs] : needed };
}
