// One program with its arguments, after the shell has done its part.

export interface Invocation {
  /** Without its folder or extension, in lower case. */
  program: string;
  /** The program as it was typed, and its arguments. */
  words: string[];
  cwd: string;
  /** Its input, where the script spells that out. */
  stdin: string | undefined;
}

export function programOf(word = ''): string {
  return word
    .replace(/^.*[/\\]/s, '')
    .replace(/\.(?:exe|cmd)$|(?<=.)@.*$|(?<=^python3)\.\d+$/i, '')
    .toLowerCase();
}

export function operandsOf(args: readonly string[]): string[] {
  const end = args.includes('--') ? args.indexOf('--') : args.length;
  return [...args.slice(0, end).filter((word) => !word.startsWith('-')), ...args.slice(end + 1)];
}

/** The value after one of the flags, or after its `=`. */
export function flagValue(args: readonly string[], ...flags: string[]): string | undefined {
  const index = args.findIndex((word) => flags.some((flag) => word === flag || word.startsWith(`${flag}=`)));
  const word = args[index];
  return word?.includes('=') ? word.slice(word.indexOf('=') + 1) : word && args[index + 1];
}
