import { citationOf, describeFeature } from '../features/feature.ts';
import { withGate } from '../gate/history/context.ts';
import { reopenFeature } from '../shift/reopen.ts';
import { realReason } from '../shift/waivers.ts';
import { clip } from '../support/text.ts';
import { gitAdd, gitCommit, printSteps } from './steps.ts';

export function reopen(name: string, options: { reason: string; list?: string }): Promise<number> {
  const reason = realReason(options.reason);
  return withGate(options, async (gate) => {
    const { feature, waivers } = await reopenFeature(gate, name, reason);
    const done = `${describeFeature(feature)} is open again, and its evidence is cleared.`;
    const stage = `Stage it:\n${await gitAdd(gate.repo, [feature.list, ...waivers])}`;
    const commit = `Commit:\n${gitCommit(`Reopen ${citationOf(feature)}: ${clip(reason, 60)}`)}`;
    if (waivers.length > 0) printSteps(`${done}\nWrote ${waivers.join()}.`, [stage, commit]);
    else printSteps(`${done}\nIts pass was never committed, so it needs no waiver.`, [stage]);
    return 0;
  });
}
