import { isDeepStrictEqual } from 'node:util';
import { groupBy, surplus, unique } from '../support/collections.ts';
import { onlyAppendsSteps } from '../support/shell-steps.ts';
import type { Aspect } from './aspects.ts';
import { cyclicFeatures, dependencyFinder } from './dependencies.ts';
import { countedFeatures, type Feature, isPassing, isRetired, keyOf } from './feature.ts';
import { type Pair, type Pairing, sortedKey } from './pair.ts';
import { keepsDetails } from './task-master.ts';

interface ChangedFeature extends Pair {
  /** Aspects of its definition that lost or altered something. */
  altered: Aspect[];
  /** Aspects that only gained something. */
  extended: Aspect[];
}

export interface FeatureDiff {
  /** The whole lists. */
  before: readonly Feature[];
  after: readonly Feature[];
  /** A feature that comes back from retirement is added, and one that is retired is removed. */
  added: Feature[];
  removed: Feature[];
  changed: ChangedFeature[];
  /** The features that were touched and are retired now. They are not in `changed`, as no definition binds them. */
  retired: Pair[];
  newlyPassing: { before?: Feature; after: Feature }[];
}

/** In a `fresh` list a reused ID is a new feature, unless it is carried over as it was, or was only reopened. */
export function diffFeatures(
  before: readonly Feature[],
  after: readonly Feature[],
  { pairs, added, removed }: Pairing,
  fresh = false,
  isReopened: (pair: Pair) => boolean = () => false,
): FeatureDiff {
  const dependenciesOf = dependencyTracker(pairs, before, after);
  const retired = pairs.filter((pair) => isRetired(pair.after));
  const revived = pairs.filter((pair) => isRetired(pair.before) && !isRetired(pair.after));
  const compared = pairs
    .filter((pair) => !isRetired(pair.before) && !isRetired(pair.after))
    .map((pair) => compare(pair, dependenciesOf(pair)));
  const isReplaced = (pair: ChangedFeature): boolean =>
    fresh && (pair.altered.length > 0 || (isPassing(pair.before) && !isPassing(pair.after) && !isReopened(pair)));
  const replaced = compared.filter(isReplaced);
  const changed = compared.filter((pair) => !isReplaced(pair));
  const arrived = [...added, ...[...replaced, ...revived].map((pair) => pair.after)];
  return {
    before,
    after,
    added: arrived,
    removed: countedFeatures([
      ...withoutCopies(removed, pairs, after),
      ...[...replaced, ...retired].map((pair) => pair.before),
    ]),
    changed,
    retired,
    newlyPassing: [
      ...changed.filter((pair) => isPassing(pair.after) && !isPassing(pair.before)),
      ...arrived.filter(isPassing).map((feature) => ({ after: feature })),
    ],
  };
}

/** Deleting one of two entries that are the same in every field, ID included, repairs the list and loses nothing. */
function withoutCopies(removed: Feature[], pairs: readonly Pair[], after: readonly Feature[]): Feature[] {
  if (removed.length === 0) return removed;
  const kept = groupBy([...after, ...pairs.map((pair) => pair.before)], (feature) => feature.id);
  kept.delete(undefined);
  return removed.filter(({ id, entry }) => !kept.get(id)?.some((other) => isDeepStrictEqual(other.entry, entry)));
}

function compare({ before, after }: Pair, dependencies: [string[], string[]]): ChangedFeature {
  const pair: ChangedFeature = { before, after, altered: [], extended: [] };
  const compareSets = (aspect: Aspect, earlier: readonly string[], later: readonly string[]): void => {
    if (surplus(earlier, later).length > 0) pair.altered.push(aspect);
    else if (later.length > earlier.length) pair.extended.push(aspect);
  };
  if (before.id !== undefined && after.id === undefined) pair.altered.push('ID');
  // Giving text to a feature that had none repairs the list.
  if (before.texts.length > 0 && sortedKey(unique(before.texts)) !== sortedKey(unique(after.texts))) {
    pair.altered.push('text');
  }
  compareSets('criteria', before.criteria, after.criteria);
  if (!keepsDetails(before.details, after.details)) pair.altered.push('details');
  if (before.verify !== after.verify) {
    const isStricter = !before.verify || onlyAppendsSteps(before.verify, after.verify ?? '');
    (isStricter ? pair.extended : pair.altered).push('verify command');
  }
  compareSets('dependencies', ...dependencies);
  // The mark frees a feature from proof, so gaining it is the loss. Dropping it only asks for more.
  if (after.untestable && !before.untestable) pair.altered.push('"untestable" mark');
  return pair;
}

/** A dependency may follow its feature to a new label. It may go if its feature is gone or retired, or to break a cycle. */
function dependencyTracker(
  pairs: readonly Pair[],
  earlierFeatures: readonly Feature[],
  features: readonly Feature[],
): (pair: Pair) => [string[], string[]] {
  const find = dependencyFinder(features);
  let onCycles: Set<string> | undefined;
  const isOnCycle = (key: string): boolean => {
    onCycles ??= new Set(cyclicFeatures(earlierFeatures, dependencyFinder(earlierFeatures)).map((one) => one.key));
    return onCycles.has(key);
  };
  const renamed = new Map(
    pairs.filter(({ before, after }) => before.key !== after.key).map(({ before, after }) => [before.key, after.key]),
  );
  return ({ before, after }) => {
    const later = new Set(after.dependencies.map(keyOf));
    const earlier = before.dependencies.map(keyOf).flatMap((key) => {
      const followed = renamed.get(key);
      if (followed !== undefined && later.has(followed)) return [followed];
      if (later.has(key)) return [key];
      const needed = find(after, followed ?? key);
      return needed && !isRetired(needed) && !(isOnCycle(before.key) && isOnCycle(key)) ? [key] : [];
    });
    return [unique(earlier), [...later]];
  };
}
