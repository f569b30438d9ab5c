// Finds the JUnit files that a command wrote.
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { extname, join } from 'node:path';
import { isGlob, pathMatcher, repoPath } from '../../support/paths.ts';
import { decode } from '../../support/text.ts';
import { readJunit } from './junit.ts';
import type { TestReport } from './report.ts';

const NOT_SEARCHED = ['.git', 'node_modules'];

/** Notes the files as they are now. The result reads those that have been written since. */
export async function watchJunit(root: string, globs: readonly string[]): Promise<() => Promise<TestReport[]>> {
  const patterns = globs.map(repoPath);
  const matches = await pathMatcher(patterns);
  const starts = patterns.filter((pattern) => !pattern.startsWith('!')).map(fixedPart);
  const stamps = (): Map<string, string> =>
    new Map(
      starts
        .flatMap((start) => filesBelow(root, start))
        // A folder of reports also holds logs and attachments.
        .filter(
          (path) => matches(path) && (/\.xml$/i.test(path) || patterns.some((pattern) => isNamedBy(pattern, path))),
        )
        .map((path) => [path, stampOf(join(root, path))]),
    );
  const before = stamps();
  return () => {
    const written = [...stamps()].filter(([path, stamp]) => before.get(path) !== stamp).map(([path]) => path);
    return Promise.all(written.sort().map((path) => readJunit(decode(readFileSync(join(root, path))), root, path)));
  };
}

function isNamedBy(pattern: string, path: string): boolean {
  return pattern === path || (extname(path) !== '' && pattern.endsWith(extname(path)));
}

function fixedPart(pattern: string): string {
  const parts = pattern.split('/').filter(Boolean);
  const first = parts.findIndex(isGlob);
  return (first < 0 ? parts : parts.slice(0, first)).join('/');
}

function filesBelow(root: string, path: string): string[] {
  if (!existsSync(join(root, path))) return [];
  if (!statSync(join(root, path)).isDirectory()) return [path];
  return readdirSync(join(root, path), { withFileTypes: true }).flatMap((entry) => {
    const child = path === '' ? entry.name : `${path}/${entry.name}`;
    if (entry.isFile()) return child;
    return entry.isDirectory() && !NOT_SEARCHED.includes(entry.name) ? filesBelow(root, child) : [];
  });
}

function stampOf(path: string): string {
  const { mtimeNs, size, ino } = statSync(path, { bigint: true });
  return `${mtimeNs} ${size} ${ino}`;
}

/**
 * Whether most of a JUnit file's tests were reported by their runner too. The runner's own word is the better one:
 * JUnit shows a test that is expected to fail as passing.
 */
export function repeatsOthers(junit: TestReport, others: readonly TestReport[]): boolean {
  const spellings = new Set(
    others
      .flatMap((report) => report.tests)
      .flatMap(({ titles }) => [titles.at(-1), ...[' > ', ' › ', ' ', '/', '::'].map((glue) => titles.join(glue))]),
  );
  return 2 * junit.tests.filter(({ titles }) => spellings.has(titles.at(-1))).length > junit.tests.length;
}
