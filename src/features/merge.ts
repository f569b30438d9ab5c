// Pairs a merge's features with what a three-way merge of its sides would hold.
import { groupBy, isDefined, unique } from '../support/collections.ts';
import { stringsIn } from '../support/json.ts';
import { threeWay } from '../support/three-way.ts';
import { type Feature, isPassing, keyOf } from './feature.ts';
import { type Pairing, pairFeatures, sortedKey } from './pair.ts';

type Version = readonly Feature[];

export function pairMerge(bases: readonly Version[], sides: readonly Version[], result: Version): Pairing {
  // For each side, and each base: where a feature of the side comes from.
  const ancestry = sides.map((side) => bases.map((base) => origins(base, side)));
  const ancestorsOf = (feature: Feature, side: number): Feature[] =>
    (ancestry[side] ?? []).map((found) => found.get(feature)).filter(isDefined);
  const contested = contestedIds(
    sides.map((side, index) => side.filter((one) => ancestorsOf(one, index).length === 0)),
  );
  const sources = sides.map((side) => origins(side, result, (feature) => contested.has(feature)));
  const newLabels = sources.map(
    (found) => new Map([...found].filter(([to, from]) => to.key !== from.key).map(([to, from]) => [from.key, to.key])),
  );

  const pairing: Pairing = { pairs: [], added: [], removed: [] };
  for (const after of result) {
    if (sources.every((found) => found.get(after) === after)) continue;
    const versions = sources.flatMap((found, side) => {
      const feature = found.get(after);
      return feature
        ? [{ feature: follow(feature, after, newLabels[side]), ancestors: ancestorsOf(feature, side) }]
        : [];
    });
    if (versions.length === 0) {
      pairing.added.push(after);
    } else {
      const ancestors = unique(versions.flatMap((version) => version.ancestors));
      const before = expected(
        ancestors,
        versions.map((version) => version.feature),
        after,
      );
      pairing.pairs.push({ before, after });
    }
  }

  const survivors = ancestry.map((perBase) => new Set(perBase.flatMap((found) => [...found.values()])));
  const lost = sides.flatMap((side, index) => {
    const kept = new Set(sources[index]?.values());
    return side.filter(
      (feature) =>
        !kept.has(feature) &&
        // One that another side deleted is rightly gone.
        ancestorsOf(feature, index).every((ancestor) => survivors.every((alive) => alive.has(ancestor))),
    );
  });
  const distinct = groupBy(lost, (feature) => `${feature.id?.toLowerCase()}\0${sortedKey(feature.texts)}`);
  pairing.removed = [...distinct.values()].map(([feature]) => feature);
  return pairing;
}

/** For each feature of `later`, its version in `earlier`. */
export function origins(
  earlier: Version,
  later: Version,
  renamable?: (feature: Feature) => boolean,
): Map<Feature, Feature> {
  const found = new Map(later.filter((one, index) => one === earlier[index]).map((one) => [one, one]));
  for (const { before, after } of pairFeatures(earlier, later, renamable).pairs) found.set(after, before);
  return found;
}

/** Features that were added under one ID on several sides, and are not the same feature. */
function contestedIds(addedBySide: readonly Feature[][]): Set<Feature> {
  const identified = addedBySide.flat().filter((feature) => feature.id !== undefined);
  const claims = [...groupBy(identified, (feature) => `${feature.list}\0${feature.key}`).values()];
  return new Set(claims.filter((rivals) => unique(rivals.map((rival) => sortedKey(rival.texts))).length > 1).flat());
}

/** A side's dependencies follow that side's features to their new IDs. */
function follow(feature: Feature, merged: Feature, newLabels: Map<string, string> | undefined): Feature {
  const wanted = merged.dependencies.map(keyOf);
  const dependencies = feature.dependencies.map((id) => {
    const followed = newLabels?.get(keyOf(id));
    return followed !== undefined && wanted.includes(followed) ? followed : id;
  });
  return { ...feature, dependencies };
}

/**
 * The side that a merge has followed in dropping another side's pass, if it had a reason: that side changed what the
 * feature asks for, or blocked or retired it. The driver leaves that as a conflict, so either choice is allowed.
 */
function objectionToPass(ancestors: Feature[], versions: Feature[], result: Feature): Feature | undefined {
  if (ancestors.length === 0 || [...ancestors, result].some(isPassing) || !versions.some(isPassing)) return undefined;
  const planOf = ({ texts, criteria, dependencies, verify, details, state }: Feature): string =>
    JSON.stringify([
      [texts, criteria, dependencies].map(sortedKey),
      verify,
      details,
      state === 'blocked',
      state === 'retired',
    ]);
  return versions.find(
    (version) => version.state === result.state && ancestors.every((ancestor) => planOf(ancestor) !== planOf(version)),
  );
}

/** Aspect by aspect. In a conflict the result may take either side; a third value is the merge's own change. */
function expected(ancestors: Feature[], versions: Feature[], result: Feature): Feature {
  const [first = result] = versions;
  const pick = (keyOfAspect: (feature: Feature) => unknown): Feature =>
    threeWay(ancestors, versions, keyOfAspect)?.value ??
    versions.find((version) => keyOfAspect(version) === keyOfAspect(result)) ??
    first;
  const mergeSet = (itemsOf: (feature: Feature) => string[]): string[] => {
    const agreed = threeWay(ancestors, versions, (feature) => sortedKey(itemsOf(feature)));
    if (agreed) return itemsOf(agreed.value);
    const inAll = itemsOf(first).filter((item) => versions.every((version) => itemsOf(version).includes(item)));
    const offered = new Set(versions.flatMap(itemsOf));
    const chosen = itemsOf(result).filter((item) => offered.has(item));
    return [...chosen, ...inAll.filter((item) => !chosen.includes(item))];
  };
  const textOf = (feature: Feature): string => sortedKey(feature.texts);
  const worded = pick(textOf);
  // A side that replaced the feature may also replace the progress that the other side made on the old one.
  const replaces = versions.some((version) => textOf(version) !== textOf(worded)) && worded.state === result.state;
  const objection = objectionToPass(ancestors, versions, result);
  const progressed = replaces ? worded : (objection ?? pick(isPassing));
  const staysNew = isPassing(result) && !isPassing(progressed);
  const recordOf = (feature: Feature): string | undefined => JSON.stringify(feature.proof);
  // Where several sides passed it, the merge may take any one of those passes, with the record that it has or lacks.
  const passes = ancestors.some(isPassing) ? [] : versions.filter(isPassing);
  const recorded = passes.find((version) => recordOf(version) === recordOf(result)) ?? pick(recordOf);
  return {
    ...progressed,
    proof: recorded.proof,
    id: pick((feature) => feature.id === undefined).id,
    texts: worded.texts,
    criteria: mergeSet((feature) => feature.criteria),
    details: pick((feature) => feature.details).details,
    untestable: pick((feature) => feature.untestable).untestable,
    verify: pick((feature) => feature.verify).verify,
    dependencies: mergeSet((feature) => feature.dependencies.map(keyOf)),
    state:
      isPassing(progressed) || isPassing(result)
        ? progressed.state
        : (objection ?? pick((feature) => feature.state)).state,
    evidence: staysNew
      ? versions.map((version) => version.evidence)
      : pick((feature) => sortedKey(stringsIn(feature.evidence))).evidence,
  };
}
