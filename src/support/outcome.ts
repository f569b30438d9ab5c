// What came of one command. The runner produces these, and the rules judge them.

interface Finished {
  /** What the command's observer returned. */
  seen?: unknown;
  /** It ran in a snapshot and left files there that a later command could use. Caches and reports do not count. */
  builds: boolean;
}

export interface Failure extends Finished {
  status: 'failed';
  /** What went wrong, worded to follow the command's name. */
  problem: string;
  timedOut: boolean;
  /** The command never started, as its app did not come up. The output is then the app's. */
  appFailed?: boolean;
  /** The end of what it printed, and the file that holds all of it. */
  output: string;
  log: string | undefined;
  /** The paths for whose sake it ran in a snapshot and not in the work tree. None if it was always to run there. */
  forcedBy: string[];
  clues?: Clues;
}

/** What about this machine may explain a failure. */
export interface Clues {
  /** Ignored paths that the work tree has and the snapshot lacked. `named` are those that the failure mentions. */
  ignored?: { named: string[]; others: string[] };
  /** The work tree has no dependencies. This command installs them. */
  install?: string;
  /** The command found another Node on PATH than the one that init saw. */
  node?: { found: string; expected: string };
}

export type Outcome =
  | (Finished & { status: 'remembered' })
  /** `changed` are the tracked paths that it altered. */
  | (Finished & { status: 'green'; changed: string[] })
  | Failure;

/** A command would have had to run, but the caller asked for remembered results only. */
export class NotRemembered extends Error {}
