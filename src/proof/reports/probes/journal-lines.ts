// What a journal holds, one JSON value to a line. The gate and the probes share this.
import type { TestResult } from '../report.ts';

/** In a journal, paths are absolute. */
export type Test = Omit<TestResult, 'runner'>;

export interface Results {
  tests: Test[];
  unloaded: (string | null)[];
}

/** How a runner was started. */
export interface Launch {
  cwd: string;
  words: string[];
  env: NodeJS.ProcessEnv;
}

/**
 * The launch opens the first part of a run, and a worker may open more. Each part is closed by its results. One that
 * stays open makes the report incomplete.
 */
export type JournalLine = Launch | 'open' | Results;

export function isResults(line: JournalLine): line is Results {
  return line !== 'open' && 'tests' in line;
}
