import { describeFeature } from '../features/feature.ts';
import type { Rule } from './rule.ts';

export const featuresKept: Rule = {
  check: ({ features, hints }) =>
    features.removed.map((feature) => ({
      feature,
      gone: true,
      message: `${describeFeature(feature)} was removed from the list.`,
      fix: `restore it, or ask a maintainer for a waiver. The list as it was:\n${hints.showEarlier(feature.list)}`,
    })),
};
