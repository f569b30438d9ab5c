// jest. Its results hide `test.failing`, and blame each test for a `beforeAll` that threw, so the probe listens to
// jest-circus in each worker. The config stays as it is, as a change to it would empty jest's transform cache.
import { readFileSync } from 'node:fs';
import type { TestOutcome } from '../report.ts';
import { fileFilter, hideProbes, leaveIfNested, startJournal, wantedTests, write } from './journal.ts';
import { isResults, type JournalLine, type Results } from './journal-lines.ts';
import { JOURNAL_VARIABLE } from './layout.ts';

interface FileResult {
  testFilePath: string;
  testExecError?: unknown;
  testResults: { ancestorTitles: string[]; title: string; status: string }[];
}

interface Core {
  runCLI(argv: Record<string, unknown>, ...values: unknown[]): Promise<{ results: { testResults: FileResult[] } }>;
  SearchSource: { prototype: { getTestPaths(...values: unknown[]): Promise<{ tests: { path: string }[] }> } };
}

/** A `describe` block or a test. */
interface Entry {
  name: string;
  children?: Entry[];
  status?: string | null;
  failing?: boolean;
  errors?: unknown[];
}

interface CircusEvent {
  name: string;
  hook?: { type: string };
  describeBlock?: Entry;
}

interface Environment {
  handleTestEvent?(event: CircusEvent, state: { rootDescribeBlock: Entry }): unknown;
}

type RunFile = (
  global: unknown,
  project: unknown,
  environment: Environment,
  runtime: unknown,
  file: string,
  ...values: unknown[]
) => Promise<unknown>;

const RUNS_NO_TESTS = ['listTests', 'showConfig', 'clearCache', 'collectTests'];

let journal: string | undefined;

/** In jest's main process. */
export function watchRuns(loaded: NodeJS.Module): void {
  const core: Core = loaded.exports;
  const runCLI: Core['runCLI'] = async (argv, ...values) => {
    if (RUNS_NO_TESTS.some((flag) => argv[flag]) || leaveIfNested()) return core.runCLI(argv, ...values);
    const current = startJournal('jest');
    journal = current;
    process.env[JOURNAL_VARIABLE] = current;
    // jest exits on the spot if it finds no test file, or is told to bail.
    const close = (code: number): unknown => code === 1 && write(current, { tests: [], unloaded: [] });
    process.once('exit', close);
    try {
      const run = await core.runCLI({ ...argv, ...narrow(core) }, ...values);
      write(current, () => notYetReported(current, run.results.testResults));
      return run;
    } finally {
      process.off('exit', close);
      delete process.env[JOURNAL_VARIABLE];
    }
  };
  loaded.exports = Object.defineProperties(
    {},
    { ...Object.getOwnPropertyDescriptors(core), runCLI: { value: runCLI, enumerable: true } },
  );
}

/** Returns the flags for a before-run. */
function narrow({ SearchSource: { prototype } }: Core): object | undefined {
  const wanted = wantedTests('jest');
  if (!wanted) return undefined;
  const isWanted = fileFilter(wanted);
  const { getTestPaths } = prototype;
  prototype.getTestPaths = async function (...values) {
    const found = await getTestPaths.apply(this, values);
    return { ...found, tests: found.tests.filter(({ path }) => isWanted(path)) };
  };
  return { bail: 0, coverage: false, collectCoverage: false, passWithNoTests: true };
}

/** The files that failed to load, and the tests of a project that does not use jest-circus. */
function notYetReported(current: string, files: readonly FileResult[]): Results {
  const lines: JournalLine[] = JSON.parse(`[${readFileSync(current, 'utf8').trim().replaceAll('\n', ',')}]`);
  const reported = new Set(lines.filter(isResults).flatMap(({ unloaded, tests }) => [...unloaded, tests[0]?.file]));
  return {
    unloaded: files.filter((file) => file.testExecError).map((file) => file.testFilePath),
    tests: files
      .filter((file) => !reported.has(file.testFilePath))
      .flatMap(({ testFilePath: file, testResults }) =>
        testResults.map(({ ancestorTitles, title, status }) => ({
          file,
          titles: [...ancestorTitles, title],
          outcome: status === 'passed' || status === 'failed' ? status : 'skipped',
        })),
      ),
  };
}

/** In each process that runs test files, just before jest copies the environment for them. */
export function watchFiles(loaded: NodeJS.Module): void {
  journal ??= process.env[JOURNAL_VARIABLE];
  hideProbes();
  const runFile: RunFile = loaded.exports.default ?? loaded.exports;
  const watched: RunFile = async (global, project, environment, runtime, file, ...values) => {
    const results = listen(environment, file);
    if (journal) write(journal, 'open');
    try {
      return await runFile(global, project, environment, runtime, file, ...values);
    } finally {
      if (journal) write(journal, results());
    }
  };
  loaded.exports = loaded.exports.default ? { __esModule: true, default: watched } : watched;
}

function listen(environment: Environment, file: string): () => Results {
  const notSetUp = new Set<Entry | undefined>();
  let root: Entry | undefined;
  const { handleTestEvent } = environment;
  environment.handleTestEvent = (event, state) => {
    if (event.name === 'hook_failure' && event.hook?.type === 'beforeAll') notSetUp.add(event.describeBlock);
    if (event.name === 'run_finish') root = state.rootDescribeBlock;
    return handleTestEvent?.call(environment, event, state);
  };
  const testsIn = (entry: Entry, titles: string[]): Results['tests'] => {
    if (!entry.children) return [{ file, titles, outcome: outcomeOf(entry) }];
    return notSetUp.has(entry) ? [] : entry.children.flatMap((child) => testsIn(child, [...titles, child.name]));
  };
  return () => ({ tests: root ? testsIn(root, []) : [], unloaded: !root || notSetUp.size > 0 ? [file] : [] });
}

function outcomeOf({ status, failing, errors }: Entry): TestOutcome {
  if (failing || status !== 'done') return 'skipped';
  return errors?.length ? 'failed' : 'passed';
}
