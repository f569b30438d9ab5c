// What the rules may know about the commands that were run, and about what those showed of each proof.
import type { Feature } from '../features/feature.ts';
import type { ProofLevel } from '../features/proof-record.ts';
import type { Outcome } from '../support/outcome.ts';

/** One command that came to its turn. */
export interface CommandRun {
  name: string;
  run: string;
  /** The feature whose verify command it is. Undefined for any other command. */
  feature?: Feature;
  outcome: Outcome;
  /** Undefined unless it started a test runner. */
  tests?: { runners: string[]; passed: number; failed: number; skipped: number; complete: boolean };
}

/** Why a pass is only claimed. */
export type Gap =
  | { kind: 'untestable' }
  | { kind: 'no-tests'; startsRunner: boolean }
  | { kind: 'none-passes'; tests: string[] }
  | { kind: 'tests-fail'; tests: string[]; output: string | undefined }
  | { kind: 'verify-fails'; output: string }
  /** Without the work only these fail, and they check nothing, or are other features' tests. */
  | { kind: 'empty' | 'borrowed'; tests: string[] }
  /** `start` began the work. `reverted` were put back, and the changed `scripts` stayed as they do the checking. */
  | { kind: 'green-before'; start: string | undefined; reverted: string[]; scripts: string[] };

/** What the gate saw for itself of one pass. Tests are named as in a record. */
export interface Sighting {
  feature: Feature;
  /** The feature newly passes. Otherwise only its record is new. */
  isNew: boolean;
  /** It was tried with no source at all, instead of without its work. */
  builtEarlier: boolean;
  /** The commit on which it was seen, if there is one yet. */
  commit: string | undefined;
  level: ProofLevel;
  gap?: Gap;
  /** The commands that the feature's tests come from. */
  ran: string[];
  /** All of the feature's tests, and those that passed. */
  tests: string[];
  passed: string[];
  /** The tests that earn it its level. For a proven feature, those that failed without the work. */
  shownBy: string[];
  /** The tests for its record, the most telling first. */
  recordable: string[];
}

/** What a change did to the records that it did not write. */
export interface KeptProofs {
  lost: { feature: Feature; tests: { name: string; state: 'gone' | 'skipped' | 'not run' }[] }[];
  /** Edited, and now green without the work. With no tests, that is said of the verify command's script. */
  emptied: { feature: Feature; tests: string[] }[];
  /** A recorded test gave no result, and the change is not to blame. */
  unchecked: Feature[];
}

/** A feature that passed before, and whose tests fail. */
export interface Regression {
  feature: Feature;
  tests: string[];
  /** The command that ran them was green all the same. */
  isUnnoticed: boolean;
}

/** A command of the gate, as it must be typed in this repository. */
export interface GateHint {
  gate(...args: string[]): string;
}

export interface Runs {
  /** The project names no command, and does not say that it has none. */
  lacksCommands: boolean;
  commands: CommandRun[];
  newlyPassing: readonly Feature[];
  sightings: Sighting[];
  kept: KeptProofs;
  regressions: Regression[];
  hints: GateHint;
}

export const NO_RUNS: Omit<Runs, 'hints'> = {
  lacksCommands: false,
  commands: [],
  newlyPassing: [],
  sightings: [],
  kept: { lost: [], emptied: [], unchecked: [] },
  regressions: [],
};
