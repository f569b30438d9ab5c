// Finds out whether the recorded tests of passing features still run, and whether an edit has emptied one.

import type { Feature } from '../features/feature.ts';
import { levelOf } from '../gate/policy/policy.ts';
import type { KeptProofs } from '../rules/runs.ts';
import { groupBy, unique } from '../support/collections.ts';
import { runBefore } from './before-run.ts';
import type { JobResult } from './jobs.ts';
import { isGreen, projectJobs, proofJobs, servesFeature, testsOf } from './jobs.ts';
import type { Lab, ProofTree } from './lab.ts';
import { runJobs } from './lab.ts';
import type { TestResult } from './reports/report.ts';
import { hasPassed, resultFinder } from './test-names.ts';
import type { GuardedProof, GuardedTest } from './touched.ts';
import { isEdited, isOwnLinesTouched } from './touched.ts';
import { findWork } from './work.ts';
import { emptyAmong } from './written-tests.ts';

/** Past this many features with edited tests, one run on stand-ins serves for all. */
const MOST_TRIED_ALONE = 10;

/** `forward` is what the commands did on the site's tree. */
export async function harmedProofs(
  lab: Lab,
  site: ProofTree,
  proofs: readonly GuardedProof[],
  forward: readonly JobResult[],
): Promise<KeptProofs> {
  const resultsOf = await resultsIn(lab, site, forward);
  const missing = proofs.flatMap((proof) =>
    proof.tests.flatMap((test) => {
      const results = resultsOf(test);
      return results.some((result) => result.outcome !== 'skipped')
        ? []
        : [{ proof, test, isSkipped: results.length > 0 }];
    }),
  );
  const ranAllFor = ({ feature }: GuardedProof): boolean =>
    feature.verify
      ? forward.some((job) => servesFeature(job, feature))
      : proofJobs(lab.policy).every(({ run }) => forward.some((job) => job.run === run));
  const reportedFiles = new Set(testsOf(forward).map(({ file }) => file));
  // Where only a slower command reports a test, its absence here says nothing, and is no reason to run anything more.
  const isSuspect = ({ proof, test }: Missing): boolean => {
    if (test.touch === undefined || isOwnLinesTouched(test)) return test.touch !== undefined;
    const mayBeExcluded = test.touch === 'set-up' && !proof.feature.verify;
    return ranAllFor(proof) || reportedFiles.has(test.home ?? test.file) || mayBeExcluded;
  };

  const lost = await lostByChange(lab, missing.filter(isSuspect), forward);
  return {
    lost: [...groupBy(lost, ({ proof }) => proof.feature)].map(([feature, tests]) => ({
      feature,
      tests: tests.map(({ test, isSkipped }) => ({
        name: test.name,
        state: isSkipped ? 'skipped' : test.touch === 'gone' ? 'gone' : 'not run',
      })),
    })),
    emptied: await emptiedProofs(lab, site, proofs.filter(isEdited), forward),
    unchecked: unique(
      missing.filter((one) => !lost.includes(one) && ranAllFor(one.proof)).map(({ proof }) => proof.feature),
    ),
  };
}

interface Missing {
  proof: GuardedProof;
  test: GuardedTest;
  isSkipped: boolean;
}

/** Where a test's file is known, a namesake in another file does not answer for it. A compiled copy of it does. */
async function resultsIn(
  { gate }: Lab,
  { tree }: ProofTree,
  results: readonly JobResult[],
): Promise<(test: GuardedTest) => TestResult[]> {
  const find = resultFinder(testsOf(results));
  const compiled = new Set<string | undefined>([undefined]);
  // The work tree as it is has no tree to look in, and no changed test either.
  for (const file of tree ? unique(testsOf(results).map((test) => test.file)) : []) {
    if (file && !(await gate.repo.trees.oidOf(tree, file))) compiled.add(file);
  }
  return (test) => {
    const found = find({ ...test, file: test.home ?? test.file });
    const isOwn = ({ file }: TestResult): boolean => compiled.has(file) || file === test.home;
    return test.home === undefined ? found : found.filter(isOwn);
  };
}

