// Tells the end of a milestone from other ways of losing features.
import type { FeatureDiff } from '../../features/diff.ts';
import { countedFeatures, type Feature, identityOf, isPassing } from '../../features/feature.ts';

/** True if the change removes features, and only from lists in which every feature passed. */
function endsMilestone({ before, removed }: FeatureDiff): boolean {
  if (removed.length === 0) return false;
  const lists = new Set(removed.map(({ list }) => list));
  return countedFeatures(before).every((feature) => !lists.has(feature.list) || isPassing(feature));
}

/**
 * True if all that a range removes are finished lists. `removals` are its changes that remove features. Commands run on
 * the tip, so a pass that is made and archived within the range counts only if there was nothing to run for it.
 */
export function onlyArchives(net: FeatureDiff, removals: readonly FeatureDiff[], needsProof: boolean): boolean {
  const passedBefore = new Set(net.before.filter(isPassing).map(identityOf));
  const isSettled = (feature: Feature): boolean =>
    passedBefore.has(identityOf(feature)) || !(needsProof || feature.verify || feature.proof);
  return removals.length > 0 && removals.every((diff) => endsMilestone(diff) && diff.removed.every(isSettled));
}
