import { folderOf, nameOf } from '../support/paths.ts';

export const LIST_FOLDERS = ['', 'docs/', 'harness/', '.harness/', '.claude/', 'ralph/', 'scripts/ralph/'];
export const LIST_NAMES = ['feature_list.json', 'feature-list.json', 'prd.json'];

/** Lower is better. Undefined for a path where lists are not looked for. */
export function listRank(path: string): number | undefined {
  const name = nameOf(path).toLowerCase();
  const folder = folderOf(path).toLowerCase();
  if (!LIST_NAMES.includes(name) || !LIST_FOLDERS.includes(folder)) return undefined;
  return (name === 'prd.json' ? 2 : 0) + (folder === '' ? 0 : 1);
}

export type Listing = Iterable<readonly [name: string, entry: { kind: 'file' | 'folder' | 'other' }]>;

/** Every file that could be the list, in any letter case. `entriesIn` lists a folder of a tree, or of the disk. */
export async function candidateLists(
  entriesIn: (folder: string) => Promise<Listing> | Listing,
  folder = '',
): Promise<string[]> {
  const found: string[] = [];
  for (const [name, { kind }] of await entriesIn(folder)) {
    const path = folder + name;
    if (kind === 'file' && listRank(path) !== undefined) found.push(path);
    else if (kind === 'folder' && LIST_FOLDERS.some((place) => place.startsWith(`${path.toLowerCase()}/`)))
      found.push(...(await candidateLists(entriesIn, `${path}/`)));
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
