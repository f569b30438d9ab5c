// How a probe reports. Each start of a runner has one journal, to which its workers may add.
import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Runner, TestResult } from '../report.ts';
import type { JournalLine, Launch, Test } from './journal-lines.ts';
import { JOURNAL_VARIABLE, layoutOf, removeProbes } from './layout.ts';

const layout = layoutOf(import.meta.dirname);

/** By default, that of this process as it is now. */
export function launchOf(words = ['node', ...process.execArgv, ...process.argv.slice(1)]): Launch {
  return { cwd: process.cwd(), words, env: { ...process.env } };
}

/** Starts the journal for a new run, and returns its path. */
export function startJournal(runner: Runner, launch = launchOf()): string {
  const journal = join(layout.journals, `${Date.now()}_${process.pid}_${encodeURIComponent(runner)}`);
  write(journal, launch);
  return journal;
}

/** Pass a function if working out the line can throw, as it can with a version of a runner that is not known yet. */
export function write(journal: string, line: JournalLine | (() => JournalLine)): void {
  try {
    appendFileSync(journal, `${JSON.stringify(typeof line === 'function' ? line() : line)}\n`);
  } catch {
    // That, a full disk or a sandbox costs the report, and must not fail the tests.
  }
}

/** From here on, a runner that the tests start themselves knows nothing of the gate. */
export function hideProbes(): void {
  removeProbes(process.env, layout);
}

/** Whether another runner started this one, before it could hide the probes. If so, they are hidden now. */
export function leaveIfNested(): boolean {
  const isNested = process.env[JOURNAL_VARIABLE] !== undefined;
  if (isNested) hideProbes();
  return isNested;
}

/** The tests of this runner that a before-run is for. Undefined in any other run. */
export function wantedTests(runner: Runner): Test[] | undefined {
  if (!existsSync(layout.only)) return undefined;
  const tests: TestResult[] = JSON.parse(readFileSync(layout.only, 'utf8'));
  return tests.filter((test) => test.runner === runner);
}

/** Tells whether a file has to run. If one test's file is unknown, all have to. */
export function fileFilter(wanted: readonly Test[] | undefined): (file: string) => boolean {
  const files = new Set(wanted?.map((test) => test.entry ?? test.file));
  return (file) => !wanted || files.has(undefined) || files.has(join(file));
}
