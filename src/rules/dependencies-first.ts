import { fieldOf } from '../features/aspects.ts';
import { dependencyFinder, waitingOn } from '../features/dependencies.ts';
import { citationOf, describeFeature } from '../features/feature.ts';
import { listSome } from '../support/text.ts';
import type { Rule } from './rule.ts';

export const dependenciesFirst: Rule = {
  level: 'error',
  promise: 'Dependencies pass first',
  harm: { label: 'passes ahead of a dependency', weight: 70 },
  namesFeatures: true,
  check: ({ features, hints }) => {
    const find = dependencyFinder(features.after);
    return features.newlyPassing.flatMap(({ after }) => {
      const open = listSome(waitingOn(after, find).map(citationOf));
      if (!open) return [];
      return {
        feature: after,
        at: fieldOf(after, 'dependencies'),
        message: `${describeFeature(after)} now passes but depends on ${open}, not yet passing.`,
        fix: `leave it open and finish ${open} first. The next feature that is ready:\n${hints.gate('status')}`,
      };
    });
  },
};
