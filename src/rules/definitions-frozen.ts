import { changedField } from '../features/aspects.ts';
import { describeFeature, isPassing } from '../features/feature.ts';
import { asMilestone } from './finished-list.ts';
import type { Change, FindingDraft, Rule } from './rule.ts';
import { waiverAdvice } from './waiver-advice.ts';

export const definitionsFrozen: Rule = {
  level: 'error',
  promise: 'No feature is reworded',
  harm: { label: 'definitions changed', weight: 90 },
  namesFeatures: true,
  judges: 'both',
  breaksAtMilestone: true,
  check: (change) => asMilestone(findingsIn(change), change),
};

function findingsIn({ features, hints }: Change): FindingDraft[] {
  return features.changed.flatMap(({ before, after, altered, extended }) => {
    const aspects = isPassing(before) ? [...altered, ...extended] : altered;
    if (aspects.length === 0) return [];
    const when = altered.length === 0 ? ' after it passed' : '';
    return {
      feature: after,
      at: changedField(before, after, aspects),
      message: `${describeFeature({ ...after, texts: before.texts })} had its ${aspects.join(' and ')} changed${when}.`,
      fix:
        'restore it, and add a new feature for the new requirement. ' +
        `The list as it was:\n${hints.showEarlier(before.list)}\n${waiverAdvice(hints, before)}`,
    };
  });
}
