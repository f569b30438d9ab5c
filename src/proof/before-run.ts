// Repeats a feature's tests, or its verify command, without the work.

import type { App } from '../runner/request.ts';
import { groupBy } from '../support/collections.ts';
import type { BeforeTree } from './before-tree.ts';
import { beforeTree } from './before-tree.ts';
import type { Job, JobResult } from './jobs.ts';
import { isGreen, testsOf } from './jobs.ts';
import type { Lab, ProofTree } from './lab.ts';
import { runJobs } from './lab.ts';
import type { TestResult } from './reports/report.ts';
import { hasFailed, hasPassed, nameOfTest } from './test-names.ts';

export interface Repeat {
  /** The tree to take the source from. Undefined takes all source away. */
  base: string | undefined;
  /** Everything that ran on the tree as it is, in order. */
  forward: readonly JobResult[];
  /** The jobs to repeat, and the tests of theirs that matter. With no tests they are plain commands. */
  jobs: readonly JobResult[];
  tests: readonly TestResult[];
}

export interface BeforeRun extends Omit<BeforeTree, 'tree'> {
  /** Of the tests that were asked for. The others gave no result. */
  failed: TestResult[];
  passed: TestResult[];
  /** Every repeated command exited with 0. */
  isGreen: boolean;
  /** The app did not start on the old source, so the commands met a stand-in for it. */
  lackedApp: boolean;
}

const STAND_IN_SERVER =
  "require('http').createServer((_, answer) => answer.writeHead(404, { 'content-type': 'text/html' }).end('<p>')).listen(process.env.PORT, 'localhost')";
const STAND_IN_APP: App = { run: `"${process.execPath}" -e "${STAND_IN_SERVER}"` };

export async function runBefore(lab: Lab, site: Pick<ProofTree, 'tree' | 'head'>, repeat: Repeat): Promise<BeforeRun> {
  const { base, forward, jobs, tests } = repeat;
  const { tree, ...putBack } = await beforeTree(lab, site.tree, { base, tests, commands: jobs.map((job) => job.run) });
  if (putBack.reverted.length === 0)
    return { ...putBack, failed: [], passed: [...tests], isGreen: true, lackedApp: false };

  const trial = { head: site.head, isolated: true, before: true };
  const narrowed = (job: Job): Job => ({ ...job, only: tests.length > 0 ? tests : undefined });
  // The tests may use what an earlier command builds, so that is built again from the old source. Its own tests rest.
  const last = forward.findLastIndex((job) => jobs.includes(job));
  const steps = forward
    .slice(0, last + 1)
    .filter((job) => jobs.includes(job) || (job.outcome.builds && job.kind !== 'verify'));
  const planned = steps.map((job) => (jobs.includes(job) ? narrowed(job) : { ...job, only: [] }));
  let results = await runJobs(lab, planned, { ...trial, tree });
  // A command that never ran has not failed. Against a server that knows no page, an empty test is still green.
  const lackedApp = results.some(({ outcome }) => outcome.status === 'failed' && outcome.appFailed);
  const onOldSource = { ...trial, tree, app: lackedApp ? STAND_IN_APP : undefined };
  if (lackedApp) results = await runJobs(lab, planned, onOldSource);
  const repeated = results.filter((_, index) => jobs.includes(steps[index] as JobResult));
  const first = outcomesOf(tests, repeated);

  // In `tsc && vitest` the old source may stop the command before its runner starts. The runner is then started alone.
  const bypasses =
    first.failed.length > 0
      ? []
      : jobs.flatMap((job, index) => runnersNotReached(job, repeated[index], tests)).map(narrowed);
  const { failed, passed } = outcomesOf(tests, [...repeated, ...(await runJobs(lab, bypasses, onOldSource))]);
  const run = { ...putBack, failed, passed, isGreen: repeated.every(isGreen), lackedApp };

  const buildFailed =
    results.some((result) => !repeated.includes(result) && !isGreen(result)) ||
    (bypasses.length > 0 && jobs.some((job) => job.outcome.builds));
  if (failed.length === 0 || !buildFailed) return run;
  // A test that only misses a build says nothing about the work. It counts if, with the work, it needs no build.
  const control = await runJobs(lab, bypasses.length > 0 ? bypasses : jobs.map(narrowed), {
    ...trial,
    tree: site.tree,
  });
  return { ...run, failed: outcomesOf(failed, control).passed };
}

function outcomesOf(tests: readonly TestResult[], results: readonly JobResult[]): Pick<BeforeRun, 'failed' | 'passed'> {
  const byName = groupBy(testsOf(results), nameOfTest);
  const failed = tests.filter((test) => byName.get(nameOfTest(test))?.some(hasFailed));
  const passed = tests.filter((test) => byName.get(nameOfTest(test))?.every(hasPassed));
  return { failed, passed };
}

/** A job for each runner that reported one of the tests with the work, and never started without it. */
function runnersNotReached(forward: JobResult, before: JobResult | undefined, tests: readonly TestResult[]): Job[] {
  if (before?.outcome.status !== 'failed' || before.outcome.timedOut || before.outcome.appFailed) return [];
  const wanted = new Set(tests);
  return forward.reports
    .filter((report) => report.tests.some((test) => wanted.has(test)))
    .flatMap(({ rerun }) =>
      rerun && !before.reports.some((report) => report.rerun === rerun) ? [{ ...forward, run: rerun }] : [],
    );
}
