// What a tool call would do, as far as its text shows.
import type { GitCommandLine } from '../../git/command-line.ts';
import type { FileEdit } from './edits.ts';

export interface GitCall extends GitCommandLine {
  cwd: string;
  /** It may move HEAD, a branch or a tag. */
  movesRefs: boolean;
}

export type Effect =
  /** Denied whatever the state of the project, with the reason. */
  | { denial: string }
  | { edit: FileEdit }
  | { git: GitCall }
  /** The list of the project in this folder is archived. */
  | { archive: string };

/** Reads a script that a command hands to a shell. */
export type ScriptReader = (script: string, cwd: string) => Effect[];

export function editing(edits: readonly FileEdit[]): Effect[] {
  return edits.map((edit) => ({ edit }));
}

export function gitCallsIn(effects: readonly Effect[]): GitCall[] {
  return effects.flatMap((effect) => ('git' in effect ? effect.git : []));
}
