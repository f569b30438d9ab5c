// Records, or refreshes, the proof of features that already pass.

import { isDeepStrictEqual } from 'node:util';
import { proofEdits, requireRoomForProof } from '../features/edit.ts';
import type { Feature } from '../features/feature.ts';
import { describeFeature, handleOf, isPassing } from '../features/feature.ts';
import type { ProofRecord } from '../features/proof-record.ts';
import { featureNamed } from '../features/select.ts';
import type { Gate } from '../gate/history/context.ts';
import { toFindings } from '../gate/judge/findings.ts';
import type { Finding } from '../gate/judge/verdict.ts';
import { recordOf, sight } from '../proof/sighting.ts';
import { gapFinding } from '../rules/proof-advice.ts';
import { proofLoss } from '../rules/proof-kept.ts';
import type { Sighting } from '../rules/runs.ts';
import { waiverAdvice } from '../rules/waiver-advice.ts';
import { unique } from '../support/collections.ts';
import { GateError } from '../support/errors.ts';
import { identityAcrossBranches } from './branches.ts';
import { editLists } from './lock.ts';
import type { Proving } from './proving.ts';
import { startProving } from './proving.ts';
import { editFeatures } from './records.ts';
import { committedVersions, readWorkingCopy } from './working-copy.ts';

export interface Proved {
  sighting: Sighting;
  /** The record that the feature has now. One that is stronger than what was seen is left as it is. */
  record: ProofRecord | undefined;
  outcome: 'written' | 'unchanged' | 'unproven' | 'weaker';
  /** Why it is unproven or weaker. */
  findings: Finding[];
}

/** Without `names`, every passing feature that a test could show. */
export async function proveFeatures(gate: Gate, names: readonly string[], alreadyBuilt: boolean): Promise<Proved[]> {
  const copy = await readWorkingCopy(gate);
  const features =
    names.length > 0
      ? unique(names.map((name) => featureNamed(copy.features, name)))
      : copy.features.filter((feature) => isPassing(feature) && !feature.untestable);
  const open = features.find((feature) => !isPassing(feature));
  if (open)
    throw new GateError(`${describeFeature(open)} does not pass yet.`, `run ${gate.command('pass', handleOf(open))}`);
  if (features.length === 0) return [];
  features.forEach(requireRoomForProof);

  const proving = await startProving(gate, copy, features);
  const committed = await committedVersions(gate, copy);
  const proved: Proved[] = [];
  for (const feature of features) proved.push(await proveOne(proving, feature, committed.get(feature), alreadyBuilt));

  const written = proved.filter(({ outcome }) => outcome === 'written');
  if (written.length > 0)
    await writeRecords(
      gate,
      new Map(written.map(({ sighting, record }) => [identityAcrossBranches(sighting.feature), record])),
    );
  return proved;
}

async function proveOne(
  proving: Proving,
  feature: Feature,
  committed: Feature | undefined,
  alreadyBuilt: boolean,
): Promise<Proved> {
  const { lab, site, forward, basis } = proving;
  const isNew = !committed || !isPassing(committed);
  const earlier = isNew ? undefined : committed.proof;
  const see = (builtEarlier: boolean): Promise<Sighting> =>
    sight(lab, site, { feature, isNew, builtEarlier, earlier }, forward);
  let sighting = await see(alreadyBuilt);
  // For a pass from before the gate, or from a squashed history, the commits that built it may not be known.
  if (!alreadyBuilt && sighting.gap?.kind === 'green-before') {
    const again = await see(true);
    if (!again.gap) sighting = again;
  }

  const record = recordOf(sighting);
  const loss = proofLoss(earlier, record);
  if (record && !loss)
    return {
      sighting,
      record,
      outcome: isDeepStrictEqual(record, feature.proof) ? 'unchanged' : 'written',
      findings: [],
    };

  const hints = { gate: lab.gate.command };
  const draft = sighting.gap
    ? gapFinding(sighting, sighting.gap, hints, 'could not be proven')
    : {
        feature,
        message: `${describeFeature(feature)} keeps its record: with what the gate sees now, its proof ${loss}.`,
        fix: `give it a test that fails without its work, and run this again.\n${waiverAdvice(hints, feature)}`,
      };
  const findings = await toFindings([{ ...draft, rule: loss ? 'proof-kept' : 'fails-first' }], basis);
  // A maintainer's waiver lets the weaker record in.
  if (record && findings.every(({ waiver }) => waiver)) return { sighting, record, outcome: 'written', findings };
  return { sighting, record: feature.proof, outcome: loss ? 'weaker' : 'unproven', findings };
}

/** Reads the lists again, as the tests may have run for minutes. */
function writeRecords(gate: Gate, records: ReadonlyMap<string, ProofRecord | undefined>): Promise<void> {
  return editLists(gate, (copy) => {
    const features = copy.features.filter(
      (feature) => isPassing(feature) && records.has(identityAcrossBranches(feature)),
    );
    editFeatures(gate.repo, copy, features, (_list, feature) =>
      proofEdits(feature, records.get(identityAcrossBranches(feature)) as ProofRecord),
    );
  });
}
