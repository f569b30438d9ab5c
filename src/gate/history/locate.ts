// Which files of a tree are the feature lists.
import { bestLists, candidateLists, isArchived } from '../../features/discover.ts';
import { titleOf } from '../../features/feature.ts';
import type { TreeChange } from '../../git/diff.ts';
import type { Trees } from '../../git/trees.ts';
import type { Unreadable } from '../../support/content.ts';
import { GateError } from '../../support/errors.ts';
import { nameOf } from '../../support/paths.ts';
import { CONFIG_FILE, GATE_FOLDER } from '../policy/manifest.ts';
import { DEFAULT_POLICY } from '../policy/policy.ts';
import type { ListVersion, ListVersions } from './list-versions.ts';

export interface ListSlot extends ListVersion {
  /** The path by which the config names it, which it may have moved from. */
  named: string;
  unreadable?: Unreadable;
  /** This version, or the last one that could be read. */
  readable?: ListVersion;
}

export interface Location {
  lists: ListSlot[];
  /** Named, but not there. */
  missing: string[];
  /** Every path that discovery could have picked. */
  candidates: string[];
}

interface Search {
  trees: Trees;
  versions: ListVersions;
  tree: string;
  changes: readonly TreeChange[];
}

/** A slot that continues an earlier one inherits its last readable version. */
export async function locateLists(
  search: Search,
  named: readonly string[] | undefined,
  earlier: readonly ListSlot[],
): Promise<Location> {
  const slotAt = async (path: string | undefined, name: string, previous?: ListSlot): Promise<ListSlot | undefined> => {
    const oid = path && (await search.trees.oidOf(search.tree, path));
    return path && oid ? { path, oid, named: name, readable: previous?.readable } : undefined;
  };
  const follow = async (previous: ListSlot | undefined): Promise<ListSlot | undefined> =>
    previous &&
    ((await slotAt(previous.path, previous.named, previous)) ??
      slotAt(await moveTarget(search, previous), previous.named, previous));

  if (named) {
    const location: Location = { lists: [], missing: [], candidates: [] };
    for (const path of named) {
      const previous = earlier.find((slot) => slot.named === path || slot.path === path);
      const slot = (await slotAt(path, path, previous)) ?? (await follow(previous));
      if (slot) location.lists.push(slot);
      else location.missing.push(path);
    }
    return location;
  }

  const candidates = await candidateLists((folder) => search.trees.list(search.tree, folder));
  // A file that never was a readable list has no claim to stay.
  const previous = earlier.find((slot) => slot.readable);
  const [best, rival] = previous && candidates.includes(previous.path) ? [previous.path] : bestLists(candidates);
  const slot = best && !rival ? await slotAt(best, best, previous) : await follow(previous);
  return { lists: slot ? [slot] : [], missing: [], candidates };
}

const MOST_FILES_TRIED = 20;

async function moveTarget({ changes, versions }: Search, list: ListSlot): Promise<string | undefined> {
  const arrivals = changes.filter(
    ({ path, before, isFile }) =>
      isFile && !before && /\.json$/i.test(path) && !isArchived(path) && !path.startsWith(GATE_FOLDER),
  );
  const obvious =
    arrivals.find(({ after }) => after === list.oid) ?? arrivals.find(({ path }) => nameOf(path) === nameOf(list.path));
  if (obvious) return obvious.path;
  const titlesIn = async (version: ListVersion | undefined): Promise<string[]> =>
    (await versions.readAll([version], DEFAULT_POLICY.statuses)).flatMap(({ features }) => features.map(titleOf));
  const known = new Set(await titlesIn(list.readable));
  for (const { path, after = '' } of arrivals.slice(0, MOST_FILES_TRIED)) {
    const shared = (await titlesIn({ path, oid: after })).filter((title) => known.has(title));
    if (shared.length > known.size / 2) return path;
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
