import { fieldOf } from '../features/aspects.ts';
import { describeFeature } from '../features/feature.ts';
import type { ProofRecord } from '../features/proof-record.ts';
import { isBelow } from '../features/proof-record.ts';
import { gapFinding, recordCommand, someTests } from './proof-advice.ts';
import type { FindingDraft, Rule } from './rule.ts';
import type { Gap, GateHint, Sighting } from './runs.ts';

const SHOWS_NOTHING: Gap['kind'][] = ['green-before', 'empty', 'borrowed'];

/** What the record says and the gate did not see, worded to follow "but". */
function excess(record: ProofRecord, { level, tests, passed, shownBy }: Sighting): string | undefined {
  if (isBelow(level, record.level)) return `the gate sees only that it is ${level}`;
  // A recorded test may be skipped on this machine, as long as another one carries the level.
  const unknown = record.tests.filter((test) => !tests.includes(test));
  if (unknown.length > 0) return `these are not among its tests: ${someTests(unknown)}`;
  // A record may say less than the gate sees, and any green test carries that much.
  const carriers = record.level === level ? shownBy : passed;
  if (record.level === 'claimed' || carriers.length === 0 || record.tests.some((test) => carriers.includes(test)))
    return undefined;
  return `it lists none of the tests that show this: ${someTests(carriers)}`;
}

function judge(sighting: Sighting, hints: GateHint): FindingDraft[] {
  const { feature, gap, isNew } = sighting;
  const record = feature.proof;
  if (gap && SHOWS_NOTHING.includes(gap.kind) && feature.verify && isNew)
    return [gapFinding(sighting, gap, hints, 'has a verify command that proves nothing')];

  const problem = record && excess(record, sighting);
  if (!record || !problem) return [];
  if (gap)
    return [gapFinding(sighting, gap, hints, `is recorded as ${record.level}, which is more than the gate sees`)];
  return [
    {
      feature,
      at: fieldOf(feature, 'proof'),
      message: `${describeFeature(feature)} is recorded as ${record.level}, but ${problem}.`,
      fix: `let the gate write the record, and stage the list:\n${recordCommand(sighting, hints, ...(record.builtEarlier ? ['--already-built'] : []))}`,
    },
  ];
}

export const failsFirst: Rule = {
  level: 'error',
  promise: 'New passes are what their records say',
  harm: { label: 'proofs that prove nothing', weight: 64 },
  namesFeatures: true,
  confirmsRecords: true,
  checkRuns: ({ sightings, hints }) => sightings.flatMap((sighting) => judge(sighting, hints)),
};
