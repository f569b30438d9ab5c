import { fieldOf } from '../features/aspects.ts';
import { describeFeature, handleOf, isPassing } from '../features/feature.ts';
import { asMilestone } from './finished-list.ts';
import type { Change, FindingDraft, Rule } from './rule.ts';

export const passesForward: Rule = {
  level: 'error',
  promise: 'Passing features stay passing',
  harm: { label: 'passing features set back', weight: 80 },
  namesFeatures: true,
  // Admitting a regression must be easy.
  needsNoApproval: true,
  judges: 'both',
  breaksAtMilestone: true,
  showsReopening: true,
  check: (change) => asMilestone(findingsIn(change), change),
};

function findingsIn({ features, hints }: Change): FindingDraft[] {
  return features.changed
    .filter(({ before, after }) => isPassing(before) && !isPassing(after))
    .map(({ after }) => ({
      feature: after,
      at: fieldOf(after, 'state'),
      message: `${describeFeature(after)} was passing and no longer is.`,
      fix:
        'set it back to passing. If it really broke, record that, and stage the waiver that this writes:\n' +
        hints.gate('reopen', handleOf(after), '--reason', '<what broke>'),
    }));
}
