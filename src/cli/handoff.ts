import { type Gate, withGate } from '../gate/history/context.ts';
import { refreshHandoff } from '../shift/handoff.ts';
import { listSome } from '../support/text.ts';
import { print } from './output.ts';

async function fold(gate: Gate): Promise<number> {
  const { file, folded, left } = await (await import('../shift/fold.ts')).foldNotes(gate);
  if (folded.length === 0) print('No merged branch has a note to fold.');
  else print(`Moved into ${file}: ${listSome(folded, 12)}. Remove from it what no longer holds, and commit.`);
  if (left.length > 0) print(`Left, as they are not merged yet: ${listSome(left, 12)}.`);
  return 0;
}

export function handoff(options: { list?: string; fold?: boolean }): Promise<number> {
  return withGate(options, async (gate) => {
    if (options.fold) return fold(gate);
    const { file, changed } = await refreshHandoff(gate);
    print(`The generated block of ${file} ${changed ? 'is refreshed' : 'was up to date'}.`);
    print('It does not count as an update: write outside it what you did, what is unverified and what comes next.');
    return 0;
  });
}
