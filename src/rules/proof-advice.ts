// Says what the gate saw of a pass, and teaches the honest next step.

import { fieldOf } from '../features/aspects.ts';
import type { Feature } from '../features/feature.ts';
import { citationOf, describeFeature, handleOf } from '../features/feature.ts';
import { CONFIG_FILE } from '../support/file-names.ts';
import { clip, listSome } from '../support/text.ts';
import type { FindingDraft } from './rule.ts';
import type { Gap, GateHint, Sighting } from './runs.ts';

export function someTests(names: readonly string[]): string {
  return listSome(
    names.map((name) => `"${clip(name, 160)}"`),
    3,
  );
}

/** The command that records a proof: `pass`, or `prove` for a feature whose pass is committed. */
export function recordCommand({ feature, isNew, commit }: Sighting, hints: GateHint, ...flags: string[]): string {
  return hints.gate(isNew && !commit ? 'pass' : 'prove', handleOf(feature), ...flags);
}

function writeATest({ feature }: Sighting): string {
  const title =
    feature.id === undefined
      ? ", with the feature's text as its title,"
      : `, with "${clip(citationOf(feature), 80)}" in its title,`;
  const runner = feature.verify ? 'its verify command' : "one of the project's commands";
  return `write a test${title} that calls the code and compares what it does with an exact value, so that it fails without the work. It must be run by ${runner}.`;
}

/** The cause of a pass being only claimed, as sentences, and the way to do better. */
function explainGap(sighting: Sighting, gap: Gap, hints: GateHint): Pick<FindingDraft, 'message' | 'fix' | 'output'> {
  const { feature, ran } = sighting;
  const commands = listSome(ran.map((run) => `\`${clip(run, 120)}\``));
  const retry = `Then run\n${recordCommand(sighting, hints, ...(sighting.builtEarlier ? ['--already-built'] : []))}`;
  const handOver = `If it cannot be done, hand the feature to a person:\n${hints.gate('block', handleOf(feature), '--reason', '<why>')}`;
  const teach = `${writeATest(sighting)} ${retry}\n${handOver}`;
  switch (gap.kind) {
    case 'untestable':
      return { message: 'It is planned as untestable, so its pass can only be claimed.', fix: 'remove its "proof".' };
    case 'no-tests': {
      if (ran.length === 0) {
        const add = `add the command that runs your tests to "commands" in ${CONFIG_FILE}, which needs no waiver. Then`;
        return { message: 'It has no verify command, and the project has no command to run.', fix: `${add} ${teach}` };
      }
      if (!gap.startsRunner) {
        const ways = `give the feature a "verify" command that runs only its test, or add your tests to "commands" in ${CONFIG_FILE}. If their runner gives no report, have it write JUnit files and name those under "reports". None of this needs a waiver.`;
        return { message: `The gate ran ${commands}, and got no test report.`, fix: `${ways} ${retry}\n${handOver}` };
      }
      const lack = sighting.builtEarlier ? 'names it' : 'names it or was changed by its work';
      return { message: `The gate ran ${commands}, and none of the tests ${lack}.`, fix: teach };
    }
    case 'none-passes': {
      const found =
        gap.tests.length > 0 ? `Skipped, todo or expected to fail: ${someTests(gap.tests)}.` : 'No test was run.';
      return { message: `The gate ran ${commands}, and none of its tests passes. ${found}`, fix: teach };
    }
    case 'tests-fail':
      return {
        message: `The gate ran ${commands}, and these tests fail: ${someTests(gap.tests)}.`,
        fix: `make them pass. ${retry}\n${handOver}`,
        output: gap.output || undefined,
      };
    case 'verify-fails':
      return {
        message: `The gate ran ${commands}, which failed.`,
        fix: `make it succeed. ${retry}\n${handOver}`,
        output: gap.output || undefined,
      };
    case 'empty':
      return {
        message: `The gate ran ${commands}, but these tests check nothing: ${someTests(gap.tests)}.`,
        fix: teach,
      };
    case 'borrowed':
      return {
        message: `The gate ran ${commands} without the work, and only other features' tests fail: ${someTests(gap.tests)}.`,
        fix: teach,
      };
    case 'green-before':
      return explainGreenBefore(sighting, gap, hints, commands, handOver);
  }
}

function explainGreenBefore(
  sighting: Sighting,
  { start, reverted, scripts }: Extract<Gap, { kind: 'green-before' }>,
  hints: GateHint,
  commands: string,
  handOver: string,
): Pick<FindingDraft, 'message' | 'fix'> {
  const { passed, builtEarlier, feature } = sighting;
  const green =
    passed.length > 0 ? `${someTests(passed)} still ${passed.length > 1 ? 'pass' : 'passes'}` : 'it is still green';
  const since = start ? `before ${start.slice(0, 7)}` : 'before this change';
  let message = `The gate ran ${commands} again with ${listSome(reverted, 3)} put back to ${since}, and ${green}.`;
  if (builtEarlier) message = `The gate ran ${commands} again with no source at all, and ${green}.`;
  if (reverted.length === 0)
    message = `${builtEarlier ? 'The project has' : 'Its work changes'} no source, so ${commands} shows nothing about it.`;
  if (scripts.length > 0) message += ` ${listSome(scripts, 3)} stayed in place, as it is taken for a check script.`;

  const plain = passed.length === 0 && feature.verify;
  return {
    message,
    fix: [
      plain
        ? 'make the verify command check what the feature does. You may append "&& <a check that fails without the work>" to it.'
        : `${writeATest(sighting)} A check that something is defined or truthy is not enough.`,
      `Then run\n${recordCommand(sighting, hints, ...(builtEarlier ? ['--already-built'] : []))}`,
      builtEarlier
        ? `Do the tests reach a server that was already running? Then let the gate start it, with "app" in ${CONFIG_FILE}.`
        : `If earlier work delivered the feature, or this is a refactoring, run\n${recordCommand(sighting, hints, '--already-built')}`,
      handOver,
    ].join('\n'),
  };
}

/** What to do about a feature that passed and no longer works. */
export function regressionAdvice(feature: Feature, hints: GateHint): string {
  return [
    `If an earlier commit broke it, this finds the commit:\n${hints.gate('bisect', handleOf(feature))}`,
    `If it cannot be mended now, say that it broke:\n${hints.gate('reopen', handleOf(feature), '--reason', '<what broke>')}`,
  ].join('\n');
}

/** `verdict` follows the feature's name, as in "is not verified". */
export function gapFinding(sighting: Sighting, gap: Gap, hints: GateHint, verdict: string): FindingDraft {
  const { feature, commit } = sighting;
  const { message, ...advice } = explainGap(sighting, gap, hints);
  const where = commit ? ` at ${commit.slice(0, 7)}` : '';
  return {
    feature,
    at: fieldOf(feature, 'proof', 'state'),
    message: `${describeFeature(feature)} ${verdict}${where}. ${message}`,
    ...advice,
  };
}
