// Marks a feature as passing, with a record of what the gate saw.

import { isDeepStrictEqual } from 'node:util';
import { dependencyFinder, waitingOn } from '../features/dependencies.ts';
import { hasRoomForProof, passEdits, proofEdits } from '../features/edit.ts';
import { realEvidence } from '../features/evidence.ts';
import type { Feature } from '../features/feature.ts';
import { describeFeature, handleOf, isPassing } from '../features/feature.ts';
import type { ProofRecord } from '../features/proof-record.ts';
import { featureNamed } from '../features/select.ts';
import type { Gate } from '../gate/history/context.ts';
import type { RuleDraft } from '../gate/judge/findings.ts';
import { toFindings } from '../gate/judge/findings.ts';
import type { Finding } from '../gate/judge/verdict.ts';
import { isBlocking } from '../gate/judge/verdict.ts';
import { levelOf, requiredProof } from '../gate/policy/policy.ts';
import { recordOf, sight } from '../proof/sighting.ts';
import { gapFinding } from '../rules/proof-advice.ts';
import { belowRequirement, meetsRequirement } from '../rules/proof-required.ts';
import type { Sighting } from '../rules/runs.ts';
import { GateError } from '../support/errors.ts';
import type { JsonEdit } from '../support/json-edit.ts';
import { clip, plural, squeeze } from '../support/text.ts';
import { handoffsOnDisk } from './handoff.ts';
import { editLists } from './lock.ts';
import type { Proving } from './proving.ts';
import { commandDrafts, draftsOn, startProving } from './proving.ts';
import { editFeature } from './records.ts';
import { committedVersions, readWorkingCopy } from './working-copy.ts';

export interface PassRequest {
  /** What the user ran and saw, in words. */
  evidence?: string;
  alreadyBuilt?: boolean;
}

export type PassResult = { feature: Feature } & (
  | { outcome: 'unchanged' }
  | { outcome: 'waiting'; dependencies: Feature[] }
  | { outcome: 'refused'; findings: Finding[]; sighting: Sighting }
  | {
      outcome: 'passed';
      /** What the commit will also report. */
      findings: Finding[];
      sighting: Sighting;
      record: ProofRecord | undefined;
      /** What this run added to the evidence. */
      evidence: string;
      /** The file that the commit must also update, if any. */
      handoff: string | undefined;
    }
);

export async function passFeature(gate: Gate, name: string, request: PassRequest): Promise<PassResult> {
  const copy = await readWorkingCopy(gate);
  const feature = featureNamed(copy.features, name);
  const committed = (await committedVersions(gate, copy)).get(feature);
  const wasPassing = committed !== undefined && isPassing(committed);
  const earlier = wasPassing ? [] : realEvidence(committed?.evidence);
  const hasEvidence = isPassing(feature) && realEvidence(feature.evidence).some((text) => !earlier.includes(text));
  if (wasPassing && hasEvidence) return { feature, outcome: 'unchanged' };

  const dependencies = waitingOn(feature, dependencyFinder(copy.features));
  if (dependencies.length > 0 && !wasPassing && levelOf(copy.policy, 'dependencies-first') === 'error')
    return { feature, outcome: 'waiting', dependencies };

  const given = request.evidence?.trim();
  if (given !== undefined) requireRealEvidence(gate, feature, given, earlier);
  const hasWords = given !== undefined || hasEvidence;
  if (feature.untestable && !feature.verify && !hasWords) throw needsEvidence(gate, feature);

  const proving = await startProving(gate, copy, [feature]);
  const claim = { feature, isNew: !wasPassing, builtEarlier: request.alreadyBuilt === true };
  const sighting = await sight(proving.lab, proving.site, claim, proving.forward);
  const { findings, isRefused } = await judgePass(proving, sighting, hasWords);
  if (isRefused) return { feature, outcome: 'refused', findings, sighting };
  if (sighting.level === 'claimed' && !feature.verify && !hasWords) throw needsEvidence(gate, feature);

  // Run a second time, the command adds only what is new.
  const isRecorded = (text: string): boolean =>
    hasEvidence && realEvidence(feature.evidence).some((known) => known.includes(squeeze(text)));
  const seen = inWords(sighting);
  const evidence = [
    ...(given && !isRecorded(given) ? [given] : []),
    ...(seen && !isRecorded(seen) ? [`${seen} at ${new Date().toISOString().slice(0, 19)}Z`] : []),
  ].join('; ');
  // A list with a "proof" field of its own has no room for a record. That matters only where one is needed.
  const isNeeded = claim.builtEarlier || !meetsRequirement(feature, 'claimed', copy.policy.config?.proof?.require);
  const record = hasRoomForProof(feature) || isNeeded ? recordOf(sighting) : undefined;
  await write(gate, name, feature, evidence, record);

  const needsHandoff = levelOf(copy.policy, 'handoff-updated') !== 'off';
  const handoff = needsHandoff ? (await handoffsOnDisk(gate.repo, copy)).main : undefined;
  return { feature, outcome: 'passed', findings, sighting, record, evidence, handoff };
}

