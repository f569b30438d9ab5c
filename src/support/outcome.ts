// What came of one command. The runner produces these, and the rules judge them.

export interface Failure {
  status: 'failed';
  /** What went wrong, worded to follow the command's name. */
  problem: string;
  timedOut: boolean;
  /** The end of what it printed, and the file that holds all of it. */
  output: string;
  log: string | undefined;
  /** The paths for whose sake it ran in a snapshot and not in the work tree. */
  forcedBy: string[];
}

export type Outcome =
  | { status: 'remembered' }
  /** `changed` are the tracked paths that it altered. */
  | { status: 'green'; changed: string[] }
  | Failure
  /** It would have seen the `leaking` paths, which are not part of the tree. */
  | { status: 'not-run'; leaking: string[] };
