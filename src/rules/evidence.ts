import { fieldOf } from '../features/aspects.ts';
import { realEvidence } from '../features/evidence.ts';
import { describeFeature, type Feature, handleOf, isPassing } from '../features/feature.ts';
import { stringsIn } from '../support/json.ts';
import type { Change, FindingDraft, Rule } from './rule.ts';

const SLOT = '<what you ran and what you saw>';

function shortcoming(before: Feature | undefined, after: Feature): string | undefined {
  const real = realEvidence(after.evidence);
  if (real.length === 0)
    return stringsIn(after.evidence).join('').trim() ? 'its evidence is a placeholder' : 'has no evidence';
  const earlier = new Set(realEvidence(before?.evidence));
  return real.every((text) => earlier.has(text)) ? 'has only the evidence that it had before' : undefined;
}

function unproven({ features, hints }: Change): FindingDraft[] {
  return features.newlyPassing.flatMap(({ before, after }) => {
    const problem = shortcoming(before, after);
    if (!problem) return [];
    const command = hints.gate('pass', handleOf(after), ...(after.verify ? [] : ['--evidence', SLOT]));
    return {
      feature: after,
      at: fieldOf(after, 'evidence', 'state'),
      message: `${describeFeature(after)} now passes but ${problem}.`,
      fix: `add "evidence": "${SLOT}" to it, or run\n${command}`,
    };
  });
}

function erased({ features, hints }: Change): FindingDraft[] {
  return features.changed
    .filter(({ before, after }) => isPassing(before) && isPassing(after) && before.evidence !== after.evidence)
    .filter(
      ({ before, after }) => realEvidence(before.evidence).length > 0 && realEvidence(after.evidence).length === 0,
    )
    .map(({ before, after }) => ({
      feature: after,
      at: ['evidence'],
      message: `${describeFeature(after)} still passes but its evidence is gone.`,
      fix: `restore its "evidence". The list as it was:\n${hints.showEarlier(before.list)}`,
    }));
}

export const evidence: Rule = {
  level: 'error',
  promise: 'Passes come with evidence',
  harm: { label: 'passes without evidence', weight: 60 },
  namesFeatures: true,
  judges: 'both',
  onFirstList: true,
  check: (change) => [...unproven(change), ...erased(change)],
};
