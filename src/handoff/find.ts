import { unique } from '../support/collections.ts';
import { folderOf, type PathTest, pathMatcher } from '../support/paths.ts';
import { kindByName } from './data-files.ts';

export const DEFAULT_HANDOFF = 'session-handoff.md';

const HANDOFF_NAME = /^(?:[^/]*(?:hand-?off|progress)[^/]*|progress\/.+)\.(?:md|txt|json)$/i;

export function isHandoffName(pathInFolder: string): boolean {
  return HANDOFF_NAME.test(pathInFolder) && kindByName(pathInFolder) !== 'data';
}

/** With `handoff.perBranch`, each branch writes a note of its own in this folder. */
export const NOTES_FOLDER = 'progress/';

export const noteOfBranch = (branch: string): string => `${NOTES_FOLDER}${branch}.md`;
export const branchOfNote = (path: string): string => path.slice(NOTES_FOLDER.length, -'.md'.length);
export const isNoteName = (path: string): boolean =>
  path.startsWith(NOTES_FOLDER) && path.endsWith('.md') && branchOfNote(path).toLowerCase() !== 'readme';

/** The folders in which handoffs are looked for without config. */
export function handoffFolders(lists: readonly string[]): string[] {
  return unique(['', ...lists.map(folderOf)]);
}

export async function handoffMatcher(
  configured: readonly string[] | undefined,
  lists: readonly string[],
): Promise<PathTest> {
  const folders = handoffFolders(lists);
  const isHandoff: PathTest = configured
    ? await pathMatcher(configured)
    : (path) => folders.some((folder) => path.startsWith(folder) && isHandoffName(path.slice(folder.length)));
  return (path) => isHandoff(path) && !lists.includes(path);
}

/** The one to read first and to write to: a handoff before a current-progress file before any log. */
export function mainHandoff(paths: readonly string[]): string | undefined {
  const rank = (path: string): number =>
    (path.endsWith('.json') ? 4 : 0) +
    (/hand-?off/i.test(path) ? 0 : /current/i.test(path) ? 1 : /progress\//i.test(path) ? 3 : 2);
  return paths.toSorted((left, right) => rank(left) - rank(right))[0];
}
