// Takes the arguments of `cargo test` apart.

export interface CargoTest {
  /** For cargo itself, up to `--`, without the flag that makes it quiet. */
  own: string[];
  /** For the test binaries, without the flags that make them print dots. */
  harness: string[];
  hidesStatus: boolean;
  showsDots: boolean;
  /** Whether the user selects tests by name. */
  hasFilter: boolean;
  manifest: string | undefined;
}

/** From `cargo help test`, and from the `--help` of a test binary. */
const WITH_VALUE =
  /^(?:-[CFZjp]|--(?:bench|bin|color|config|example|exclude|features|jobs|lockfile-path|logfile|manifest-path|package|profile|shuffle-seed|skip|target|target-dir|test|test-threads|format))$/;
/** With these, cargo runs no tests, or prints its results for a program to read. */
const LEFT_UNTOUCHED =
  /(?:^| )(?:-h|--help|--no-run|--list|--message-format[= ]json\S*|--format[= ](?:json|junit))(?= |$)/;
const QUIET = /^(?:-q|--quiet)$/;

/** Undefined for any other command of cargo, and for one that is to be left alone. */
export function parseCargoTest(args: readonly string[]): CargoTest | undefined {
  const dashes = args.includes('--') ? args.indexOf('--') : args.length;
  const [own, harness] = [args.slice(0, dashes), args.slice(dashes + 1)];
  const [command, ...filters] = [...operandsOf(own), ...operandsOf(harness)];
  if ((command !== 'test' && command !== 't') || LEFT_UNTOUCHED.test(args.join(' '))) return undefined;
  const isTerse = (word: string, index: number): boolean =>
    QUIET.test(word) ||
    word === '--format=terse' ||
    [index - 1, index].some((at) => harness[at] === '--format' && harness[at + 1] === 'terse');
  const hidesStatus = own.some((word) => QUIET.test(word));
  return {
    own: own.filter((word) => !QUIET.test(word)),
    harness: harness.filter((word, index) => !isTerse(word, index)),
    hidesStatus,
    showsDots: hidesStatus || harness.some(isTerse),
    hasFilter: filters.length > 0,
    manifest: own.flatMap((word, index) =>
      own[index - 1] === '--manifest-path' ? word : (/^--manifest-path=(.*)/.exec(word)?.[1] ?? []),
    )[0],
  };
}

function operandsOf(words: readonly string[]): string[] {
  return words.filter((word, index) => !/^[-+]/.test(word) && !WITH_VALUE.test(words[index - 1] ?? ''));
}
