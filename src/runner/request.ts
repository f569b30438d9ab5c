// What a caller asks of the runner: a tree, and the commands to run on it.

export interface RunTarget {
  /** Undefined: the work tree as it is. It may be a tree that no commit has. */
  tree: string | undefined;
  /** The commit that has this tree, if there is one yet. */
  head?: string;
  /** From `snapshot.include`. */
  include: readonly string[];
  /** Answer from remembered results, and remember new ones. */
  remember: boolean;
  /** Run in the snapshot, even if the work tree equals `tree`. */
  isolated?: boolean;
  /** `tree` has its source put back to before some work. It gets a snapshot, and so build output, of its own. */
  before?: boolean;
  /** Remember results under this key instead of `tree`. */
  rememberAs?: string;
  /** Start nothing. A command that is not remembered throws `NotRemembered`. */
  recallOnly?: boolean;
}

/** A server that a command needs. It is started from the same folder, on a free port. */
export interface App {
  run: string;
  /** A path that answers once the app is up. */
  ready?: string;
  timeoutSeconds?: number;
}

/** Watches one run of a command, for instance to collect its test report. */
export interface Observer {
  /** Runs with different keys are different runs, also in the memory. */
  key: string;
  /** Called just before the command, which gets the returned `env`. `finish` returns plain JSON for `outcome.seen`. */
  start(cwd: string, env: NodeJS.ProcessEnv): Promise<{ env: NodeJS.ProcessEnv; finish(): Promise<unknown> }>;
}

export interface Command {
  name: string;
  run: string;
  timeoutSeconds: number;
  app?: App;
  observer?: Observer;
  /** Remember a failure too, also that of its app, unless the command itself timed out, was stopped or could not start. */
  remembersFailure?: boolean;
}
