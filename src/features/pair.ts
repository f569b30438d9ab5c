// Decides which feature of one version is which feature of another.
import { groupBy } from '../support/collections.ts';
import { stringsIn } from '../support/json.ts';
import { type Feature, keyOf } from './feature.ts';

export interface Pair {
  before: Feature;
  after: Feature;
}

export interface Pairing {
  /** Without the features that are the same object in both versions. */
  pairs: Pair[];
  added: Feature[];
  removed: Feature[];
}

/** Undefined: this likeness says nothing about the feature. */
type Likeness = (feature: Feature) => string | undefined;

export const sortedKey = (items: readonly string[]): string => items.toSorted().join('\n');

const text: Likeness = (feature) => sortedKey(feature.texts) || undefined;
const criteria: Likeness = (feature) => sortedKey(feature.criteria) || undefined;
const definition: Likeness = (feature) => `${text(feature)}\0${criteria(feature)}`;
const everything: Likeness = (feature) =>
  [definition(feature), feature.verify, feature.state, sortedKey(stringsIn(feature.evidence))].join('\0');
const definitionAndState: Likeness = (feature) => `${definition(feature)}\0${feature.state}`;
const localId: Likeness = (feature) =>
  feature.localId && (feature.localId === feature.id ? feature.key : keyOf(feature.localId));
// Not the label, which gains the name of its tag when another tag starts to use the same IDs.
const id: Likeness = (feature) => feature.localId && `${localId(feature)}\0${feature.tag}`;
const both =
  (first: Likeness, second: Likeness): Likeness =>
  (feature) => {
    const key = first(feature);
    return key === undefined ? undefined : `${key}\0${second(feature)}`;
  };
const list: Likeness = (feature) => feature.list;
const place: Likeness = (feature) => `${feature.list}\0${feature.at.join('\0')}`;

const BY_ID = [both(id, both(list, everything)), both(id, text), both(localId, text), both(id, list), id];
const BY_CONTENT = [everything, definitionAndState, definition, text, criteria];
const BY_ORDER = [place, list];

/** `renamable` features may come back under another ID, if their text is the same. */
export function pairFeatures(
  before: readonly Feature[],
  after: readonly Feature[],
  renamable?: (feature: Feature) => boolean,
): Pairing {
  const pairing: Pairing = {
    pairs: [],
    removed: before.filter((feature, index) => feature !== after[index]),
    added: after.filter((feature, index) => feature !== before[index]),
  };
  const hasNoId = (feature: Feature): boolean => feature.id === undefined;
  if (renamable) match(pairing, [both(id, text), definition, text], renamable);
  match(pairing, BY_ID, (feature) => !renamable?.(feature));
  match(pairing, BY_CONTENT, hasNoId);
  if (pairing.removed.length > 0 && pairing.added.length > 0) {
    // Two kinds of change of ID keep the feature: losing it, which a rule reports, and leaving a shared one.
    const sharing = groupBy(before, both(id, list));
    match(pairing, [definition, text], () => true, hasNoId);
    match(pairing, [definition, text], (feature) => (sharing.get(both(id, list)(feature))?.length ?? 0) > 1);
  }
  match(pairing, BY_ORDER, hasNoId);
  return pairing;
}

function match(
  pairing: Pairing,
  likenesses: readonly Likeness[],
  earlier: (feature: Feature) => boolean,
  later: (feature: Feature) => boolean = () => true,
): void {
  for (const likeness of likenesses) {
    const candidates = pairing.removed.filter(earlier);
    if (candidates.length === 0 || pairing.added.length === 0) return;
    const waiting = groupBy(candidates.reverse(), likeness);
    waiting.delete(undefined);
    const matched = new Set<Feature>();
    pairing.added = pairing.added.filter((after) => {
      const before = later(after) ? waiting.get(likeness(after))?.pop() : undefined;
      if (!before) return true;
      pairing.pairs.push({ before, after });
      matched.add(before);
      return false;
    });
    pairing.removed = pairing.removed.filter((feature) => !matched.has(feature));
  }
}
