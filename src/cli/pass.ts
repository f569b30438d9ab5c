import { citationOf, describeFeature, handleOf, titleOf } from '../features/feature.ts';
import { proofLevel } from '../features/proof-record.ts';
import type { Gate } from '../gate/history/context.ts';
import { withGate } from '../gate/history/context.ts';
import { isBlocking } from '../gate/judge/verdict.ts';
import { findingJson } from '../report/json.ts';
import { sightingText } from '../report/proof-text.ts';
import { findingsText } from '../report/text.ts';
import type { PassRequest, PassResult } from '../shift/pass.ts';
import { passFeature } from '../shift/pass.ts';
import type { JsonObject } from '../support/json.ts';
import { formatJson } from '../support/json.ts';
import { clip, listSome } from '../support/text.ts';
import { paint, print, write } from './output.ts';
import { fromHere, gitCommit, printSteps } from './steps.ts';

export function pass(name: string, options: PassRequest & { format: string; list?: string }): Promise<number> {
  return withGate({ ...options, writesTrees: true }, async (gate) => {
    const result = await passFeature(gate, name, options);
    const ok = result.outcome === 'passed' || result.outcome === 'unchanged';
    if (options.format === 'json') write(formatJson({ version: 1, ok, ...passJson(result) }));
    else printResult(gate, result);
    return ok ? 0 : 1;
  });
}

function passJson(result: PassResult): JsonObject {
  const { feature } = result;
  const record =
    result.outcome === 'passed' ? result.record : result.outcome === 'unchanged' ? feature.proof : undefined;
  const passes = result.outcome === 'passed' || result.outcome === 'unchanged';
  return {
    id: handleOf(feature),
    level: passes ? proofLevel({ proof: record }) : null,
    tests: record?.tests ?? [],
    builtEarlier: record?.builtEarlier === true,
    waitingOn: result.outcome === 'waiting' ? result.dependencies.map(({ label }) => label) : [],
    findings: 'findings' in result ? result.findings.map(findingJson) : [],
  };
}

function printResult(gate: Gate, result: PassResult): void {
  const { feature } = result;
  if (result.outcome === 'unchanged') {
    const refresh = gate.command('prove', handleOf(feature));
    print(
      `${describeFeature(feature)} already passes, as ${proofLevel(feature)}. Nothing was changed. To renew its proof: ${refresh}`,
    );
    return;
  }
  if (result.outcome === 'waiting') {
    const open = listSome(result.dependencies.map(citationOf));
    print(`${describeFeature(feature)} depends on ${open}, not yet passing.\n  Fix: finish ${open} first.`);
    return;
  }
  const { findings, sighting } = result;
  if (findings.length > 0) write(`${findingsText({ findings, subjects: new Map() }, paint)}\n\n`);
  if (result.outcome === 'refused') {
    print(`${citationOf(feature)} does not pass. The list was not changed.`);
    return;
  }
  const { evidence, handoff, record } = result;
  const done = [
    `${describeFeature(feature)} now passes in ${feature.list}.`,
    record || sighting.level === 'claimed'
      ? sightingText(sighting)
      : 'Level: claimed. Its "proof" field is your own, so the gate has no room for a record.',
    ...(evidence ? [`Evidence: ${evidence}`] : []),
  ];
  printSteps(done.join('\n'), [
    ...(findings.some(isBlocking) ? ['Mend the error above, for which the commit would be refused.'] : []),
    ...(handoff
      ? [`Write in ${fromHere(gate.repo, handoff)} what you did, what is unverified and what comes next.`]
      : []),
    "Stage the feature's code, the list and the handoff:\ngit add -A",
    `Commit:\n${gitCommit(`${citationOf(feature)}: ${clip(titleOf(feature), 60)}`)}`,
  ]);
}
