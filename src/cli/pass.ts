import { dependencyFinder, waitingOn } from '../features/dependencies.ts';
import { passEdits } from '../features/edit.ts';
import { realEvidence } from '../features/evidence.ts';
import { citationOf, describeFeature, type Feature, handleOf, isPassing, titleOf } from '../features/feature.ts';
import { featureNamed } from '../features/select.ts';
import { type Gate, withGate } from '../gate/history/context.ts';
import { mainHandoffIn } from '../gate/judge/handoff-edits.ts';
import { isOk } from '../gate/judge/verdict.ts';
import { levelOf } from '../gate/policy/policy.ts';
import { handoffMatcher } from '../handoff/find.ts';
import { findingsText } from '../report/text.ts';
import { committedVersion, editFeature } from '../shift/records.ts';
import { verifyWorkingCopy } from '../shift/verify.ts';
import { headState, readWorkingCopy, type WorkingCopy } from '../shift/working-copy.ts';
import { GateError } from '../support/errors.ts';
import { clip, listSome, squeeze } from '../support/text.ts';
import { paint, print, write } from './output.ts';
import { fromHere, gitCommit, printSteps } from './steps.ts';

export function pass(name: string, options: { evidence?: string; list?: string }): Promise<number> {
  return withGate(options, async (gate) => {
    const copy = await readWorkingCopy(gate);
    const feature = featureNamed(copy.features, name);
    const committed = await committedVersion(gate, copy, feature);
    const wasPassing = committed !== undefined && isPassing(committed);
    const earlier = wasPassing ? [] : realEvidence(committed?.evidence);
    const isProven = isPassing(feature) && realEvidence(feature.evidence).some((text) => !earlier.includes(text));
    if (wasPassing && isProven) {
      print(`${describeFeature(feature)} already passes. Nothing was changed.`);
      return 0;
    }

    const open = listSome(waitingOn(feature, dependencyFinder(copy.features)).map(citationOf));
    if (open && !wasPassing && levelOf(copy.policy, 'dependencies-first') === 'error') {
      print(`${describeFeature(feature)} depends on ${open}, not yet passing.\n  Fix: finish ${open} first.`);
      return 1;
    }
    const given = options.evidence?.trim();
    if (given !== undefined || !(feature.verify || isProven)) requireEvidence(gate, feature, given, earlier);
    if (feature.verify && !(await isVerified(gate, copy, feature))) return 1;

    // Run a second time, the command adds only what is new.
    const isRecorded = (text: string): boolean =>
      isProven && realEvidence(feature.evidence).some((known) => known.includes(squeeze(text)));
    const result = feature.verify && `\`${feature.verify}\` passed with exit code 0`;
    const proof = [
      ...(given && !isRecorded(given) ? [given] : []),
      ...(result && !isRecorded(result) ? [`${result} at ${new Date().toISOString().slice(0, 19)}Z`] : []),
    ].join('; ');
    if (proof) await record(gate, name, feature, proof);
    const done = `${describeFeature(feature)} now passes in ${feature.list}.${proof && `\nEvidence: ${proof}`}`;
    printSteps(done, await stepsLeft(gate, copy, feature));
    return 0;
  });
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

async function isVerified(gate: Gate, copy: WorkingCopy, feature: Feature): Promise<boolean> {
  // Whatever level the rule has, the evidence must never claim a result that was not seen.
  const policy = { ...copy.policy, config: undefined };
  const verdict = await verifyWorkingCopy(gate, { ...copy, policy }, { verify: [feature], project: false });
  if (verdict.findings.length > 0) write(`${findingsText(verdict, paint)}\n\n`);
  if (!isOk(verdict)) print(`${citationOf(feature)} does not pass. The list was not changed.`);
  return isOk(verdict);
}

/** Reads the list again, as the verify command may have run for minutes. */
async function record(gate: Gate, name: string, verified: Feature, proof: string): Promise<void> {
  const copy = await readWorkingCopy(gate);
  const feature = featureNamed(copy.features, name);
  if (feature.verify !== verified.verify)
    throw new GateError(`The verify command of ${describeFeature(feature)} changed while it ran.`, 'try again.');
  editFeature(gate.repo, copy, feature, (list) => passEdits(list, feature, proof, copy.policy.config?.statuses ?? {}));
}

async function stepsLeft(gate: Gate, { policy, lists }: WorkingCopy, feature: Feature): Promise<string[]> {
  const paths = lists.map(({ path }) => path);
  const isHandoff = await handoffMatcher(policy.handoffFiles, paths);
  const handoff = await mainHandoffIn(gate.repo, (await headState(gate)).tree, policy, paths, isHandoff);
  return [
    ...(levelOf(policy, 'handoff-updated') === 'off'
      ? []
      : [`Write in ${fromHere(gate.repo, handoff)} what you did, what is unverified and what comes next.`]),
    "Stage the feature's code, the list and the handoff:\ngit add -A",
    `Commit:\n${gitCommit(`${citationOf(feature)}: ${clip(titleOf(feature), 60)}`)}`,
  ];
}
