// Tests as they are written in one version of a file.

import { plainChanges } from '../gate/history/changed-paths.ts';
import type { TreeChange } from '../git/diff.ts';
import type { Repository } from '../git/repository.ts';
import { groupBy, Recent } from '../support/collections.ts';
import type { PathTest } from '../support/paths.ts';
import { nameOf } from '../support/paths.ts';
import { decode, squeeze } from '../support/text.ts';
import type { TestResult } from './reports/report.ts';
import { mayHoldTests } from './roles.ts';
import { levelsOf, titleOfTest } from './test-names.ts';
import { finderIn } from './test-source/finder.ts';
import { testsWrittenIn } from './test-source/index.ts';
import type { WrittenTest } from './test-source/written-test.ts';

/** A larger file is generated, and is treated like one in an unknown language. */
const LARGEST_PARSED_FILE = 4 * 1024 * 1024;

/** Gives the fingerprint of the test with this title, or undefined if the file has no such test. */
export type Fingerprints = (title: string) => string | undefined;

type TestFinder = (title: string) => WrittenTest | undefined;

const parsed = new Recent<Promise<TestFinder | undefined>>(64);

/** `oid` is undefined for a file that is not there. The result is undefined for a file that cannot be read. */
async function finderFor(repo: Repository, path: string, oid: string | undefined): Promise<TestFinder | undefined> {
  if (oid === undefined) return () => undefined;
  return parsed.get(`${oid} ${path}`, async () => {
    const { bytes } = await repo.objects.read(oid, LARGEST_PARSED_FILE);
    const written = bytes && (await testsWrittenIn(path, decode(bytes)));
    if (!written) return undefined;
    // A record joins the titles, after which a ">" inside one looks like another level. So both sides are cut alike.
    const find = finderIn(written.map((test) => ({ ...test, titles: levelsOf(squeeze(test.titles.join(' > '))) })));
    return (title) => find(levelsOf(title));
  });
}

export async function fingerprintsIn(
  repo: Repository,
  path: string,
  oid: string | undefined,
): Promise<Fingerprints | undefined> {
  const find = await finderFor(repo, path, oid);
  return find && ((title) => find(title)?.fingerprint);
}

/** Those of the tests that check nothing. They can only fail, or fail to load, through something around them. */
export async function emptyAmong(
  repo: Repository,
  tree: string,
  tests: readonly TestResult[],
): Promise<Set<TestResult>> {
  const empty = new Set<TestResult>();
  for (const [path, inFile] of groupBy(tests, (test) => test.file)) {
    const find = path === undefined ? undefined : await finderFor(repo, path, await repo.trees.oidOf(tree, path));
    for (const test of inFile) if (find?.(titleOfTest(test))?.isEmpty) empty.add(test);
  }
  return empty;
}

/** Where the tests of a file cannot be read, a runner may still name the file's class or module. */
export function mentionsFile(title: string, path: string): boolean {
  const stem = nameOf(path).replace(/\..*/, '');
  return stem !== '' && title.split(/[\s.:/\\]+/).includes(stem);
}

/** Those of the tests that these changes added or edited. */
export async function testsChangedBy(
  repo: Repository,
  changes: readonly TreeChange[],
  tests: readonly TestResult[],
  isInTree: PathTest,
): Promise<TestResult[]> {
  // A test that was compiled before it ran has no file of the tree, so any changed file may be its source.
  const byFile = groupBy(tests, ({ file }) => (file !== undefined && isInTree(file) ? file : undefined));
  const changed = new Set<TestResult>();
  for (const { path, before, after } of withMovesFollowed(changes)) {
    const [own, homeless] = [byFile.get(path) ?? [], (mayHoldTests(path) && byFile.get(undefined)) || []];
    if (!after || own.length + homeless.length === 0) continue;
    const [earlier, later] = [await fingerprintsIn(repo, path, before), await fingerprintsIn(repo, path, after)];
    const found = later
      ? [
          ...own.filter((test) => later(titleOfTest(test)) !== earlier?.(titleOfTest(test)) || !before),
          ...homeless.filter(
            (test) => later(titleOfTest(test)) && later(titleOfTest(test)) !== earlier?.(titleOfTest(test)),
          ),
        ]
      : [...own, ...homeless.filter((test) => mentionsFile(titleOfTest(test), path))];
    for (const test of found) changed.add(test);
  }
  return tests.filter((test) => changed.has(test));
}

/** A file that only moved adds no test, so it is compared with the file that it was. */
function withMovesFollowed(changes: readonly TreeChange[]): Pick<TreeChange, 'path' | 'before' | 'after'>[] {
  return plainChanges(changes.filter(({ isFile }) => isFile)).map(({ path, before, after, move }) => ({
    path,
    before: before[0] ?? move?.before[0],
    after,
  }));
}
