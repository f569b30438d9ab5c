// What a test runner said about one run, in the same shape for every runner.

export type Runner = 'vitest' | 'jest' | 'node:test' | 'playwright' | 'pytest' | 'go test' | 'cargo test' | 'junit';

export type TestOutcome = 'passed' | 'failed' | 'skipped';

export interface TestResult {
  /** From the root of the tree, with slashes. Undefined if the runner does not say. */
  file: string | undefined;
  /** The suites, then the test's own title. They are the same between runs, machines and folders. */
  titles: string[];
  /** A test that is todo, ignored or expected to fail is skipped. A retried or multi-project test appears once. */
  outcome: TestOutcome;
  /** The file that the runner starts to reach the test, if that is another one, such as its compiled form. */
  entry?: string;
  runner: string;
}

/** There is one for each start of a runner, and for each JUnit file. */
export interface TestReport {
  runner: string;
  /** False if the runner started, and its report is missing or cut short. */
  complete: boolean;
  tests: TestResult[];
  /** Files or packages that failed to load, compile or set up. These are not failures by name. */
  unloaded: (string | undefined)[];
  /** A shell command that starts only this runner again, from the root of any checkout of the same tree. */
  rerun?: string;
}

const WEIGHT: Record<TestOutcome, number> = { skipped: 0, passed: 1, failed: 2 };

/** One result for each file and title. A failure anywhere counts, and a pass counts for more than a skip. */
export function onceEach(tests: readonly TestResult[]): TestResult[] {
  const merged = new Map<string, TestResult>();
  for (const test of tests) {
    const key = JSON.stringify([test.file, test.titles]);
    const known = merged.get(key);
    if (!known || WEIGHT[test.outcome] > WEIGHT[known.outcome]) merged.set(key, test);
  }
  return [...merged.values()];
}
