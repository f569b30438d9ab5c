import { isAbsolute, posix, relative, sep } from 'node:path';

/** A path as git spells it, from one as a user may write it. */
export function repoPath(path: string): string {
  return posix.normalize(path.replaceAll('\\', '/'));
}

/** The folder with its trailing slash, or '' for the root. */
export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf('/') + 1);
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

export function isGlob(pattern: string): boolean {
  return /[*?[{(!]/.test(pattern);
}

export type PathTest = (path: string) => boolean;

/** A plain path also matches everything below it. The glob library loads only if there is a glob. */
export async function pathMatcher(patterns: readonly string[]): Promise<PathTest> {
  const matchesPlainly: PathTest = (path) =>
    patterns.some((pattern) => path === pattern || path.startsWith(pattern.endsWith('/') ? pattern : `${pattern}/`));
  if (!patterns.some(isGlob)) return matchesPlainly;
  const { default: picomatch } = await import('picomatch');
  const isExcluded = await pathMatcher(patterns.filter((one) => one.startsWith('!')).map((one) => one.slice(1)));
  const matchesGlob = picomatch(
    patterns.filter((pattern) => !pattern.startsWith('!')),
    { dot: true },
  );
  return (path) => (matchesGlob(path) || matchesPlainly(path)) && !isExcluded(path);
}

/** The way from `root` to an absolute path, as git spells it: '' for the root itself, undefined for a path outside. */
export function pathInside(root: string, path: string): string | undefined {
  const way = relative(root, path);
  // On Windows there is no relative way to another drive.
  return way.split(sep)[0] === '..' || isAbsolute(way) ? undefined : way.replaceAll(sep, '/');
}
