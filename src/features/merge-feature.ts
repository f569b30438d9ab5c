// Merges the versions of one feature, field by field, unless the sides disagree about the feature itself.
import { isDeepStrictEqual } from 'node:util';
import type { Written } from '../support/json-layout.ts';
import { type MergeRules, mergeJson, type Settled } from '../support/json-merge.ts';
import { type Conflict, changedTwoWays } from '../support/merged-file.ts';
import { SIDES, type Side } from '../support/three-way.ts';
import { diffFeatures } from './diff.ts';
import { describeFeature, type Feature, isPassing } from './feature.ts';
import { STATE_KEYS } from './fields.ts';

export interface WrittenFeature {
  feature: Feature;
  written: Written;
}

const differ = (one: Feature, other: Feature, keys: readonly string[]): boolean =>
  keys.some((key) => !isDeepStrictEqual(one.entry[key], other.entry[key]));
const differInProof = (one: Feature, other: Feature): boolean => differ(one, other, ['evidence', 'proof']);

/** Whether the judge would see another definition. */
function isRedefined(before: Feature, after: Feature): boolean {
  const { changed } = diffFeatures([before], [after], { pairs: [{ before, after }], added: [], removed: [] });
  return changed.some(({ altered, extended }) => altered.length + extended.length > 0);
}

/**
 * Why a pass or a reopening on one side cannot be combined with what the other side did, even where they touch
 * different fields. The merge would otherwise claim something that neither side saw.
 */
function disputeOver(base: Feature, flipped: Feature, other: Feature): Conflict | undefined {
  const name = describeFeature(base);
  if (isPassing(base)) {
    if (!isPassing(other) || !differInProof(base, other)) return undefined;
    return {
      message: `${name} was reopened on one side, and got new evidence on the other.`,
      fix: 'keep the reopened version, and pass it again if it works after the merge.',
    };
  }
  if (isPassing(other) && differInProof(base, other) && differInProof(base, flipped) && differInProof(other, flipped)) {
    return {
      message: `${name} was passed on both sides, so it may have been built twice.`,
      fix: 'keep the version whose code and tests you keep, with its evidence and proof.',
    };
  }
  if (other.state !== base.state && (other.state === 'blocked' || other.state === 'retired')) {
    return {
      message: `${name} was passed on one side and ${other.state} on the other.`,
      fix: `keep the passing version, unless the reason why it was ${other.state} still holds.`,
    };
  }
  if (!isRedefined(base, other) || !isRedefined(flipped, other)) return undefined;
  return {
    message: `${name} was passed on one side, but the other changed what it asks for.`,
    fix: 'keep the version with the new definition, and pass it again once it meets that. If the pass came first, as in a rebase, also record that with the reopen command.',
  };
}

/**
 * The merged entry as JSON text, or why there is none. `base` is undefined if both sides added the feature. `settled`
 * holds its subtasks, if it has any: a conflict in one of them is why the text can differ by side.
 */
export function mergeFeature(
  base: WrittenFeature | undefined,
  sides: Record<Side, WrittenFeature>,
  settled: ReadonlyMap<Written, Settled>,
): Settled['text'] | Conflict {
  const flippers = SIDES.filter((side) => base && isPassing(base.feature) !== isPassing(sides[side].feature));
  for (const side of flippers) {
    const other = sides[side === 'ours' ? 'theirs' : 'ours'];
    const dispute = base && disputeOver(base.feature, sides[side].feature, other.feature);
    if (dispute) return dispute;
  }
  const versions = { base: base?.written, ours: sides.ours.written, theirs: sides.theirs.written };
  const rules: MergeRules = {
    settled,
    // Half of one record and half of another is something that the gate never saw.
    isAtomic: (at) => at.length === 1 && at[0] === 'proof',
    // As for the judge, a pass outranks "in progress".
    winnerAt: (at) => (at.length === 1 && STATE_KEYS.includes(String(at[0])) ? flippers[0] : undefined),
  };
  const { text, conflicts } = mergeJson(versions, rules);
  return conflicts[0] ? changedTwoWays(conflicts[0], describeFeature(sides.ours.feature)) : text;
}
