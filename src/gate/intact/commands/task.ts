import { posix } from 'node:path';
import type { Fact } from '../fact.ts';

/** Shell text, and where it runs. */
export interface ShellText {
  text: string;
  /** '' or ends in a slash. */
  folder: string;
  /** Its caller appends arguments to the text, as `npm test -- send.test.js` does. */
  takesArguments: boolean;
}

/** One program that a command starts. The first word is the program. */
export interface Call extends Omit<ShellText, 'text'> {
  words: string[];
}

/** A package script or a Make target that a command reaches. */
export interface Task extends Omit<ShellText, 'text'> {
  kind: 'script' | 'target';
  /** The package.json or the makefile. */
  file: string;
  name: string;
}

/** What one task consists of, and what it goes on to run. */
export interface Definition {
  facts: Fact[];
  tasks: Task[];
  commands: ShellText[];
}

/** Reads the tasks of one kind in one tree. */
export interface TaskReader {
  /** None if the call is of some other program. */
  tasksOf(call: Call): Promise<Task[]>;
  define(task: Task): Promise<Definition>;
}

export const UNDEFINED_TASK: Definition = { facts: [], tasks: [], commands: [] };

export const ONLY_AT_THE_END = 'a step that runs first can change what is checked, so only one at the end is free';

/** The folder that `cd path` leads to from `folder`. */
export function folderAt(folder: string, path: string): string {
  return posix.join(folder, path, '/').replace(/^\.?\//, '');
}

/** Takes the values of the flags out of the words, whether written as `--flag value` or as `--flag=value`. */
export function takeFlag(words: readonly string[], flags: readonly string[]): { values: string[]; rest: string[] } {
  const values: string[] = [];
  const rest: string[] = [];
  for (const [index, word] of words.entries()) {
    const [flag = '', value] = word.split(/=(.*)/s);
    if (flags.includes(words[index - 1] ?? '')) values.push(word);
    else if (!flags.includes(flag)) rest.push(word);
    else if (value !== undefined) values.push(value);
  }
  return { values, rest };
}

/** A pinned tool, such as `lint@v1.2.3` or `ruff==0.5.1`, is still the same step after a bump. */
export function withoutVersions(text: string): string {
  return text.replace(/(?<=\w(?:@|==|:))v?\d+(?:\.\d+)+/g, '<version>');
}

/** Any real shell reports a failure as the default one does. */
export function isRealShell(program: string): boolean {
  return /^(?:(?:\/usr(?:\/local)?)?\/bin\/(?:env )?)?(?:ba|da|z)?sh(?: -[eu]+| -[eu]*o pipefail)*$/.test(program);
}

/** A step that only prints, or does nothing, checks nothing. So there is nothing in it to weaken. */
export function checksNothing(step: string): boolean {
  return /^(?:|true|:|exit 0|(?:echo|printf)(?: (?:[^"'`;&|<>(]|"[^"`$]*"|'[^']*')*)?)$/.test(step.trim());
}
