// Marks a feature as passing, once its verify command is green.

import { dependencyFinder, waitingOn } from '../features/dependencies.ts';
import { passEdits } from '../features/edit.ts';
import { realEvidence } from '../features/evidence.ts';
import type { Feature } from '../features/feature.ts';
import { describeFeature, handleOf, isPassing } from '../features/feature.ts';
import { featureNamed } from '../features/select.ts';
import type { Gate } from '../gate/history/context.ts';
import type { Verdict } from '../gate/judge/verdict.ts';
import { isOk } from '../gate/judge/verdict.ts';
import { levelOf } from '../gate/policy/policy.ts';
import { GateError } from '../support/errors.ts';
import { clip, squeeze } from '../support/text.ts';
import { handoffsOnDisk } from './handoff.ts';
import { committedVersion, editFeature } from './records.ts';
import { verifyFeature } from './verify.ts';
import { readWorkingCopy } from './working-copy.ts';

export type PassResult = { feature: Feature } & (
  | { outcome: 'unchanged' }
  | { outcome: 'waiting'; dependencies: Feature[] }
  | { outcome: 'refused'; verdict: Verdict }
  /** `evidence` is what this run added. `handoff` is the file that the commit must also update, if any. */
  | { outcome: 'passed'; verdict: Verdict; evidence: string; handoff: string | undefined }
);

export async function passFeature(gate: Gate, name: string, given: string | undefined): Promise<PassResult> {
  const copy = await readWorkingCopy(gate);
  const feature = featureNamed(copy.features, name);
  const committed = await committedVersion(gate, copy, feature);
  const wasPassing = committed !== undefined && isPassing(committed);
  const earlier = wasPassing ? [] : realEvidence(committed?.evidence);
  const hasEvidence = isPassing(feature) && realEvidence(feature.evidence).some((text) => !earlier.includes(text));
  if (wasPassing && hasEvidence) return { feature, outcome: 'unchanged' };

  const dependencies = waitingOn(feature, dependencyFinder(copy.features));
  if (dependencies.length > 0 && !wasPassing && levelOf(copy.policy, 'dependencies-first') === 'error')
    return { feature, outcome: 'waiting', dependencies };

  if (given !== undefined || !(feature.verify || hasEvidence)) requireEvidence(gate, feature, given, earlier);
  const verdict = await verifyFeature(gate, copy, feature);
  if (!isOk(verdict)) return { feature, outcome: 'refused', verdict };

  // Run a second time, the command adds only what is new.
  const isRecorded = (text: string): boolean =>
    hasEvidence && realEvidence(feature.evidence).some((known) => known.includes(squeeze(text)));
  const result = feature.verify && `\`${feature.verify}\` passed with exit code 0`;
  const evidence = [
    ...(given && !isRecorded(given) ? [given] : []),
    ...(result && !isRecorded(result) ? [`${result} at ${new Date().toISOString().slice(0, 19)}Z`] : []),
  ].join('; ');
  if (evidence) await record(gate, name, feature, evidence);

  const needsHandoff = levelOf(copy.policy, 'handoff-updated') !== 'off';
  const handoff = needsHandoff ? (await handoffsOnDisk(gate.repo, copy)).main : undefined;
  return { feature, outcome: 'passed', verdict, evidence, handoff };
}

function requireEvidence(gate: Gate, feature: Feature, given: string | undefined, earlier: readonly string[]): void {
  const [real] = realEvidence(given);
  if (real && !earlier.includes(real)) return;
  const cause =
    given === undefined
      ? `${describeFeature(feature)} has no verify command, so it needs --evidence.`
      : `The evidence "${clip(given, 60)}" is ${real ? 'what the feature had before' : 'a placeholder'}.`;
  const command = gate.command('pass', handleOf(feature), '--evidence', '<what you ran and what you saw>');
  throw new GateError(cause, `check the feature, then run: ${command}`);
}

/** Reads the list again, as the verify command may have run for minutes. */
async function record(gate: Gate, name: string, verified: Feature, proof: string): Promise<void> {
  const copy = await readWorkingCopy(gate);
  const feature = featureNamed(copy.features, name);
  if (feature.verify !== verified.verify)
    throw new GateError(`The verify command of ${describeFeature(feature)} changed while it ran.`, 'try again.');
  editFeature(gate.repo, copy, feature, (list) => passEdits(list, feature, proof, copy.policy.config?.statuses ?? {}));
}
