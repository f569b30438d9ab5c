import type { Citations } from '../features/citations.ts';
import type { FeatureDiff } from '../features/diff.ts';
import type { Feature } from '../features/feature.ts';
import type { ListProblem } from '../features/problems.ts';
import type { JsonPath } from '../support/json.ts';

export type Level = 'error' | 'warning' | 'off';

/** Everything that a rule may know about a commit, or about a whole range. */
export interface Change {
  scope: 'commit' | 'range';
  features: FeatureDiff;
  /** Only those that this change brought in. */
  listProblems: ListProblem[];
  needsCitation: boolean;
  /** Undefined while the message is not known. */
  citations: Citations | undefined;
  handoff: {
    when: 'newly-passing' | 'every-commit';
    sections: readonly string[];
    /** The file to suggest. */
    main: string;
    edits: { path: string; text: string; gainedText: boolean }[];
  };
  /** A file that only moved is in neither. */
  addedFiles: string[];
  deletedFiles: string[];
  /** Changed files in which some rule's `marker` occurs. */
  markedFiles: { path: string; before: string; after: string }[];
  weakenings: { file: string; line?: number; what: string; invalid?: boolean }[];
  hints: Hints;
}

/** Commands for a fix, as they must be typed in this repository. */
export interface Hints {
  gate(...args: string[]): string;
  showEarlier(path: string): string;
  showChange(path: string): string;
}

export interface Violation {
  message: string;
  fix: string;
  feature?: Feature;
  /** From the feature if there is one, else from the top of `file`. */
  at?: JsonPath;
  /** The feature is as it was before the change, so it has no line. */
  gone?: boolean;
  file?: string;
  line?: number;
}

export interface Rule {
  check(change: Change): Violation[];
  /** Lines that the rule looks for in changed files. Other files are never decoded or compared. */
  marker?(path: string): RegExp | undefined;
}
