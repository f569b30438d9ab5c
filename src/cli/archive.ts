import { withGate } from '../gate/history/context.ts';
import { archiveLists } from '../shift/archive.ts';
import { realReason } from '../shift/waivers.ts';
import { clip, plural } from '../support/text.ts';
import { APPROVAL_NOTE, gitAdd, gitCommit, printSteps } from './steps.ts';

export function archive(options: { finished?: boolean; reason?: string; list?: string }): Promise<number> {
  const given = options.reason === undefined ? undefined : realReason(options.reason);
  return withGate(options, async (gate) => {
    const { wasFinished, reason, lists, emptied, paths } = await archiveLists(gate, {
      finished: options.finished === true,
      reason: given,
    });
    const done = [
      ...lists.map(({ path, copy, features }) => `Kept the ${plural(features, 'feature')} of ${path} in ${copy}.`),
      emptied
        ? 'The list is now empty. Add the new features in this commit or a later one.'
        : 'The work tree already holds the new list, which was left as it is.',
      `Wrote the waiver that starts a fresh list. ${wasFinished ? 'As every feature passed, it needs no approval.' : APPROVAL_NOTE}`,
    ];
    printSteps(done.join('\n'), [
      `Stage it:\n${await gitAdd(gate.repo, paths)}`,
      `Commit:\n${gitCommit('Start a new milestone', `No-Feature: ${clip(reason, 200)}`)}`,
    ]);
    return 0;
  });
}
