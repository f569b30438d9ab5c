// A place where commands run: the work tree, or a snapshot.

/** The files that a command left in a snapshot, each with its signature, or "unknown" where they cannot be listed. */
export type Left = Record<string, string> | 'unknown';

export interface Effects {
  /** The tracked paths that the command changed. */
  changed: string[];
  builds: boolean;
  left: Left;
}

export interface Site {
  cwd: string;
  env: NodeJS.ProcessEnv;
  /** The paths that made a snapshot necessary. */
  forcedBy: string[];
  /** The real dependencies and ignored files that commands here rely on. */
  reliesOn: string[];
  /** Whether these files, which earlier runs left, are here just as they left them. */
  holds(left: readonly Left[]): boolean;
  /** Call after each command. */
  settle(): Promise<Effects>;
  /** A command has changed tracked files that cannot be put back, so the next one needs another site. */
  isSpoiled: boolean;
  /** What the work tree has and git ignores, but this site lacks. Undefined for the work tree itself. */
  lacks(): Promise<string[] | undefined>;
  close(): void;
}
