import { fieldOf } from '../features/aspects.ts';
import type { Feature } from '../features/feature.ts';
import { describeFeature, handleOf } from '../features/feature.ts';
import type { ProofLevel } from '../features/proof-record.ts';
import { isBelow, proofLevel } from '../features/proof-record.ts';
import { gapFinding, recordCommand } from './proof-advice.ts';
import type { FindingDraft, Rule } from './rule.ts';
import type { GateHint, Sighting } from './runs.ts';
import { waiverAdvice } from './waiver-advice.ts';

export function meetsRequirement(feature: Feature, level: ProofLevel, required: ProofLevel = 'claimed'): boolean {
  return feature.untestable !== undefined || !isBelow(level, required);
}

const shortfall = (level: ProofLevel, required: ProofLevel): string =>
  `is only ${level}, and this project requires ${required}`;

/** For `pass`, which has seen why the level is too low before any record is written. */
export function belowRequirement(sighting: Sighting, required: ProofLevel, hints: GateHint): FindingDraft {
  const { feature, gap, level, builtEarlier } = sighting;
  if (gap) return gapFinding(sighting, gap, hints, shortfall(level, required));
  const cause = builtEarlier
    ? 'A feature that was built earlier has no work that a test could fail without.'
    : 'No test failed by name without the work: the old code did not compile, the test lies in a source file, or the command reports no tests.';
  return {
    feature,
    message: `${describeFeature(feature)} ${shortfall(level, required)}. ${cause}`,
    fix: `add a test, in a file of its own, that runs on the old code too and fails there. Then run\n${recordCommand(sighting, hints)}\n${waiverAdvice(hints, feature)}`,
  };
}

export const proofRequired: Rule = {
  level: 'error',
  promise: 'New passes have the required proof',
  harm: { label: 'passes below the required level', weight: 62 },
  namesFeatures: true,
  judges: 'both',
  onFirstList: true,
  check: ({ features, requiredProof: required = 'claimed', hints }) =>
    features.newlyPassing
      .filter(({ after }) => !meetsRequirement(after, proofLevel(after), required))
      .map(({ after }) => ({
        feature: after,
        at: fieldOf(after, 'proof', 'state'),
        message: `${describeFeature(after)} now passes but ${shortfall(proofLevel(after), required)}.`,
        fix: [
          'write a test for it that fails without the work, with its ID in the title. Then let the gate see that, and stage the list:',
          hints.gate('pass', handleOf(after)),
          `If no test can show it, set it back and hand it to a person:\n${hints.gate('block', handleOf(after), '--reason', '<why>')}`,
        ].join('\n'),
      })),
};
