import { folderOf, nameOf } from '../support/paths.ts';
import { TASK_MASTER_LIST } from './task-master.ts';

const LIST_FOLDERS = ['', 'docs/', 'harness/', '.harness/', '.claude/', 'ralph/', 'scripts/ralph/'];
export const LIST_NAMES = ['feature_list.json', 'feature-list.json', 'prd.json'];
export const LIST_PLACES = [
  ...LIST_FOLDERS.flatMap((folder) => LIST_NAMES.map((name) => folder + name)),
  TASK_MASTER_LIST,
];

/** Lower is better. Undefined for a path where lists are not looked for. */
export function listRank(path: string): number | undefined {
  if (path === TASK_MASTER_LIST) return 4;
  const name = nameOf(path).toLowerCase();
  const folder = folderOf(path).toLowerCase();
  if (!LIST_NAMES.includes(name) || !LIST_FOLDERS.includes(folder)) return undefined;
  return (name === 'prd.json' ? 2 : 0) + (folder === '' ? 0 : 1);
}

export type Listing = Iterable<readonly [name: string, entry: { kind: 'file' | 'folder' | 'other' }]>;

type FolderReader = (folder: string) => Promise<Listing> | Listing;

/**
 * Every file that could be the list, in any letter case. `entriesIn` lists a folder of a tree, or of the disk.
 * Task Master's file is often left over from an earlier plan, so it is a candidate only where there is no other.
 */
export async function candidateLists(entriesIn: FolderReader): Promise<string[]> {
  const found = await listsUnder(entriesIn, '');
  return found.length > 1 ? found.filter((path) => path !== TASK_MASTER_LIST) : found;
}

async function listsUnder(entriesIn: FolderReader, folder: string): Promise<string[]> {
  const found: string[] = [];
  for (const [name, { kind }] of await entriesIn(folder)) {
    const path = folder + name;
    if (kind === 'file' && listRank(path) !== undefined) found.push(path);
    else if (kind === 'folder' && LIST_PLACES.some((place) => place.startsWith(`${path.toLowerCase()}/`)))
      found.push(...(await listsUnder(entriesIn, `${path}/`)));
  }
  return found;
}

/** More than one means that they are equally good. */
export function bestLists(candidates: readonly string[]): string[] {
  const best = Math.min(...candidates.map((path) => listRank(path) ?? Infinity));
  return candidates.filter((path) => listRank(path) === best);
}

/** A list that goes here is retired, not moved. */
export function isArchived(path: string): boolean {
  return /(?:^|[/._-])(?:archives?|archived|backups?|bak|old)(?:[/._-]|$)/i.test(path);
}
