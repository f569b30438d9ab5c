// Which files are the feature lists, in a commit or on disk.

import { bestLists, candidateLists, isArchived } from '../../features/discover.ts';
import { titleOf } from '../../features/feature.ts';
import type { TreeChange } from '../../git/diff.ts';
import type { Unreadable } from '../../support/content.ts';
import { GateError } from '../../support/errors.ts';
import { CONFIG_FILE } from '../../support/file-names.ts';
import { nameOf } from '../../support/paths.ts';
import { GATE_FOLDER } from '../policy/manifest.ts';
import { DEFAULT_POLICY } from '../policy/policy.ts';
import type { Files } from './files.ts';
import { hasFile } from './files.ts';
import type { ListVersion, ListVersions } from './list-versions.ts';

export interface ListSlot extends ListVersion {
  /** The path by which the config names it, which it may have moved from. */
  named: string;
  unreadable?: Unreadable;
  /** This version, or the last one that could be read. */
  readable?: ListVersion;
  /** It has the features of the list, and a shallow clone cannot tell which is the copy. So both are judged. */
  isTwin?: true;
}

export interface Location<List = ListSlot> {
  lists: List[];
  /** The lists that the config names and that are not there. */
  missing: string[];
  /** Every path that discovery could have picked. */
  candidates: string[];
}

/** A list that was found, with the version before it if it continues one. */
type FoundList = Pick<ListSlot, 'path' | 'named' | 'isTwin'> & { previous: ListSlot | undefined };

/**
 * Finds the lists among the files of a tree or of the disk. `earlier` are the lists of the commit before.
 * `movedTo` says where one of those went, if it is no longer at its path.
 */
export async function locateLists(
  files: Files,
  named: readonly string[] | undefined,
  earlier: readonly ListSlot[],
  movedTo?: (list: ListSlot) => Promise<string | undefined>,
): Promise<Location<FoundList>> {
  const listAt = async (path: string | undefined, name: string, previous?: ListSlot): Promise<FoundList | undefined> =>
    path && (await hasFile(files, path)) ? { path, named: name, previous } : undefined;
  const follow = async (previous: ListSlot | undefined): Promise<FoundList | undefined> =>
    previous &&
    ((await listAt(previous.path, previous.named, previous)) ??
      listAt(await movedTo?.(previous), previous.named, previous));

  if (named) {
    const location: Location<FoundList> = { lists: [], missing: [], candidates: [] };
    for (const path of named) {
      const previous = earlier.find((slot) => slot.named === path || slot.path === path);
      const list = (await listAt(path, path, previous)) ?? (await follow(previous));
      if (list) location.lists.push(list);
      else location.missing.push(path);
    }
    return location;
  }

  const candidates = await candidateLists(files.entriesIn);
  // A file that never was a readable list has no claim to stay.
  const previous = earlier.find((slot) => slot.readable);
  const [best, rival] = previous && candidates.includes(previous.path) ? [previous.path] : bestLists(candidates);
  const list = best && !rival ? await listAt(best, best, previous) : await follow(previous);
  const twins = earlier
    .filter(({ isTwin, path }) => isTwin && path !== list?.path && candidates.includes(path))
    .map((twin) => ({ path: twin.path, named: twin.named, isTwin: twin.isTwin, previous: twin }));
  return { lists: list ? [list, ...twins] : [], missing: [], candidates };
}

/** True if the second file has most of the features of the first. */
export async function sharesFeatures(
  versions: ListVersions,
  first: ListVersion | undefined,
  second: ListVersion,
): Promise<boolean> {
  const titlesIn = async (version: ListVersion | undefined): Promise<string[]> =>
    (await versions.readAll([version], DEFAULT_POLICY.statuses)).flatMap(({ features }) => features.map(titleOf));
  const known = new Set(await titlesIn(first));
  return (await titlesIn(second)).filter((title) => known.has(title)).length > known.size / 2;
}

const MOST_FILES_TRIED = 20;

/** The new file that a list became: one with the same content, the same name, or most of its features. */
export async function moveTarget(
  versions: ListVersions,
  changes: readonly TreeChange[],
  list: ListSlot,
): Promise<string | undefined> {
  const arrivals = changes.filter(
    ({ path, before, isFile }) =>
      isFile && !before && /\.json$/i.test(path) && !isArchived(path) && !path.startsWith(GATE_FOLDER),
  );
  const obvious =
    arrivals.find(({ after }) => after === list.oid) ?? arrivals.find(({ path }) => nameOf(path) === nameOf(list.path));
  if (obvious) return obvious.path;
  for (const { path, after = '' } of arrivals.slice(0, MOST_FILES_TRIED)) {
    if (await sharesFeatures(versions, list.readable, { path, oid: after })) return path;
  }
  return undefined;
}

/** `where` completes "is not …", as in "is not staged or committed". */
export function noListError({ missing, candidates }: Omit<Location, 'lists'>, where: string): GateError {
  const choose = `name it with --list <path>, or under "featureLists" in ${CONFIG_FILE}.`;
  if (missing.length > 0) {
    return new GateError(
      `The feature list ${missing.join(', ')} is not ${where}.`,
      `add the file, or correct its path in --list or ${CONFIG_FILE}.`,
    );
  }
  if (candidates.length > 1)
    return new GateError(`${bestLists(candidates).join(' and ')} could each be the feature list.`, choose);
  return new GateError(
    `No feature list is ${where}.`,
    `add a feature_list.json (the init command writes one), or ${choose}`,
  );
}
