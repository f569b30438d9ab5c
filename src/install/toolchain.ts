import type { JsonObject } from '../support/json.ts';
import { shellWord } from '../support/text.ts';

/** What a project is built with. */
export interface Toolchain {
  name: string;
  commands: Record<string, string>;
  /** Workflow steps that put its tools on the runner. */
  setUp: JsonObject[];
  /** Installs the project's dependencies. */
  install?: string;
  /** The JUnit files that its tests write, where the gate has no other way to learn their results. */
  reports?: string[];
  /** A suite that is too slow for every commit. */
  endToEnd?: string;
  /** Its commands name a path that exists only on Windows. */
  needsWindows?: boolean;
}

/** `folder` ends in a slash, or is '' for the root. */
export function inFolder(folder: string, command: string): string {
  return folder ? `cd ${shellWord(folder.slice(0, -1))} && ${command}` : command;
}
