// Playwright. It takes one more reporter from the environment, beside the user's. This file is that reporter too.
import { join } from 'node:path';
import type { TestOutcome } from '../report.ts';
import { fileFilter, hideProbes, leaveIfNested, startJournal, wantedTests, write } from './journal.ts';
import type { Results, Test } from './journal-lines.ts';
import { JOURNAL_VARIABLE } from './layout.ts';

/** The parts of commander that Playwright's command line is built with. */
interface Command {
  name(): string;
  opts(): Record<string, unknown>;
  processedArgs: string[][];
  setOptionValue(name: string, value: unknown): void;
  hook(event: 'preAction', listener: (program: Command, command: Command) => void): void;
}

interface Step {
  title: string;
  category: string;
  error?: unknown;
  steps: Step[];
}

interface Suite {
  parent?: Suite;
  location?: { file: string };
}

interface TestCase {
  parent: Suite;
  location: { file: string };
  expectedStatus: string;
  results: { status: string; steps: Step[] }[];
  titlePath(): string[];
}

export function watchProgram(loaded: NodeJS.Module): void {
  const { program }: { program?: Command } = loaded.exports;
  program?.hook('preAction', (_, command) => {
    if (command.name() !== 'test' || command.opts().list || leaveIfNested()) return;
    hideProbes();
    // Without a way in, the run is left untouched.
    if (process.env.PW_TEST_REPORTER) return;
    process.env[JOURNAL_VARIABLE] = startJournal('playwright');
    process.env.PW_TEST_REPORTER = join(import.meta.dirname, 'playwright.cjs');
    const wanted = wantedTests('playwright');
    if (wanted) narrow(command, wanted);
  });
}

function narrow(command: Command, wanted: readonly Test[]): void {
  for (const [name, value] of Object.entries({ x: false, maxFailures: '0', passWithNoTests: true })) {
    command.setOptionValue(name, value);
  }
  if (wanted.length === 0) {
    write(process.env[JOURNAL_VARIABLE] ?? '', { tests: [], unloaded: [] });
    process.exit(0);
  }
  if (fileFilter(wanted)('')) return;
  // A file runs if it matches any filter, so ours replace the user's. What follows `--` is not a filter.
  const [filters = []] = command.processedArgs;
  const dashes = process.argv.indexOf('--');
  const own = filters.splice(0, filters.length - (dashes < 0 ? 0 : process.argv.length - 1 - dashes));
  const files = new Set(wanted.flatMap(({ file }) => file?.replaceAll('\\', '/') ?? []));
  const narrowed = [...files].flatMap((file) =>
    (own.length > 0 ? own : ['']).flatMap((filter) => within(filter, file)),
  );
  filters.unshift(...(narrowed.length > 0 ? narrowed : ['^$']));
}

/** A filter for what `filter` selects in `file`. It is a regular expression, which a line and column may follow. */
function within(filter: string, file: string): string[] {
  const [, pattern = '', position] = /^(.*?)((?::\d+){0,2})$/.exec(filter) ?? [];
  const [, source = pattern, flags = 'i'] = /^\/(.*)\/([gi]*)$/.exec(pattern) ?? [];
  return new RegExp(source, flags).test(file) ? [`^${file.replace(/[^\w/]/g, '\\$&')}$${position}`] : [];
}

export default class Reporter {
  readonly #journal = process.env[JOURNAL_VARIABLE] ?? '';
  readonly #results: Results = { tests: [], unloaded: [] };
  #tests: TestCase[] = [];

  constructor() {
    delete process.env.PW_TEST_REPORTER;
    hideProbes();
  }

  printsToStdio(): boolean {
    return false;
  }

  onBegin(_: unknown, suite: { allTests(): TestCase[] }): void {
    this.#tests = suite.allTests();
  }

  onError({ location }: { location?: { file: string } }): void {
    this.#results.unloaded.push(location?.file ?? null);
  }

  onEnd({ status }: { status: string }): void {
    if (status === 'interrupted' || status === 'timedout') return;
    for (const test of this.#tests) {
      const file = fileOf(test.parent) ?? test.location.file;
      const outcome = outcomeOf(test);
      // A title path starts with the root, the project and the file.
      if (outcome) this.#results.tests.push({ file, titles: test.titlePath().slice(3).filter(Boolean), outcome });
      else this.#results.unloaded.push(file);
    }
    write(this.#journal, this.#results);
  }
}

/** The outermost suite with a location is the file. A test's own location may lie in a helper. */
function fileOf(suite: Suite | undefined): string | undefined {
  return suite && (fileOf(suite.parent) ?? suite.location?.file);
}

/** Undefined if the test did not get to run, as after a failure in `beforeAll` or in a project that it depends on. */
function outcomeOf({ expectedStatus, results }: TestCase): TestOutcome | undefined {
  if (expectedStatus !== 'passed') return 'skipped';
  const last = results.at(-1);
  if (!last || last.status === 'skipped' || last.status === 'interrupted' || last.steps.some(isFailedSetUp))
    return undefined;
  return last.status === 'passed' ? 'passed' : 'failed';
}

function isFailedSetUp({ title, category, error, steps }: Step): boolean {
  return Boolean(error) && category === 'hook' && (title === 'beforeAll hook' || steps.some(isFailedSetUp));
}
