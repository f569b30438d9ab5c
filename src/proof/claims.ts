// The passes and records that a change writes. Each is only a claim until the gate has seen it.

import { isDeepStrictEqual } from 'node:util';
import type { Feature } from '../features/feature.ts';
import { isPassing } from '../features/feature.ts';
import type { ProofRecord } from '../features/proof-record.ts';
import type { Origin } from '../gate/judge/findings.ts';

export interface ClaimedPass {
  feature: Feature;
  /** The feature newly passes. Otherwise only its record is new. */
  isNew: boolean;
  builtEarlier: boolean;
  /** The feature's record before this change. */
  earlier?: ProofRecord;
}

/** The features whose pass or record the change wrote, and for which there is something to see. */
export function claimsIn({ features, transition }: Origin): ClaimedPass[] {
  // The first list of a project describes work from before the gate. Only a record in it claims more than that.
  const isFirstList = transition.parents.every(({ lists }) => lists.length === 0);
  const claim = (after: Feature, isNew: boolean, before?: Feature): ClaimedPass => ({
    feature: after,
    isNew,
    builtEarlier: after.proof?.builtEarlier === true,
    earlier: before?.proof,
  });
  return [
    ...features.newlyPassing
      .filter(({ after }) => after.proof || (after.verify && !after.untestable && !isFirstList))
      .map(({ after }) => claim(after, true)),
    ...features.changed
      .filter(({ before, after }) => isPassing(before) && isPassing(after))
      .filter(({ before, after }) => after.proof && !isDeepStrictEqual(before.proof, after.proof))
      .map(({ before, after }) => claim(after, false, before)),
  ];
}
