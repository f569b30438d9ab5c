// What the rules may know about the commands that were run.
import type { Feature } from '../features/feature.ts';
import type { Outcome } from '../support/outcome.ts';

/** One command that came to its turn. */
export interface CommandRun {
  name: string;
  run: string;
  /** The feature whose verify command it is. Undefined for one of the project's commands. */
  feature?: Feature;
  outcome: Outcome;
}

export interface Runs {
  /** The project names no command, and does not say that it has none. */
  lacksCommands: boolean;
  commands: CommandRun[];
}
