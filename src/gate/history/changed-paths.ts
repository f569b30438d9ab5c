// The paths that a commit changes. For a merge: those where it differs from the three-way result.
import type { TreeChange } from '../../git/diff.ts';
import { groupBy, isDefined, unique } from '../../support/collections.ts';
import { nameOf } from '../../support/paths.ts';
import { threeWay } from '../../support/three-way.ts';

export interface ChangedPath {
  path: string;
  /** The versions that it comes from: none if it is new, several where a merge had to combine them. */
  before: string[];
  after: string | undefined;
  isFile: boolean;
  /** The other end, if the file was moved. */
  move?: ChangedPath;
}

export function plainChanges(changes: readonly TreeChange[]): ChangedPath[] {
  return linkMoves(
    changes.map(({ path, before, after, isFile }) => ({ path, before: before ? [before] : [], after, isFile })),
  );
}

/** Takes the diffs from each of a merge's bases, and from each of its sides, to its result. */
export function mergeChanges(bases: readonly TreeChange[][], sides: readonly TreeChange[][]): ChangedPath[] {
  const byPath = [...bases, ...sides].map((diff) => new Map(diff.map((change) => [change.path, change])));
  const touched = new Map(byPath.slice(bases.length).flatMap((changes) => [...changes]));
  const changed = [...touched.values()].flatMap(({ path, after, isFile }): ChangedPath[] => {
    const versions = byPath.map((changes) => (changes.has(path) ? changes.get(path)?.before : after));
    const onSides = versions.slice(bases.length);
    const expected = threeWay(versions.slice(0, bases.length), onSides);
    const before = expected ? [expected.value] : onSides;
    return before.includes(after) ? [] : [{ path, before: unique(before.filter(isDefined)), after, isFile }];
  });
  return linkMoves(changed);
}

/** A new file is taken for a deleted one with the same content, or else with the same name up to its extension. */
function linkMoves(changes: ChangedPath[]): ChangedPath[] {
  const deleted = changes.filter((change) => !change.after);
  if (deleted.length === 0) return changes;
  const stem = (change: ChangedPath): string => nameOf(change.path).replace(/(?<=.)\.\w+$/, '');
  for (const keyOf of [(change: ChangedPath) => change.after ?? change.before[0], stem]) {
    const waiting = groupBy(
      deleted.filter((change) => !change.move),
      keyOf,
    );
    for (const added of changes) {
      const origin = added.before.length === 0 && !added.move ? waiting.get(keyOf(added))?.pop() : undefined;
      if (origin) [added.move, origin.move] = [origin, added];
    }
  }
  return changes;
}
