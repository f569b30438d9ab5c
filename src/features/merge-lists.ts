// Merges two versions of a list feature by feature. It knows features by the same pairing as the judge.
import { isDeepStrictEqual } from 'node:util';
import { groupBy, isDefined } from '../support/collections.ts';
import { contentOf } from '../support/content.ts';
import { parseVersions, valueFinder, type Written } from '../support/json-layout.ts';
import { mergeJson, type Settled } from '../support/json-merge.ts';
import { type Conflict, changedTwoWays, type MergedFile, tagged } from '../support/merged-file.ts';
import { clip } from '../support/text.ts';
import { mapVersions, SIDES, type Side, type Versions } from '../support/three-way.ts';
import { dependencyFinder } from './dependencies.ts';
import { diffFeatures } from './diff.ts';
import { describeFeature, type Feature, keyOf, titleOf } from './feature.ts';
import { origins, pairMerge } from './merge.ts';
import { mergeFeature, type WrittenFeature } from './merge-feature.ts';
import { sortedKey } from './pair.ts';
import { newProblems } from './problems.ts';
import { type FeatureList, readList } from './read.ts';
import type { Statuses } from './states.ts';

/** One feature in each version that has it. */
type Lineage = Partial<Versions<WrittenFeature>>;

function lineagesOf(lists: Versions<FeatureList>, roots: Versions<Written>): Lineage[] {
  const finders = mapVersions(roots, valueFinder);
  const written = (feature: Feature, version: keyof Lineage): WrittenFeature => ({
    feature,
    written: finders[version](feature.at),
  });
  const inherited = new Map<Feature | undefined, Lineage>(
    lists.base.features.map((one) => [one, { base: written(one, 'base') }]),
  );
  const nameOf = (feature: Feature): string =>
    feature.localId === undefined ? sortedKey(feature.texts) : `${feature.tag}\0${keyOf(feature.localId)}`;
  const added: Lineage[] = [];
  for (const side of SIDES) {
    const bases = origins(lists.base.features, lists[side].features);
    const twins = groupBy(added.toReversed(), ({ ours }) => ours && nameOf(ours.feature));
    for (const feature of lists[side].features) {
      const lineage = inherited.get(bases.get(feature)) ?? twins.get(nameOf(feature))?.pop();
      if (lineage) lineage[side] = written(feature, side);
      else added.push({ [side]: written(feature, side) });
    }
  }
  return [...inherited.values(), ...added];
}

const onBothSides = (text: string | undefined): Settled['text'] => ({ ours: text, theirs: text });

/** The merged entry, which is undefined if it is removed, or a conflict. */
function outcomeOf(
  { base, ours, theirs }: Lineage,
  settled: ReadonlyMap<Written, Settled>,
): Settled['text'] | Conflict {
  if (ours && theirs) {
    if (ours.written.text === theirs.written.text) return onBothSides(ours.written.text);
    if (base || sortedKey(ours.feature.texts) === sortedKey(theirs.feature.texts))
      return mergeFeature(base, { ours, theirs }, settled);
    const titles = [ours, theirs].map(({ feature }) => `"${clip(titleOf(feature), 60)}"`);
    return {
      message: `Both sides added a feature with the ID ${clip(ours.feature.label, 80)}: ${titles.join(' and ')}.`,
      fix: 'keep both, and give one of them an unused ID, also in the features that depend on it. The add command picks IDs that never collide.',
    };
  }
  const kept = ours ?? theirs;
  if (!base || !kept) return onBothSides(kept?.written.text);
  if (isDeepStrictEqual(base.feature.entry, kept.feature.entry)) return onBothSides(undefined);
  return {
    message: `${describeFeature(base.feature)} was removed on one side and changed on the other.`,
    fix: 'keep the changed version, unless the removal was meant to cover that work too.',
  };
}

