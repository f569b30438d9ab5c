import { dependencyFinder, waitingOn } from '../features/dependencies.ts';
import { citationOf, describeFeature } from '../features/feature.ts';
import { DEPENDENCY_KEYS, keysPresent } from '../features/fields.ts';
import { listSome } from '../support/text.ts';
import type { Rule } from './rule.ts';

export const dependenciesFirst: Rule = {
  check: ({ features, hints }) => {
    const find = dependencyFinder(features.after);
    return features.newlyPassing.flatMap(({ after }) => {
      const open = listSome(waitingOn(after, find).map(citationOf));
      if (!open) return [];
      return {
        feature: after,
        at: keysPresent(after.entry, DEPENDENCY_KEYS).slice(0, 1),
        message: `${describeFeature(after)} now passes but depends on ${open}, not yet passing.`,
        fix: `leave it open and finish ${open} first. The next feature that is ready:\n${hints.gate('status')}`,
      };
    });
  },
};
