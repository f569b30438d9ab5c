// Works out the level of one pass: which tests are the feature's, and what they do without its work.

import { isPassing } from '../features/feature.ts';
import type { ProofRecord } from '../features/proof-record.ts';
import { MOST_RECORDED_TESTS } from '../features/proof-record.ts';
import { levelOf } from '../gate/policy/policy.ts';
import type { Gap, Sighting } from '../rules/runs.ts';
import { unique } from '../support/collections.ts';
import type { BeforeRun, Repeat } from './before-run.ts';
import { runBefore } from './before-run.ts';
import { beforeTree } from './before-tree.ts';
import type { Claim } from './claims.ts';
import type { JobResult } from './jobs.ts';
import { servesFeature, testsOf } from './jobs.ts';
import type { Lab, Site } from './lab.ts';
import { runJobs } from './lab.ts';
import { testsByFeature } from './named-tests.ts';
import type { TestResult } from './reports/report.ts';
import { hasFailed, hasPassed, nameOfTest, recordedTests, resultFinder } from './test-names.ts';
import type { Work } from './work.ts';
import { findWork } from './work.ts';
import { testsChangedBy } from './written-tests.ts';

/** `forward` is what the commands did on the site's tree. */
export async function sight(lab: Lab, site: Site, claim: Claim, forward: readonly JobResult[]): Promise<Sighting> {
  const { feature, isNew, builtEarlier } = claim;
  const sources = forward.filter((job) => servesFeature(job, feature));
  const nothing = {
    feature,
    isNew,
    builtEarlier,
    commit: site.head,
    ran: sources.map(({ run }) => run),
    tests: [],
    passed: [],
    failedBefore: [],
  };
  const claimed = (gap: Gap, seen: Partial<Sighting> = {}): Sighting => ({
    ...nothing,
    ...seen,
    level: 'claimed',
    gap,
  });
  if (feature.untestable) return claimed({ kind: 'untestable' });

  const startsRunner = sources.some(({ reports }) => reports.length > 0);
  if (!feature.verify && !startsRunner) return claimed({ kind: 'no-tests', startsRunner });

  const work = builtEarlier ? undefined : await findWork(lab, site, feature, isNew);
  const { tests, areNamed } = await testsOfFeature(lab, site, claim, testsOf(sources), work);
  const passing = tests.filter(hasPassed);
  const seen = { tests: namesOf(tests), passed: namesOf(passing) };
  const failure = sources.map(({ outcome }) => outcome).find((outcome) => outcome.status === 'failed');
  if (tests.some(hasFailed))
    return claimed({ kind: 'tests-fail', tests: namesOf(tests.filter(hasFailed)), output: failure?.output }, seen);
  if (feature.verify && failure) return claimed({ kind: 'verify-fails', output: failure.output }, seen);
  if (passing.length === 0 && (tests.length > 0 || (feature.verify && startsRunner)))
    return claimed({ kind: 'none-passes', tests: seen.tests }, seen);
  if (passing.length === 0 && !feature.verify) return claimed({ kind: 'no-tests', startsRunner });
  if (levelOf(lab.policy, 'fails-first') === 'off') return { ...nothing, ...seen, level: 'tested' };

  const wanted = new Set(passing);
  const jobs = feature.verify
    ? sources.slice(0, 1)
    : sources.filter((job) => testsOf([job]).some((test) => wanted.has(test)));
  const repeat = { base: work?.base, forward, jobs, tests: passing };
  const before = await runBefore(lab, site, repeat);
  if (before.failed.length > 0) {
    // With no source at all nearly any test fails, which shows that it is real but not which work it is about.
    return { ...nothing, ...seen, failedBefore: namesOf(before.failed), level: builtEarlier ? 'tested' : 'proven' };
  }
  if (
    lacksResult(before, passing) ||
    (feature.verify && !areNamed && (await failsBesideTests(lab, site, repeat, before)))
  )
    return { ...nothing, ...seen, level: 'tested' };
  return claimed({ kind: 'green-before', start: work?.start, reverted: before.reverted }, seen);
}

function namesOf(tests: readonly TestResult[]): string[] {
  return unique(tests.map(nameOfTest));
}

/** Those that name it; or else all that its verify command ran; or else those that its work added or changed. */
async function testsOfFeature(
  lab: Lab,
  site: Site,
  { feature, isNew, earlier }: Claim,
  ran: readonly TestResult[],
  work: Work | undefined,
): Promise<{ tests: readonly TestResult[]; areNamed: boolean }> {
  const named = testsByFeature(site.features, ran).get(feature);
  if (named || feature.verify || !work || ran.length === 0)
    return { tests: named ?? (feature.verify ? ran : []), areNamed: named !== undefined };

  // For a feature that passed long ago, today's change is its work only where it renames a recorded test.
  const homes = new Set(recordedTests({ ...feature, proof: earlier }).map(({ file }) => file));
  const changes = [...work.committed, ...work.own.filter(({ path }) => isNew || homes.has(path))];
  const files = await lab.filesOf(site.tree);
  const resultsOf = resultFinder(ran);
  const taken = new Set(
    site.features
      .filter((other) => other !== feature && isPassing(other))
      .flatMap(recordedTests)
      .flatMap(resultsOf),
  );
  const changed = await testsChangedBy(lab.gate.repo, changes, ran, (path) => files.has(path));
  return { tests: changed.filter((test) => !taken.has(test)), areNamed: false };
}

/** A plain command failed, the old code did not compile, or a test lay in a source file and went with it. */
function lacksResult({ passed, isGreen, reverted }: BeforeRun, tests: readonly TestResult[]): boolean {
  if (tests.length === 0) return !isGreen;
  const answered = new Set(passed);
  const silent = tests.filter((test) => !answered.has(test));
  const wentWithSource = ({ file, runner }: TestResult): boolean =>
    file === undefined ? runner === 'cargo test' : reverted.includes(file);
  // A test that skips itself on the old code, in a command that stays green, has shown nothing.
  return silent.length > 0 && (!isGreen || silent.some(wentWithSource));
}

/**
 * In `npm test && ./smoke.sh` the tests may be older than the feature, and the other step be its check. A linter would
 * fail on stand-ins too, so the command is tried once more on the old source as it was.
 */
async function failsBesideTests(lab: Lab, site: Site, repeat: Repeat, { isGreen }: BeforeRun): Promise<boolean> {
  if (isGreen || repeat.base === undefined) return false;
  const { tree } = await beforeTree(lab, site.tree, {
    base: repeat.base,
    tests: [],
    commands: repeat.jobs.map(({ run }) => run),
  });
  const results = await runJobs(lab, repeat.jobs, { tree, head: site.head, isolated: true, before: true });
  const tests = testsOf(results).filter(hasPassed);
  return results.some(({ outcome }) => outcome.status === 'failed') && tests.length === repeat.tests.length;
}

/** The record for what was seen. A pass that is only claimed has none. */
export function recordOf({ level, passed, failedBefore, builtEarlier }: Sighting): ProofRecord | undefined {
  if (level === 'claimed') return undefined;
  const tests = unique([...failedBefore, ...passed]).slice(0, MOST_RECORDED_TESTS);
  return builtEarlier ? { level, tests, builtEarlier } : { level, tests };
}
