// Collects the reports of the test runners that a command starts. docs/test-runners.md says how.
import { realpathSync, rmSync } from 'node:fs';
import { readJournals } from './journals.ts';
import { repeatsOthers, watchJunit } from './junit-files.ts';
import { withProbes } from './probes/layout.ts';
import { readsPythonPath } from './python-path.ts';
import type { TestReport, TestResult } from './report.ts';
import { createScratch } from './scratch.ts';

export interface CollectOptions {
  /** The root of the tree in which the command runs. */
  cwd: string;
  env: NodeJS.ProcessEnv;
  run: string;
  /** Globs for JUnit files. Only files that are written during this run count. */
  junit: readonly string[];
  /**
   * Makes this a before-run. Each runner is narrowed to the files of its tests among these, and succeeds at once if it
   * has none. It does not stop at the first failure, and measures no coverage.
   */
  only?: readonly TestResult[];
}

export interface Collector {
  /** The whole environment for the command. */
  env: NodeJS.ProcessEnv;
  /** Call this once the command has ended, however it ended. It removes the scratch folder. */
  finish(): Promise<TestReport[]>;
}

/** A task runner that replays a cached result starts no test runner. A daemon would outlive the scratch folder. */
const NO_RESULT_CACHES = { TURBO_FORCE: 'true', NX_SKIP_NX_CACHE: 'true', NX_DAEMON: 'false', WIREIT_CACHE: 'none' };

export async function collectReports({ cwd, env, run, junit, only }: CollectOptions): Promise<Collector> {
  const root = realpathSync(cwd);
  const readJunitFiles = await watchJunit(root, junit);
  const scratch = createScratch(root, env, only);
  const probed = withProbes(env, scratch);
  // The shims still add to it, when Python is started by its name.
  if (!env.PYTHONPATH && readsPythonPath(root, run)) delete probed.PYTHONPATH;
  return {
    env: { ...probed, ...NO_RESULT_CACHES },
    async finish() {
      try {
        const reports = readJournals(scratch.journals, { root, env, run, layout: scratch });
        return [...reports, ...(await readJunitFiles()).filter((report) => !repeatsOthers(report, reports))];
      } finally {
        rmSync(scratch.top, { recursive: true, force: true, maxRetries: 3 });
      }
    },
  };
}
