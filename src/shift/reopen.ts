// Sets a passing feature back to open.

import { reopenEdits } from '../features/edit.ts';
import type { Feature } from '../features/feature.ts';
import { describeFeature, handleOf, isPassing } from '../features/feature.ts';
import { featureNamed } from '../features/select.ts';
import type { Gate } from '../gate/history/context.ts';
import { GateError } from '../support/errors.ts';
import { forgetClaimOn } from './claim.ts';
import { editLists } from './lock.ts';
import { committedVersion, editFeature, writeWaiver } from './records.ts';

/** A pass that was never committed needs no waiver, and then `waivers` is empty. */
export function reopenFeature(
  gate: Gate,
  name: string,
  reason: string,
): Promise<{ feature: Feature; waivers: string[] }> {
  return editLists(gate, async (copy) => {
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
    if (wasPassing) await forgetClaimOn(gate, copy, feature);
    editFeature(gate.repo, copy, feature, (list) => reopenEdits(list, feature, copy.policy.config?.statuses ?? {}));

    return { feature, waivers };
  });
}
