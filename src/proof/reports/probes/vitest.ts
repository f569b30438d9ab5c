// vitest. `--reporter` would replace the reporters in the user's config, so the probe reads the run's own state.
import Module from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { TestOutcome } from '../report.ts';
import { fileFilter, hideProbes, launchOf, leaveIfNested, startJournal, wantedTests, write } from './journal.ts';
import type { Launch, Results } from './journal-lines.ts';
import { HAND_OVER, withHandOver } from './vitest-hooks.ts';

interface Task {
  name: string;
  mode: string;
  fails?: boolean;
  tasks?: Task[];
  result?: { state: string; errors?: unknown[] };
}

interface Config {
  bail?: number;
  passWithNoTests?: boolean;
  coverage: { enabled: boolean };
}

/** A pair of a project and a file until vitest 2. */
type Specification = { moduleId?: string; 1?: string };

interface Vitest {
  mode: string;
  config: Config;
  projects: { config: Config }[];
  state: { getFiles(): (Task & { filepath: string })[] };
  start(...values: unknown[]): Promise<unknown>;
  runFiles(specifications: Specification[], ...values: unknown[]): Promise<unknown>;
}

type Load = (url: string, context: object, next: (url: string, context: object) => object) => object;

export function watchCli(): void {
  if (leaveIfNested()) return;
  hideProbes();
  const launch = launchOf();
  const { registerHooks } = Module as { registerHooks?(hooks: { load: Load }): { deregister(): void } };
  // The two kinds of hook do not mix well, and Yarn's Plug'n'Play uses the older one.
  const hooks = /--[\w-]*loader\b/.test(process.env.NODE_OPTIONS ?? '')
    ? undefined
    : registerHooks?.({
        load(url, context, next) {
          const loaded = next(url, context);
          return withHandOver(url, loaded) ?? loaded;
        },
      });
  // This starts Node's module loader, which must wait until Plug'n'Play's own preload has patched the file system.
  if (!hooks) process.nextTick(() => Module.register?.(pathToFileURL(join(import.meta.dirname, 'vitest-hooks.cjs'))));
  Reflect.set(globalThis, Symbol.for(HAND_OVER), ({ prototype }: { prototype: Vitest }) => {
    hooks?.deregister();
    Reflect.deleteProperty(globalThis, Symbol.for(HAND_OVER));
    watchStart(prototype, launch);
  });
}

function watchStart(prototype: Vitest, launch: Launch): void {
  const { start } = prototype;
  prototype.start = async function (this: Vitest, ...values) {
    if (this.mode === 'benchmark') return start.apply(this, values);
    const journal = startJournal('vitest', launch);
    narrow(this);
    // Older versions exit on the spot if they find no test file.
    const closeIfEmpty = (): unknown =>
      write(journal, () => (this.state.getFiles().length === 0 ? resultsOf(this) : 'open'));
    process.once('exit', closeIfEmpty);
    try {
      return await start.apply(this, values);
    } finally {
      process.off('exit', closeIfEmpty);
      write(journal, () => resultsOf(this));
    }
  };
}

function narrow(vitest: Vitest): void {
  const wanted = wantedTests('vitest');
  if (!wanted) return;
  for (const { config } of [vitest, ...vitest.projects]) {
    Object.assign(config, { bail: 0, passWithNoTests: true });
    config.coverage.enabled = false;
  }
  const isWanted = fileFilter(wanted);
  const { runFiles } = vitest;
  vitest.runFiles = (specifications, ...values) =>
    runFiles.call(
      vitest,
      specifications.filter((one) => isWanted(one.moduleId ?? one[1] ?? '')),
      ...values,
    );
}

function resultsOf(vitest: Vitest): Results {
  const results: Results = { tests: [], unloaded: [] };
  function visit(task: Task, file: string, titles: string[], isSetUp: boolean): void {
    if (task.tasks) {
      // A suite has errors of its own if it could not load, or if one of its hooks threw.
      const isBroken = Boolean(task.result?.errors?.length);
      if (isBroken) results.unloaded.push(file);
      for (const child of task.tasks) visit(child, file, [...titles, child.name], isSetUp && !isBroken);
      return;
    }
    const outcome = outcomeOf(task);
    if (!outcome) results.unloaded.push(file);
    // After a `beforeAll` that threw, vitest marks the tests as skipped, though nobody chose to skip them.
    else if (isSetUp || outcome !== 'skipped') results.tests.push({ file, titles, outcome });
  }
  for (const file of vitest.state.getFiles()) visit(file, file.filepath, [], true);
  return results;
}

/** Undefined if the test should have run, and has no result. */
function outcomeOf({ mode, fails, result }: Task): TestOutcome | undefined {
  if (fails || [mode, result?.state].some((word) => word === 'skip' || word === 'todo')) return 'skipped';
  return result?.state === 'pass' ? 'passed' : result?.state === 'fail' ? 'failed' : undefined;
}
