/** One source file that the work changed. */
export interface SourceChange {
  path: string;
  /** Undefined if the work added the file, or if all source is to be replaced, as for `--already-built`. */
  before: string | undefined;
  /** Undefined if the work deleted the file. */
  after: string | undefined;
}

/**
 * What every stand-in reads as, in a string or a path. Tests clean up after themselves, so this must be a relative
 * name that matches nothing: an empty string would turn `rm -rf ${folder}/` into `rm -rf /`.
 */
export const STAND_IN_TEXT = 'harness-gate-stand-in';

/**
 * A stand-in is always truthy, so `while (queue.hasNext())` would never end, and no runner can interrupt such a loop.
 * Past this many uses, or this long a chain of properties, a stand-in throws instead.
 */
export const MAX_USES = 2_000_000;
export const MAX_CHAIN = 10_000;

/** The `#!` line of a script with its line break, or nothing. A test may start the file as a program. */
export const shebangOf = (text: string): string => /^\uFEFF?(#!.*)/.exec(text)?.[1]?.concat('\n') ?? '';
