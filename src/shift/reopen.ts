// Sets a passing feature back to open.

import { reopenEdits } from '../features/edit.ts';
import type { Feature } from '../features/feature.ts';
import { describeFeature, handleOf, isPassing } from '../features/feature.ts';
import { featureNamed } from '../features/select.ts';
import type { Gate } from '../gate/history/context.ts';
import { commitsTouching } from '../git/file-history.ts';
import { GateError } from '../support/errors.ts';
import { featuresAt, identityAcrossBranches } from './branches.ts';
import { forgetClaimOn } from './claim.ts';
import { editLists } from './lock.ts';
import { editFeature } from './records.ts';
import { reopeningsOnDisk, wasReopenedSince } from './reopenings.ts';
import { writeWaiver } from './waivers.ts';
import type { WorkingCopy } from './working-copy.ts';
import { committedVersions } from './working-copy.ts';

const VERSIONS_SEARCHED = 50;

/** A pass that was never committed needs no waiver, and then `waivers` is empty. */
export function reopenFeature(
  gate: Gate,
  name: string,
  reason: string,
): Promise<{ feature: Feature; waivers: string[] }> {
  return editLists(gate, async (copy) => {
    const feature = featureNamed(copy.features, name);
    const committed = (await committedVersions(gate, copy)).get(feature);
    const wasPassing =
      committed !== undefined &&
      (isPassing(committed) || (!isPassing(feature) && (await fellUnrecorded(gate, copy, committed))));
    if (!wasPassing && !isPassing(feature))
      throw new GateError(
        `${describeFeature(feature)} is not passing, so there is nothing to reopen.`,
        'build it, or block it if that cannot be done.',
      );
    // The waiver comes first: if the command is cut short, running it again finishes the job.
    const waivers = wasPassing ? [await writeWaiver(gate, 'passes-forward', [handleOf(feature)], reason)] : [];
    if (wasPassing) await forgetClaimOn(gate, copy, feature);
    editFeature(gate.repo, copy, feature, (list) => reopenEdits(list, feature, copy.policy.config?.statuses ?? {}));

    return { feature, waivers };
  });
}

/** A recent commit set it back with no waiver. A push is then refused, and an agent may not run `waive`. */
async function fellUnrecorded(gate: Gate, copy: WorkingCopy, feature: Feature): Promise<boolean> {
  for (const commit of await commitsTouching(gate.repo, [feature.list], VERSIONS_SEARCHED)) {
    const earlier = (await featuresAt(gate, copy, commit)).find(
      (old) => identityAcrossBranches(old) === identityAcrossBranches(feature),
    );
    if (!earlier) return false;
    if (isPassing(earlier)) return !(await wasReopenedSince(gate, commit, feature, await reopeningsOnDisk(gate)));
  }
  return false;
}
