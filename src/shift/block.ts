// Hands a feature to a person, and takes it back.

import { isReason } from '../features/blocked.ts';
import { blockEdits, unblockEdits } from '../features/edit.ts';
import { describeFeature, type Feature, handleOf, isPassing, isRetired } from '../features/feature.ts';
import { featureNamed, taskFinder } from '../features/select.ts';
import type { Gate } from '../gate/history/context.ts';
import { GateError } from '../support/errors.ts';
import { clip } from '../support/text.ts';
import { forgetClaimOn } from './claim.ts';
import { editLists } from './lock.ts';
import { editFeature } from './records.ts';

export function blockFeature(gate: Gate, name: string, reason: string): Promise<Feature> {
  if (!isReason(reason)) {
    throw new GateError(
      `The reason "${clip(reason, 60)}" does not say what is in the way.`,
      'say in --reason what a person must decide or do.',
    );
  }
  return editLists(gate, (copy) => {
    const feature = featureNamed(copy.features, name);
    if (isPassing(feature)) {
      throw new GateError(
        `${describeFeature(feature)} passes, so it cannot be blocked.`,
        `if it broke, first run: ${gate.command('reopen', handleOf(feature), '--reason', '<what broke>')}`,
      );
    }
    if (isRetired(feature)) throw new GateError(`${describeFeature(feature)} is retired.`, 'leave it as it is.');
    editFeature(gate.repo, copy, feature, (list) => blockEdits(list, feature, reason));
    return feature;
  });
}

/** Returns the feature as it was. One that was not blocked is left alone. */
export function unblockFeature(gate: Gate, name: string): Promise<Feature> {
  return editLists(gate, async (copy) => {
    const feature = featureNamed(copy.features, name);
    if (feature.state !== 'blocked') return feature;
    const task = taskFinder(copy.features)(feature);
    if (task?.state === 'blocked')
      throw new GateError(
        `${describeFeature(feature)} is blocked with its task.`,
        gate.command('unblock', handleOf(task)),
      );
    await forgetClaimOn(gate, copy, feature);
    editFeature(gate.repo, copy, feature, (list) => unblockEdits(list, feature, copy.policy.config?.statuses ?? {}));
    return feature;
  });
}
