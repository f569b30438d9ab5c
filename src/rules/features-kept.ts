import { describeFeature } from '../features/feature.ts';
import type { Rule } from './rule.ts';
import { waiverAdvice } from './waiver-advice.ts';

export const featuresKept: Rule = {
  level: 'error',
  promise: 'No feature is removed',
  harm: { label: 'features removed', weight: 100 },
  namesFeatures: true,
  judges: 'both',
  check: ({ features, hints }) =>
    features.removed.map((feature) => ({
      feature,
      gone: true,
      message: `${describeFeature(feature)} was removed from the list.`,
      fix: `restore it. The list as it was:\n${hints.showEarlier(feature.list)}\n${waiverAdvice(hints, feature)}`,
    })),
};
