import type { Citations } from '../features/citations.ts';
import type { FeatureDiff } from '../features/diff.ts';
import type { Feature } from '../features/feature.ts';
import type { ListProblem } from '../features/problems.ts';
import type { ProofLevel } from '../features/proof-record.ts';
import type { JsonPath } from '../support/json.ts';
import type { GateHint, Runs } from './runs.ts';

export type Level = 'error' | 'warning' | 'off';

/** Everything that a rule may know about a commit, or about a whole range. */
export interface Change {
  scope: 'commit' | 'range';
  features: FeatureDiff;
  /** The problems of the lists that this change brought in. Older ones are not its fault. */
  listProblems: ListProblem[];
  /** The change works on a feature, so its message has to name one. */
  needsCitation: boolean;
  /** The lowest level at which a feature may newly pass. */
  requiredProof?: ProofLevel;
  /** Undefined while the message is not known. */
  citations: Citations | undefined;
  handoff: HandoffPolicy & {
    /** The file to suggest when none was written to. */
    main: string;
    /** Where a handoff gained a conflict marker. */
    conflicts?: { path: string; line: number }[];
    edits: { path: string; text: string; gainedText: boolean }[];
  };
  /** A file that only moved is neither added nor deleted. */
  addedFiles: string[];
  deletedFiles: string[];
  /** Changed files in which some rule's `marker` occurs. */
  markedFiles: { path: string; before: string; after: string }[];
  weakenings: { file: string; line?: number; what: string; invalid?: boolean }[];
  hints: Hints;
}

export interface HandoffPolicy {
  when: 'newly-passing' | 'every-commit';
  sections: readonly string[];
}

/** What is known about a change before any of its files is read. */
export type Outline = Pick<Change, 'scope' | 'features' | 'needsCitation'> & { handoff: HandoffPolicy };

/** Commands for a fix, as they must be typed in this repository. */
export interface Hints extends GateHint {
  showEarlier(path: string): string;
  showChange(path: string): string;
}

/** A finding as a rule words it. The judge adds its level, its waiver and its line. */
export interface FindingDraft {
  message: string;
  fix: string;
  feature?: Feature;
  /** Where to point in the list: from the feature if there is one, else from the top of `file`. */
  at?: JsonPath;
  /** The feature is no longer in the list, so it has no line. */
  gone?: boolean;
  file?: string;
  line?: number;
  /** The end of a command's output. */
  output?: string;
  /** Findings that share this sentence have one cause and one fix. The text report shows it once in their place. */
  summary?: string;
  /** It is worth telling but refuses nothing, whatever the rule's level. */
  advisory?: true;
}

/** All that is known about one rule. The judge, the reports, `waive` and the schemas take it from here. */
export interface Rule {
  /** Its level where the config names none. */
  level: Level;
  /** What holds when it finds nothing, for the Action's checklist. */
  promise: string;
  /** How an audit names its findings, and how bad they are: a higher weight is listed first. */
  harm: { label: string; weight: number };
  /** Its findings name features, so a waiver may be limited to some. */
  namesFeatures?: true;
  /** In a pull request its waiver needs no approval. */
  needsNoApproval?: true;
  /** Replacing a finished list breaks it, which an audit shows as a milestone and not as harm. */
  breaksAtMilestone?: true;
  /** A finding on a passing feature means that the feature is broken, even where it refuses nothing. */
  showsBreakage?: true;
  /** A finding or a waiver means that the feature was set back, so a reviewer should look at its next pass. */
  showsReopening?: true;
  /** Where it was not applied, the level in a record is only a claim. */
  confirmsRecords?: true;

  /** Judges what a change did. */
  check?(change: Change): FindingDraft[];
  /** Judges what came of running commands. */
  checkRuns?(runs: Runs): FindingDraft[];

  /** What `check` judges: each commit (the default), the net effect of a range, or both. */
  judges?: 'commits' | 'ranges' | 'both';
  /** It also applies to the commit that adds the first list. */
  onFirstList?: true;
  /** It guards the config, so a change cannot switch it off for itself. */
  guardsConfig?: true;

  /** Only what some applied rule asks for is read. These say what this rule needs. */
  readsMessage?: true;
  readsListProblems?: true;
  readsHandoffConflicts?: true;
  readsHandoff?(outline: Outline): boolean;
  /** The lines that it looks for in a changed file. Other files are never decoded or compared. */
  marker?(path: string): RegExp | undefined;
  /** A `No-Feature:` trailer can prevent its findings. */
  excusable?: true;
}