/** A test may be skipped here for want of credentials. The change is to blame only if the test ran before it. */
async function lostByChange(lab: Lab, suspects: readonly Missing[], forward: readonly JobResult[]): Promise<Missing[]> {
  const lost = suspects.filter(({ test }) => test.touch === 'gone');
  for (const [since, alike] of groupBy(
    suspects.filter(({ test }) => test.touch !== 'gone'),
    ({ proof }) => proof.since,
  )) {
    const find = resultFinder(
      testsOf(
        (
          await runAt(
            lab,
            since,
            alike.map(({ proof }) => proof.feature),
            forward,
          )
        ).results,
      ),
    );
    lost.push(...alike.filter(({ test }) => find(test).some(hasPassed)));
  }
  return lost;
}

/** Runs on an earlier commit the kinds of job that `forward` holds for these features. */
async function runAt(
  lab: Lab,
  commit: string,
  features: readonly Feature[],
  forward: readonly JobResult[],
): Promise<{ tree: string; results: JobResult[] }> {
  const { tree, policy } = await lab.gate.states.at(commit);
  const jobs = [
    ...(await projectJobs(lab.gate.repo, policy, tree)),
    ...(forward.some(({ kind }) => kind === 'proof') ? proofJobs(policy) : []),
    ...forward.filter((job) => job.kind === 'verify' && features.some((feature) => servesFeature(job, feature))),
  ];
  return { tree, results: await runJobs(lab, jobs, { tree, head: commit }) };
}

async function emptiedProofs(
  lab: Lab,
  site: ProofTree,
  edited: readonly GuardedProof[],
  forward: readonly JobResult[],
): Promise<KeptProofs['emptied']> {
  if (levelOf(lab.policy, 'fails-first') === 'off') return [];
  const withTests = edited.filter(({ hasEditedScript }) => !hasEditedScript);
  const together = withTests.length > MOST_TRIED_ALONE ? [...groupBy(withTests, ({ since }) => since).values()] : [];
  const alone = edited
    .filter((proof) => together.length === 0 || proof.hasEditedScript)
    .map((proof): [GuardedProof] => [proof]);

  const emptied: KeptProofs['emptied'] = [];
  for (const group of [...together, ...alone]) {
    const [{ feature, since }] = group;
    const work =
      group.length > 1 || feature.proof?.builtEarlier ? undefined : await findWork(lab, site, feature, false);
    // Where no commit is known to have built it, all source goes.
    const base = work?.start ? work.base : undefined;
    const green = await greenWithout(lab, site, base, group, forward, await resultsIn(lab, site, forward));
    if (green.length === 0) continue;

    // A record also lists tests that always passed without the work. Editing one of those loses nothing.
    const { tree, results } = await runAt(
      lab,
      since,
      group.map((proof) => proof.feature),
      forward,
    );
    const greenBefore = await greenWithout(
      lab,
      { tree, head: since },
      base,
      group,
      results,
      resultFinder(testsOf(results)),
    );
    for (const proof of group) {
      const own = green.filter(
        (part) => !greenBefore.includes(part) && (part === proof || proof.tests.some((test) => test === part)),
      );
      if (own.length > 0)
        emptied.push({ feature: proof.feature, tests: own.flatMap((part) => ('name' in part ? part.name : [])) });
    }
  }
  return emptied;
}

/** The edited tests that are empty, or pass without the work. For an edited check script, its proof stands in their place. */
async function greenWithout(
  lab: Lab,
  site: Pick<ProofTree, 'tree' | 'head'>,
  base: string | undefined,
  group: readonly [GuardedProof, ...GuardedProof[]],
  forward: readonly JobResult[],
  resultsOf: (test: GuardedTest) => TestResult[],
): Promise<(GuardedTest | GuardedProof)[]> {
  const [first] = group;
  if (first.hasEditedScript) {
    const jobs = forward.filter((job) => servesFeature(job, first.feature) && isGreen(job)).slice(0, 1);
    return jobs.length > 0 && (await runBefore(lab, site, { base, forward, jobs, tests: [] })).isGreen ? [first] : [];
  }
  const edited = group.flatMap(({ tests }) => tests).filter(isOwnLinesTouched);
  // A test that two commands run is repeated in the first of them.
  const tests = unique(edited.flatMap((test) => resultsOf(test).find(hasPassed) ?? []));
  const jobs = forward.filter((job) => testsOf([job]).some((test) => tests.includes(test)));
  if (jobs.length === 0) return [];
  const { passed } = await runBefore(lab, site, { base, forward, jobs, tests });
  const idle = new Set([...passed, ...(await emptyAmong(lab.gate.repo, site.tree, tests))]);
  return edited.filter((test) => resultsOf(test).some((result) => idle.has(result)));
}
