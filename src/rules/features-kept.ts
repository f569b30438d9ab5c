import { fieldOf } from '../features/aspects.ts';
import { describeFeature } from '../features/feature.ts';
import { asMilestone } from './finished-list.ts';
import type { Change, FindingDraft, Rule } from './rule.ts';
import { waiverAdvice } from './waiver-advice.ts';

export const featuresKept: Rule = {
  level: 'error',
  promise: 'No feature is removed',
  harm: { label: 'features removed', weight: 100 },
  namesFeatures: true,
  judges: 'both',
  breaksAtMilestone: true,
  check: (change) => asMilestone(findingsIn(change), change),
};

function findingsIn({ features, hints }: Change): FindingDraft[] {
  const retired = new Map(features.retired.map(({ before, after }) => [before, after]));
  return features.removed.map((feature) => ({
    feature: retired.get(feature) ?? feature,
    at: retired.has(feature) ? fieldOf(feature, 'state') : undefined,
    gone: !retired.has(feature),
    message: `${describeFeature(feature)} was ${retired.has(feature) ? 'retired, which counts as removing it' : 'removed from the list'}.`,
    fix: `restore it. The list as it was:\n${hints.showEarlier(feature.list)}\n${waiverAdvice(hints, feature)}`,
  }));
}
