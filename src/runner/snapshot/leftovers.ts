// The files that commands leave in a snapshot. All are removed before the next run, as a stale one could change its
// verdict, except for build caches whose tool is known to notice every change to its sources.
import { type Dirent, lstatSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { entriesOf, signatureOf } from '../files.ts';
import { isCache } from '../installs.ts';
import { remove } from '../store.ts';

export interface Leftovers {
  /** By path, the signature of all that a later command could read. An empty folder's is `FOLDER`. */
  files: Map<string, string>;
  /** Those of the files that are not reports. */
  built: Set<string>;
  /** The build caches that are kept from run to run. */
  caches: string[];
}

const FOLDER = 'folder';

const REPORT =
  /^(?:coverage(?:\.\w+)?|\.coverage.*|\.nyc_output|\.cache|htmlcov|lcov\.info|(?:test|allure)-results?|(?:playwright|blob)-report|(?:test-|surefire-)?reports|junit.*\.xml|.*\.log)$/;
/**
 * Cargo's intermediate files, in a profile's folder. The finished programs beside them go, so that no command can run
 * one that was built from other source. Cargo links them back without compiling.
 */
const CARGO_PROFILE = { mark: '.cargo-lock', kept: ['.fingerprint', 'build', 'deps', 'incremental'] };
/** What else Cargo leaves even where it finishes no program. */
const CARGO_RECORDS = /[\\/](?:\.cargo-\w*-?lock|\.rustdoc_fingerprint\.json|target[\\/]nextest)$/;
const CARGO_MARKS = ['CACHEDIR.TAG', '.rustc_info.json'];

export function isReport(name: string): boolean {
  return REPORT.test(name);
}

/** A folder with a name as general as .tmp or .cache may hold anything, unless it is in node_modules. */
function isOfNoUse(path: string): boolean {
  const name = basename(path);
  const mayHoldAnything = /^\.(?:te?mp|cache)$/.test(name) && basename(dirname(path)) !== 'node_modules';
  return (isCache(name) && !mayHoldAnything) || CARGO_RECORDS.test(path);
}

/** Looks at `paths` and all below them, except for the `lent` ones. */
export function findLeftovers(paths: readonly string[], lent: ReadonlySet<string>): Leftovers {
  const found: Leftovers = { files: new Map(), built: new Set(), caches: [] };
  const visit = (path: string, kind: Pick<Dirent, 'isDirectory'> | undefined, inReport: boolean): void => {
    const name = basename(path);
    if (!kind || lent.has(path) || isOfNoUse(path)) return;
    if (!kind.isDirectory()) {
      found.files.set(path, signatureOf(path));
      if (!inReport && !isReport(name)) found.built.add(path);
      return;
    }
    const entries = entriesOf(path);
    const has = (mark: string): boolean => entries.some((entry) => entry.name === mark);
    const kept = [...(has(CARGO_PROFILE.mark) ? CARGO_PROFILE.kept : []), ...CARGO_MARKS].filter(has);
    found.caches.push(...kept.map((cache) => join(path, cache)));
    // Tools make these two unasked.
    if (entries.length === 0 && !['node_modules', 'examples'].includes(name)) found.files.set(path, FOLDER);
    for (const entry of entries)
      if (!kept.includes(entry.name)) visit(join(path, entry.name), entry, inReport || isReport(name));
  };
  for (const path of paths) visit(path, lstatSync(path, { throwIfNoEntry: false }), false);
  return found;
}

/** Removes `paths` and all below them, except for the `kept` ones and the folders that lead to those. */
export function removeLeftovers(paths: readonly string[], kept: ReadonlySet<string>): void {
  const onTheWay = foldersAbove(kept);
  const visit = (path: string): void => {
    if (kept.has(path)) return;
    if (!onTheWay.has(path)) remove(path);
    else for (const { name } of entriesOf(path)) visit(join(path, name));
  };
  for (const path of paths) visit(path);
}

function foldersAbove(paths: Iterable<string>): Set<string> {
  const folders = new Set<string>();
  for (const path of paths)
    for (let folder = dirname(path); !folders.has(folder); folder = dirname(folder)) folders.add(folder);
  return folders;
}
