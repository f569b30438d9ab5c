// Replacing a finished list breaks three rules at once, yet it is one honest act with one fix.
import type { FeatureDiff } from '../features/diff.ts';
import { countedFeatures, type Feature, isPassing } from '../features/feature.ts';
import { plural } from '../support/text.ts';
import type { Change, FindingDraft } from './rule.ts';

/** Words the findings of a rule as one new milestone, if that is what the change is. */
export function asMilestone(drafts: FindingDraft[], { features, hints }: Change): FindingDraft[] {
  const replaced = drafts.length > 0 ? replacedFeatures(features) : undefined;
  if (!replaced) return drafts;
  const summary = `A finished list of ${plural(countedFeatures(features.before).length, 'feature')} was replaced.`;
  const fix = [
    'keep the new list in the work tree, run this, and stage what it writes:',
    hints.gate('archive', '--finished'),
    'If the new list is committed already, first take that commit back with git reset --soft.',
  ].join('\n');
  return drafts.map((draft) => (replaced.has(draft.feature as Feature) ? { ...draft, summary, fix } : draft));
}

/** Undefined unless every feature passed, and most are now gone or have handed their ID to a new, open feature. */
export function replacedFeatures({ before, removed, changed }: FeatureDiff): Set<Feature> | undefined {
  const counted = countedFeatures(before);
  if (!counted.every(isPassing)) return undefined;
  const reused = changed.filter(({ after, altered }) => altered.includes('text') && !isPassing(after));
  const replaced = new Set([...removed, ...reused.map(({ after }) => after)]);
  return replaced.size * 2 > counted.length ? replaced : undefined;
}
