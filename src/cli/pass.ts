import { citationOf, describeFeature, titleOf } from '../features/feature.ts';
import { withGate } from '../gate/history/context.ts';
import { findingsText } from '../report/text.ts';
import { passFeature } from '../shift/pass.ts';
import { clip, listSome } from '../support/text.ts';
import { paint, print, write } from './output.ts';
import { fromHere, gitCommit, printSteps } from './steps.ts';

export function pass(name: string, options: { evidence?: string; list?: string }): Promise<number> {
  return withGate(options, async (gate) => {
    const result = await passFeature(gate, name, options.evidence?.trim());
    const { feature } = result;
    if (result.outcome === 'unchanged') {
      print(`${describeFeature(feature)} already passes. Nothing was changed.`);
      return 0;
    }
    if (result.outcome === 'waiting') {
      const open = listSome(result.dependencies.map(citationOf));
      print(`${describeFeature(feature)} depends on ${open}, not yet passing.\n  Fix: finish ${open} first.`);
      return 1;
    }
    if (result.verdict.findings.length > 0) write(`${findingsText(result.verdict, paint)}\n\n`);
    if (result.outcome === 'refused') {
      print(`${citationOf(feature)} does not pass. The list was not changed.`);
      return 1;
    }
    const { evidence, handoff } = result;
    printSteps(`${describeFeature(feature)} now passes in ${feature.list}.${evidence && `\nEvidence: ${evidence}`}`, [
      ...(handoff
        ? [`Write in ${fromHere(gate.repo, handoff)} what you did, what is unverified and what comes next.`]
        : []),
      "Stage the feature's code, the list and the handoff:\ngit add -A",
      `Commit:\n${gitCommit(`${citationOf(feature)}: ${clip(titleOf(feature), 60)}`)}`,
    ]);
    return 0;
  });
}
