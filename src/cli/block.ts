import { citationOf, describeFeature } from '../features/feature.ts';
import { withGate } from '../gate/history/context.ts';
import { blockFeature, unblockFeature } from '../shift/block.ts';
import { realReason } from '../shift/waivers.ts';
import { clip } from '../support/text.ts';
import { print } from './output.ts';
import { gitAdd, gitCommit, printSteps } from './steps.ts';

export function block(name: string, options: { reason: string; list?: string }): Promise<number> {
  const reason = realReason(options.reason);
  return withGate(options, async (gate) => {
    const feature = await blockFeature(gate, name, reason);
    printSteps(
      `${describeFeature(feature)} is blocked. Every status now begins with it, until it is unblocked or passes.`,
      [
        'Say in the handoff what you tried. If the gate refused an edit, undo it.',
        `Stage the list, and any work that is worth keeping:\n${await gitAdd(gate.repo, [feature.list])}`,
        `Commit, and go on with the next feature:\n${gitCommit(`Block ${citationOf(feature)}: ${clip(reason, 60)}`)}`,
      ],
    );
    return 0;
  });
}

export function unblock(name: string, options: { list?: string }): Promise<number> {
  return withGate(options, async (gate) => {
    const feature = await unblockFeature(gate, name);
    if (feature.state !== 'blocked') print(`${describeFeature(feature)} is not blocked. Nothing was changed.`);
    else {
      printSteps(`${describeFeature(feature)} is open again.`, [
        `Stage it:\n${await gitAdd(gate.repo, [feature.list])}`,
        `Commit:\n${gitCommit(`Unblock ${citationOf(feature)}`)}`,
      ]);
    }
    return 0;
  });
}