async function judgePass(
  proving: Proving,
  sighting: Sighting,
  hasWords: boolean,
): Promise<{ findings: Finding[]; isRefused: boolean }> {
  const { basis, lab } = proving;
  const { feature, gap, level, builtEarlier } = sighting;
  const hints = { gate: lab.gate.command };
  const required = requiredProof(basis.policy);
  const drafts = draftsOn(proving, sighting);
  // Whatever level the rule has in the config, the evidence must never claim a result that was not seen.
  const isUnverified = drafts.some(({ rule, advisory }) => rule === 'feature-verified' && !advisory);

  const ofCommands = gap?.kind === 'tests-fail' ? [] : await toFindings(commandDrafts(proving), basis);
  // The commit is refused for a red command in any case. Where the pass rests on those commands, so is the pass.
  const restsOnRed = (required !== 'claimed' || (!hasWords && !feature.verify)) && ofCommands.some(isBlocking);
  // A red command may be why no test was found, and is then the only thing to say.
  const isExplained = drafts.some(({ advisory }) => !advisory) || (restsOnRed && gap?.kind === 'no-tests');
  const isTooLow = !meetsRequirement(feature, level, required) && levelOf(basis.policy, 'proof-required') !== 'off';
  // Words alone may still pass, but not over a failing test, nor where the gate was asked to see for itself.
  const isUnshown =
    gap !== undefined &&
    gap.kind !== 'untestable' &&
    (gap.kind === 'tests-fail' || builtEarlier || (!hasWords && !feature.verify && gap.kind !== 'no-tests'));
  const own: RuleDraft[] = [];
  if (isTooLow && !isExplained) own.push({ ...belowRequirement(sighting, required, hints), rule: 'proof-required' });
  else if (isUnshown && !isExplained)
    own.push({ ...gapFinding(sighting, gap, hints, 'is not shown to work'), rule: 'fails-first' });

  const findings = await toFindings([...drafts, ...own], basis);
  const isRefused = isUnverified || restsOnRed || findings.some(isBlocking);
  return { findings: [...ofCommands, ...findings], isRefused };
}

/** The evidence that the gate can give for itself. Undefined if it saw nothing. */
function inWords({ feature, level, passed, ran }: Sighting): string | undefined {
  if (feature.verify) return `\`${feature.verify}\` passed with exit code 0`;
  return level === 'claimed'
    ? undefined
    : `${plural(passed.length, 'test')} passed in ${ran.map((run) => `\`${run}\``).join(', ')}`;
}

function evidenceCommand(gate: Gate, feature: Feature): string {
  return gate.command('pass', handleOf(feature), '--evidence', '<what you ran and what you saw>');
}

function needsEvidence(gate: Gate, feature: Feature): GateError {
  const test = feature.untestable
    ? ''
    : 'write a test with its ID in the title and run this again. If no test can show it, ';
  return new GateError(
    `${describeFeature(feature)} has no verify command and no test that the gate can find, so it needs --evidence.`,
    `${test}check the feature, then run: ${evidenceCommand(gate, feature)}`,
  );
}

function requireRealEvidence(gate: Gate, feature: Feature, given: string, earlier: readonly string[]): void {
  const [real] = realEvidence(given);
  if (real && !earlier.includes(real)) return;
  throw new GateError(
    `The evidence "${clip(given, 60)}" is ${real ? 'what the feature had before' : 'a placeholder'}.`,
    `check the feature, then run: ${evidenceCommand(gate, feature)}`,
  );
}

/** Reads the list again, as the tests may have run for minutes. */
function write(
  gate: Gate,
  name: string,
  seen: Feature,
  evidence: string,
  record: ProofRecord | undefined,
): Promise<void> {
  return editLists(gate, (copy) => {
    const feature = featureNamed(copy.features, name);
    if (feature.verify !== seen.verify)
      throw new GateError(`The verify command of ${describeFeature(feature)} changed while it ran.`, 'try again.');
    editFeature(gate.repo, copy, feature, (list) => [
      ...(evidence ? passEdits(list, feature, evidence, copy.policy.config?.statuses ?? {}) : []),
      ...recordEdits(feature, record),
    ]);
  });
}

function recordEdits(feature: Feature, record: ProofRecord | undefined): JsonEdit[] {
  if (isDeepStrictEqual(record, feature.proof)) return [];
  return record ? proofEdits(feature, record) : [{ at: [...feature.at, 'proof'], value: undefined }];
}
