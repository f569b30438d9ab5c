import { describeFeature, handleOf, isPassing } from '../features/feature.ts';
import { keysPresent, STATE_KEYS } from '../features/fields.ts';
import type { Rule } from './rule.ts';

export const passesForward: Rule = {
  check: ({ features, hints }) =>
    features.changed
      .filter(({ before, after }) => isPassing(before) && !isPassing(after))
      .map(({ after }) => ({
        feature: after,
        at: keysPresent(after.entry, STATE_KEYS).slice(0, 1),
        message: `${describeFeature(after)} was passing and no longer is.`,
        fix:
          'set it back to passing. If it really broke, record that, and stage the waiver that this writes:\n' +
          hints.gate('reopen', handleOf(after), '--reason', '<what broke>'),
      })),
};
