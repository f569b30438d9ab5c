// The runs that proof needs beyond the planned ones: for edited tests, and for claims that earlier commits made.

import type { Sighting } from '../rules/runs.ts';
import { groupBy } from '../support/collections.ts';
import type { DueClaim } from './duties.ts';
import type { Job, JobResult } from './jobs.ts';
import { proofJobs, testsOf, verifyJobs } from './jobs.ts';
import type { Lab, Trial } from './lab.ts';
import { contentKey, runJobs } from './lab.ts';
import { sight } from './sighting.ts';
import { resultFinder } from './test-names.ts';
import type { GuardedProof } from './touched.ts';
import { isOwnLinesTouched } from './touched.ts';

/** Adds the slower commands that report an edited test, where the project's own commands did not. */
export async function withSourcesOf(
  lab: Lab,
  guarded: readonly GuardedProof[],
  forward: readonly JobResult[],
  trial: Trial,
): Promise<JobResult[]> {
  const find = resultFinder(testsOf(forward));
  const isUnseen = (proof: GuardedProof): boolean =>
    proof.hasEditedScript || proof.tests.some((test) => isOwnLinesTouched(test) && find(test).length === 0);
  const wanted = guarded
    .filter(isUnseen)
    .flatMap(({ feature }) => (feature.verify ? verifyJobs(feature) : proofJobs(lab.policy)));
  return withJobs(lab, forward, wanted, trial);
}

/** `forward` and the results of those jobs that it lacks. What it built is built again for them, or remembered. */
async function withJobs(
  lab: Lab,
  forward: readonly JobResult[],
  jobs: readonly Job[],
  trial: Trial,
): Promise<JobResult[]> {
  const isNew = (job: Job, index: number): boolean =>
    ![...forward, ...jobs.slice(0, index)].some((other) => other.kind === job.kind && other.run === job.run);
  const lacking = jobs.filter(isNew);
  if (lacking.length === 0) return [...forward];
  const builders = forward.filter(({ kind, outcome }) => kind !== 'verify' && outcome.builds);
  const results = await runJobs(lab, [...builders, ...lacking], { ...trial, stopsAtFailure: false });
  return [...forward, ...results.slice(builders.length)];
}

/** `forward` is what the commands did on `tree`. A claim that was made on other content needs a run of its own. */
export async function sightAll(
  lab: Lab,
  claims: readonly DueClaim[],
  tree: string,
  forward: readonly JobResult[],
): Promise<Sighting[]> {
  const sightings: Sighting[] = [];
  for (const [site, alike] of groupBy(claims, (claim) => claim.site)) {
    const trial = { tree: site.tree, head: site.head, isolated: true };
    const verify = alike.flatMap(({ feature }) => verifyJobs(feature));
    const isSameContent = site.tree === tree || (await contentKey(lab, site.tree)) === (await contentKey(lab, tree));
    // Of the other commands, only those that build something or report tests can bear on a proof.
    const needsSuites = alike.some(({ feature }) => !feature.verify);
    const suites = forward.filter(
      ({ kind, outcome, reports }) => kind !== 'verify' && (outcome.builds || (needsSuites && reports.length > 0)),
    );
    const results = isSameContent
      ? await withJobs(lab, forward, verify, trial)
      : await runJobs(lab, [...suites, ...verify], trial);
    for (const claim of alike) sightings.push({ ...(await sight(lab, site, claim, results)), feature: claim.latest });
  }
  return sightings;
}
