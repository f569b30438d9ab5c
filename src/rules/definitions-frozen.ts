import { isDeepStrictEqual } from 'node:util';
import type { Aspect } from '../features/diff.ts';
import { describeFeature, isPassing } from '../features/feature.ts';
import { CRITERIA_KEYS, DEPENDENCY_KEYS, TEXT_KEYS, VERIFY_KEYS } from '../features/fields.ts';
import type { Rule } from './rule.ts';

const KEYS: Record<Aspect, string[]> = {
  ID: ['id'],
  text: TEXT_KEYS,
  criteria: CRITERIA_KEYS,
  'verify command': VERIFY_KEYS,
  dependencies: DEPENDENCY_KEYS,
};

export const definitionsFrozen: Rule = {
  check: ({ features, hints }) =>
    features.changed.flatMap(({ before, after, altered, extended }) => {
      const aspects = isPassing(before) ? [...altered, ...extended] : altered;
      if (aspects.length === 0) return [];
      const keys = aspects
        .flatMap((aspect) => KEYS[aspect])
        .filter((key) => !isDeepStrictEqual(before.entry[key], after.entry[key]));
      const when = altered.length === 0 ? ' after it passed' : '';
      return {
        feature: after,
        at: keys.slice(0, 1),
        message: `${describeFeature({ ...after, texts: before.texts })} had its ${aspects.join(' and ')} changed${when}.`,
        fix:
          'restore it, and add a new feature for the new requirement; or ask a maintainer for a waiver. ' +
          `The list as it was:\n${hints.showEarlier(before.list)}`,
      };
    }),
};
