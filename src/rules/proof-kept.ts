import { fieldOf } from '../features/aspects.ts';
import type { Feature } from '../features/feature.ts';
import { describeFeature, handleOf, isPassing } from '../features/feature.ts';
import type { ProofRecord } from '../features/proof-record.ts';
import { isBelow } from '../features/proof-record.ts';
import { groupBy } from '../support/collections.ts';
import { someTests } from './proof-advice.ts';
import type { FindingDraft, Rule } from './rule.ts';
import type { GateHint, Runs } from './runs.ts';

/** How the record is weaker than before, worded to follow "Its proof". */
export function proofLoss(before: ProofRecord | undefined, after: ProofRecord | undefined): string | undefined {
  if (!before || before.level === 'claimed') return undefined;
  if (!after) return 'is removed';
  if (isBelow(after.level, before.level)) return `is lowered from ${before.level} to ${after.level}`;
  if (after.builtEarlier && !before.builtEarlier) return 'no longer says which work it is about';
  return before.tests.length > 0 && after.tests.length === 0 ? 'no longer names a test' : undefined;
}

function ifItBroke(feature: Feature, hints: GateHint): string {
  return `If the feature no longer works, say so:\n${hints.gate('reopen', handleOf(feature), '--reason', '<what broke>')}`;
}

function lostTests({ kept, hints }: Runs): FindingDraft[] {
  return kept.lost.map(({ feature, tests }) => {
    const states = [...groupBy(tests, ({ state }) => state)].map(
      ([state, alike]) => `${state}: ${someTests(alike.map(({ name }) => name))}`,
    );
    return {
      feature,
      at: fieldOf(feature, 'proof'),
      message: `${describeFeature(feature)} loses a test of its proof. Now ${states.join('; ')}.`,
      fix: [
        'let that test run again. If it was renamed or replaced, renew the record and stage the list:',
        hints.gate('prove', handleOf(feature)),
        ifItBroke(feature, hints),
      ].join('\n'),
    };
  });
}

function emptiedTests({ kept, hints }: Runs): FindingDraft[] {
  return kept.emptied.map(({ feature, tests }) => ({
    feature,
    at: fieldOf(feature, 'proof'),
    message: `${describeFeature(feature)} loses its proof: after this edit, ${someTests(tests) || 'its verify command'} also passes without the feature's work.`,
    fix: `put back what it checked, so that it fails without the feature.\n${ifItBroke(feature, hints)}`,
  }));
}

export const proofKept: Rule = {
  level: 'error',
  promise: 'Passing features keep their proof',
  harm: { label: 'proofs removed or lowered', weight: 75 },
  namesFeatures: true,
  judges: 'both',
  check: ({ features, hints }) =>
    features.changed.flatMap(({ before, after }) => {
      const lost = isPassing(before) && isPassing(after) && proofLoss(before.proof, after.proof);
      if (!lost) return [];
      return {
        feature: after,
        at: fieldOf(after, 'proof', 'state'),
        message: `${describeFeature(after)} still passes but its proof ${lost}.`,
        fix: `restore its "proof". The list as it was:\n${hints.showEarlier(before.list)}\n${ifItBroke(after, hints)}`,
      };
    }),
  checkRuns: (runs) => [...lostTests(runs), ...emptiedTests(runs)],
};
