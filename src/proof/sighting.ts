// Works out the level of one pass: what its tests do with its work, and without it.

import type { Feature } from '../features/feature.ts';
import type { ProofRecord } from '../features/proof-record.ts';
import { MOST_RECORDED_TESTS } from '../features/proof-record.ts';
import { levelOf } from '../gate/policy/policy.ts';
import type { Gap, Sighting } from '../rules/runs.ts';
import { unique } from '../support/collections.ts';
import type { BeforeRun, Repeat } from './before-run.ts';
import { runBefore } from './before-run.ts';
import { beforeTree } from './before-tree.ts';
import type { ClaimedPass } from './claims.ts';
import type { JobResult } from './jobs.ts';
import { servesFeature, testsOf } from './jobs.ts';
import type { Lab, ProofTree } from './lab.ts';
import { runJobs } from './lab.ts';
import type { OwnTests } from './own-tests.ts';
import { ownTests } from './own-tests.ts';
import type { TestResult } from './reports/report.ts';
import { belongsToTests } from './roles.ts';
import { hasFailed, hasPassed, nameOfTest } from './test-names.ts';
import type { Work } from './work.ts';
import { findWork } from './work.ts';
import { emptyAmong } from './written-tests.ts';

type Grade = Pick<Sighting, 'level' | 'gap' | 'shownBy'>;

const claimed = (gap: Gap): Grade => ({ level: 'claimed', gap, shownBy: [] });

/** `forward` is what the commands did on the site's tree. */
export async function sight(
  lab: Lab,
  site: ProofTree,
  claim: ClaimedPass,
  forward: readonly JobResult[],
): Promise<Sighting> {
  const { feature, isNew, builtEarlier } = claim;
  const sources = forward.filter((job) => servesFeature(job, feature));
  const about = { feature, isNew, builtEarlier, commit: site.head };
  const unseen = { ...about, ran: runsOf(sources), tests: [], passed: [], recordable: [] };
  if (feature.untestable) return { ...unseen, ...claimed({ kind: 'untestable' }) };
  if (!feature.verify && !startsRunner(sources))
    return { ...unseen, ...claimed({ kind: 'no-tests', startsRunner: false }) };

  const work = builtEarlier ? undefined : await findWork(lab, site, feature, isNew);
  const own = await ownTests(lab, site, claim, testsOf(sources), work);
  const passing = own.tests.filter(hasPassed);
  const wanted = new Set(own.tests);
  const jobs = feature.verify
    ? sources.slice(0, 1)
    : sources.filter((job) => testsOf([job]).some((test) => wanted.has(test)));
  const grade =
    gapWithWork(feature, sources, own.tests) ??
    (await gradeWithoutWork(lab, site, own, work, { base: work?.base, forward, jobs, tests: passing }));
  return {
    ...about,
    ...grade,
    ran: runsOf(jobs.length > 0 ? jobs : sources),
    tests: namesOf(own.tests),
    passed: namesOf(passing),
    // A verify command may run the whole suite, and an old test that says nothing about this feature is not to be frozen.
    recordable: unique([...grade.shownBy, ...(own.by === 'verify' ? [] : namesOf(passing))]),
  };
}

const namesOf = (tests: readonly TestResult[]): string[] => unique(tests.map(nameOfTest));
const runsOf = (jobs: readonly JobResult[]): string[] => unique(jobs.map(({ run }) => run));
const startsRunner = (jobs: readonly JobResult[]): boolean => jobs.some(({ reports }) => reports.length > 0);

/** At least one test must pass and none may fail, unless a green verify command starts no test runner. */
function gapWithWork(feature: Feature, sources: readonly JobResult[], tests: readonly TestResult[]): Grade | undefined {
  const failure = sources.map(({ outcome }) => outcome).find((outcome) => outcome.status === 'failed');
  if (tests.some(hasFailed))
    return claimed({ kind: 'tests-fail', tests: namesOf(tests.filter(hasFailed)), output: failure?.output });
  if (feature.verify && failure) return claimed({ kind: 'verify-fails', output: failure.output });
  if (tests.some(hasPassed) || !startsRunner(sources)) return undefined;
  if (tests.length > 0 || feature.verify) return claimed({ kind: 'none-passes', tests: namesOf(tests) });
  return claimed({ kind: 'no-tests', startsRunner: true });
}

async function gradeWithoutWork(
  lab: Lab,
  site: ProofTree,
  own: OwnTests,
  work: Work | undefined,
  repeat: Repeat,
): Promise<Grade> {
  if (levelOf(lab.policy, 'fails-first') === 'off') return { level: 'tested', shownBy: namesOf(repeat.tests) };
  const before = await runBefore(lab, site, repeat);
  if (repeat.tests.length === 0 && !before.isGreen) return { level: 'tested', shownBy: [] };

  const silent = silentTests(before, repeat.tests);
  const empty = await emptyAmong(lab.gate.repo, site.tree, [...before.failed, ...silent]);
  const counts = (test: TestResult): boolean => !own.borrowed.has(test) && !empty.has(test);
  // With no source, no app or no settings, nearly any test fails. That shows that it is real, but not what it is about.
  const level = work && !before.lackedApp && !before.isSetUp ? 'proven' : 'tested';
  if (before.failed.some(counts)) return { level, shownBy: namesOf(before.failed.filter(counts)) };
  if (silent.some(counts)) return { level: 'tested', shownBy: namesOf(silent.filter(counts)) };

  const uncounted = [...before.failed, ...silent];
  if (uncounted.length > 0) {
    const blank = uncounted.filter((test) => !own.borrowed.has(test));
    return claimed(
      blank.length > 0 ? { kind: 'empty', tests: namesOf(blank) } : { kind: 'borrowed', tests: namesOf(uncounted) },
    );
  }
  // A new test would make a type check fail on the old source, and that says nothing about the product.
  const changesTests = [...(work?.committed ?? []), ...(work?.own ?? [])].some(({ path }) => belongsToTests(path));
  if (own.by === 'verify' && !changesTests && (await failsBesideTests(lab, site, repeat, before)))
    return { level: 'tested', shownBy: [] };
  return claimed({ kind: 'green-before', start: work?.start, reverted: before.reverted, scripts: before.scripts });
}

/** The tests that gave no result because the old code did not compile, or that lay in a source file and went with it. */
function silentTests({ failed, passed, isGreen, reverted }: BeforeRun, tests: readonly TestResult[]): TestResult[] {
  const answered = new Set([...failed, ...passed]);
  const wentWithSource = ({ file, runner }: TestResult): boolean =>
    file === undefined ? runner === 'cargo test' : reverted.includes(file);
  // A test that skips itself on the old code, in a command that stays green, has shown nothing.
  return tests.filter((test) => !answered.has(test) && (!isGreen || wentWithSource(test)));
}

/**
 * In `npm test && ./smoke.sh` the tests may be older than the feature, and the other step be its check. A linter would
 * fail on stand-ins too, so the command is tried once more on the old source as it was.
 */
async function failsBesideTests(lab: Lab, site: ProofTree, repeat: Repeat, { isGreen }: BeforeRun): Promise<boolean> {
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
export function recordOf({ level, recordable, builtEarlier }: Sighting): ProofRecord | undefined {
  if (level === 'claimed') return undefined;
  const tests = recordable.slice(0, MOST_RECORDED_TESTS);
  return builtEarlier ? { level, tests, builtEarlier } : { level, tests };
}
