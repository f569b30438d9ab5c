import { reopenEdits } from '../features/edit.ts';
import { citationOf, describeFeature, handleOf, isPassing } from '../features/feature.ts';
import { featureNamed } from '../features/select.ts';
import { withGate } from '../gate/history/context.ts';
import { committedVersion, editFeature, realReason, writeWaiver } from '../shift/records.ts';
import { readWorkingCopy } from '../shift/working-copy.ts';
import { GateError } from '../support/errors.ts';
import { clip } from '../support/text.ts';
import { gitAdd, gitCommit, printSteps } from './steps.ts';

export function reopen(name: string, options: { reason: string; list?: string }): Promise<number> {
  const reason = realReason(options.reason);
  return withGate(options, async (gate) => {
    const copy = await readWorkingCopy(gate);
    const feature = featureNamed(copy.features, name);
    const committed = await committedVersion(gate, copy, feature);
    const wasPassing = committed !== undefined && isPassing(committed);
    if (!wasPassing && !isPassing(feature)) {
      throw new GateError(
        `${describeFeature(feature)} is not passing, so there is nothing to reopen.`,
        `if an earlier commit set it back, run: ${gate.command('waive', 'passes-forward', handleOf(feature), '--reason', reason)}`,
      );
    }
    // The waiver comes first: if the command is cut short, running it again finishes the job.
    const waivers = wasPassing ? [await writeWaiver(gate, 'passes-forward', [handleOf(feature)], reason)] : [];
    editFeature(gate.repo, copy, feature, (list) => reopenEdits(list, feature, copy.policy.config?.statuses ?? {}));

    const done = `${describeFeature(feature)} is open again, and its evidence is cleared.`;
    const stage = `Stage it:\n${await gitAdd(gate.repo, [feature.list, ...waivers])}`;
    const commit = `Commit:\n${gitCommit(`Reopen ${citationOf(feature)}: ${clip(reason, 60)}`)}`;
    if (wasPassing) printSteps(`${done}\nWrote ${waivers.join()}.`, [stage, commit]);
    else printSteps(`${done}\nIts pass was never committed, so it needs no waiver.`, [stage]);
    return 0;
  });
}