function settle(lineages: readonly Lineage[]): { settled: Map<Written, Settled>; conflicts: Conflict[] } {
  const settled = new Map<Written, Settled>();
  const conflicts: Conflict[] = [];
  const depthOf = (lineage: Lineage): number => Object.values(lineage)[0]?.feature.at.length ?? 0;
  // A subtask lies inside its parent's entry, so it is merged first.
  for (const [index, lineage] of lineages.toSorted((one, other) => depthOf(other) - depthOf(one)).entries()) {
    const outcome = outcomeOf(lineage, settled);
    const isDisputed = 'message' in outcome;
    const whole = (side: Side): string | undefined => lineage[side] && tagged(lineage[side].written.text, side);
    const text = isDisputed ? { ours: whole('ours'), theirs: whole('theirs') } : outcome;
    const isRemovalDisputed = isDisputed && !(lineage.ours && lineage.theirs);
    for (const { written } of Object.values(lineage))
      settled.set(written, { identity: String(index), text, isRemovalDisputed });
    if (isDisputed) conflicts.push(outcome);
  }
  return { settled, conflicts };
}

/** In a list without IDs a dependency is a position, and the other side's new features can move what stands there. */
function shiftedDependencies(side: FeatureList, merged: FeatureList): Feature[] {
  const sources = origins(side.features, merged.features);
  const [findBefore, findAfter] = [dependencyFinder(side.features), dependencyFinder(merged.features)];
  return merged.features.filter((feature) =>
    feature.dependencies.some((id) => {
      const [source, target] = [sources.get(feature), findAfter(feature, id)];
      const meant = source?.dependencies.includes(id) ? findBefore(source, id) : undefined;
      return meant && meant.id === undefined && meant !== (target && sources.get(target));
    }),
  );
}

/** What the judge would hold against a merge that has no conflict in any one place, such as a new dependency cycle. */
function objectionsTo(merged: FeatureList, { base, ours, theirs }: Versions<FeatureList>): Conflict[] {
  const pairing = pairMerge([base.features], [ours.features, theirs.features], merged.features);
  const diff = diffFeatures([...ours.features, ...theirs.features], merged.features, pairing);
  const redefined = diff.changed.filter(({ altered }) => altered.length > 0).map(({ after }) => after);
  const unexpected = new Set([
    ...diff.added,
    ...diff.removed,
    ...redefined,
    ...diff.newlyPassing.map(({ after }) => after),
  ]);
  return [
    ...newProblems([merged], [[ours], [theirs]], diff).map(({ feature, message, fix }) => ({
      message: `${feature ? describeFeature(feature) : 'The list'}: after the merge, ${message}.`,
      fix: `${fix}.`,
    })),
    ...[...unexpected].map((feature) => ({
      message: `${describeFeature(feature)} cannot be followed through both sides' changes.`,
      fix: 'compare it with both sides, and correct it.',
    })),
    ...[...new Set([ours, theirs].flatMap((side) => shiftedDependencies(side, merged)))].map((feature) => ({
      message: `${describeFeature(feature)} depends on a position at which another feature now stands.`,
      fix: 'correct the number. The init command gives features IDs, which do not move.',
    })),
  ];
}

/** Undefined if a version is not a readable list. `texts.base` is empty if both sides added the file. */
export async function mergeLists(
  path: string,
  given: Versions<string>,
  statuses: Statuses,
): Promise<MergedFile | undefined> {
  const read = async (text: string): Promise<FeatureList | undefined> => {
    const list = await readList(path, contentOf(Buffer.from(text)), statuses);
    return 'cause' in list ? undefined : list;
  };
  const texts = { ...given, base: given.base || '{}' };
  const [base, ours, theirs] = (await Promise.all([texts.base, texts.ours, texts.theirs].map(read))).filter(isDefined);
  if (!base || !ours || !theirs) return undefined;
  const lists = { base, ours, theirs };
  const { roots, asFile } = parseVersions(texts);
  const { settled, conflicts } = settle(lineagesOf(lists, roots));
  const around = mergeJson(roots, { settled });
  const text = { ours: asFile(around.text.ours), theirs: asFile(around.text.theirs) };
  const disputes = [...conflicts, ...around.conflicts.map((at) => changedTwoWays(at))];
  if (disputes.length > 0) return { text, conflicts: disputes };
  const merged = await read(text.ours);
  return merged && { text, conflicts: objectionsTo(merged, lists) };
}
