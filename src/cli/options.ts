// How a command is described, and the flags that several commands share.
import { Option } from 'commander';

type Run = (...args: never[]) => Promise<number>;

export const list = (): Option =>
  new Option('--list <path>', 'the feature list, if it is not the one found by name or config');
export const format = (...more: string[]): Option =>
  new Option('--format <format>', 'how to print the result').choices(['text', 'json', ...more]).default('text');
export const flag = (flags: string, description: string): Option => new Option(flags, description);
export const reason = (description: string): Option => flag('--reason <text>', description).makeOptionMandatory();

/** The commands under one heading of --help. Each command's code loads only when it is called. */
export interface CommandGroup {
  title: string;
  commands: [usage: string, summary: string, options: Option[], load: () => Promise<Run>][];
}
