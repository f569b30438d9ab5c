import { ANY_TEXT, type WrittenTest } from './written-test.ts';

/** A tree of titles that starts at each test's own title and goes outwards through its suites. */
interface Branch {
  /** The fixed parts of this branch's title, between its wildcards. */
  parts: string[];
  /** The test whose outermost title this is. */
  test?: WrittenTest;
  /** Every test at or under this branch. */
  tests: WrittenTest[];
  next: Map<string, Branch>;
  /** The next branches that have wildcards, by a piece of their fixed text. This spares trying each on every title. */
  patterns: Map<string, Branch[]>;
}

const PIECE = 4;
const branchFor = (title: string): Branch => ({
  parts: title.split(ANY_TEXT),
  tests: [],
  next: new Map(),
  patterns: new Map(),
});
// Runners trim titles, and XML reports turn their line breaks into spaces.
const tidy = (title: string): string => title.replace(/\s+/g, ' ').trim();

/** Every run of `PIECE` characters in a text. */
const piecesOf = (text: string): string[] =>
  Array.from({ length: Math.max(0, text.length - PIECE + 1) }, (_, at) => text.slice(at, at + PIECE));

function grow(branch: Branch, title: string): Branch {
  const known = branch.next.get(title);
  if (known) return known;
  const next = branchFor(title);
  branch.next.set(title, next);
  if (next.parts.length > 1) {
    const crowd = (piece: string): number => branch.patterns.get(piece)?.length ?? 0;
    const rarest = next.parts.flatMap((part) => piecesOf(part.trim())).sort((a, b) => crowd(a) - crowd(b))[0] ?? '';
    if (!branch.patterns.get(rarest)?.push(next)) branch.patterns.set(rarest, [next]);
  }
  return next;
}

function fits(parts: readonly string[], title: string): boolean {
  const [first = '', last = ''] = [parts[0]?.trimEnd(), parts.at(-1)?.trimStart()];
  if (!title.startsWith(first) || !title.endsWith(last)) return false;
  let at = first.length;
  for (const part of parts.slice(1, -1).map((text) => text.trim())) {
    at = title.indexOf(part, at);
    if (at < 0) return false;
    at += part.length;
  }
  return at <= title.length - last.length;
}

function branchesFor(branch: Branch, title: string): Branch[] {
  const exact = branch.next.get(title);
  const pieces = branch.patterns.size ? [...new Set(['', ...piecesOf(title)])] : [];
  const patterns = pieces
    .flatMap((piece) => branch.patterns.get(piece) ?? [])
    .filter(({ parts }) => fits(parts, title));
  return exact ? [exact, ...patterns] : patterns;
}

/** How much of a test's titles is fixed text. Where several tests fit, the one that leaves least to chance is meant. */
const precision = ({ titles }: WrittenTest): number => titles.join('').replaceAll(ANY_TEXT, '').length;

/** The tests whose titles end the given ones. A runner may put a file, a project or a module in front. */
function testsEnding(root: Branch, titles: readonly string[]): WrittenTest[] {
  const found: WrittenTest[] = [];
  let branches = [root];
  for (const title of titles.toReversed()) {
    branches = branches.flatMap((branch) => branchesFor(branch, title));
    for (const { test } of branches) if (test) found.push(test);
  }
  return found;
}

/** Makes a function that finds the written test which a runner reported under some titles. */
export function finderIn(written: readonly WrittenTest[]): (titles: readonly string[]) => WrittenTest | undefined {
  const root = branchFor('');
  for (const test of written) {
    let branch = root;
    for (const title of test.titles.toReversed()) {
      branch = grow(branch, tidy(title));
      branch.tests.push(test);
    }
    branch.test ??= test;
  }
  return (reported) => {
    const titles = reported.map(tidy);
    const own = titles.at(-1) ?? '';
    // pytest adds `[case]` to a name, and Go adds `#01` to one that it has seen before.
    const bare = own.replace(/^(\p{ID_Continue}+)\[.*\]$|^(.*)#\d\d+$/u, '$1$2');
    const attempts = [titles, [...titles.slice(0, -1), bare]];
    // A subtest or case that is not written out belongs to the test that makes it.
    for (let length = titles.length - 1; length > 0; length--) attempts.push(titles.slice(0, length));
    for (const attempt of attempts) {
      const [best] = testsEnding(root, attempt).sort(
        (a, b) => precision(b) - precision(a) || b.titles.length - a.titles.length,
      );
      if (best) return best;
    }
    // A test that a class inherits, or that a helper declares, is reported under suites that it is not written in.
    const namesakes = (root.next.get(own) ?? root.next.get(bare))?.tests;
    return namesakes?.length === 1 ? namesakes[0] : undefined;
  };
}
