// The end of every fix that only a waiver can replace. An agent may not write one, so it is told how to hand over.
import { type Feature, handleOf, isPassing } from '../features/feature.ts';
import type { Hints } from './rule.ts';

/**
 * Follows a sentence that says how to undo the change. Give `feature` if the finding is about one, so that the command
 * names it. A passing feature cannot be blocked, so the agent is then told to block the one that it is working on.
 */
export function waiverAdvice(hints: Pick<Hints, 'gate'>, feature?: Feature): string {
  const name = feature && !isPassing(feature) ? handleOf(feature) : '<id>';
  return [
    'If the work cannot go on without this change, undo it and hand the feature to a person:',
    hints.gate('block', name, '--reason', '<what must change, and why>'),
    'A maintainer, not an agent, can allow it: stage the change, then run',
    hints.gate('waive', '--staged', '--reason', '<why>'),
  ].join('\n');
}
