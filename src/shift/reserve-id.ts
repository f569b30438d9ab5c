// Hands out the next number of a series of IDs, so that no other work tree or clone gets the same.

import type { Feature } from '../features/feature.ts';
import type { IdSeries } from '../features/ids.ts';
import type { Gate } from '../gate/history/context.ts';
import { digest } from '../support/digest.ts';
import { featuresAt, otherTips } from './branches.ts';
import { canWriteNotes, withLedger } from './ledger.ts';
import { type LedgerEntry, readNotes } from './notes.ts';
import type { WorkingCopy } from './working-copy.ts';

/** `models` may come from an archived list, whose IDs old tests still carry. `problem` says why others may get the same number all the same. */
export async function reserveNumber(
  gate: Gate,
  copy: WorkingCopy,
  series: IdSeries,
  models: readonly Feature[],
): Promise<{ number: number; problem: string | undefined }> {
  const remote = copy.policy.config?.claims?.remote;
  // One note for each series holds the last number that was handed out.
  const name = `ids/${digest(series.stem).slice(0, 12)}`;
  const highestOf = (features: readonly Feature[]): number =>
    features.reduce((highest, feature) => Math.max(highest, series.numberOf(feature)), 0);
  const nextAfter = async (notes: readonly LedgerEntry[]): Promise<number> => {
    const reserved = notes.filter((note) => note.name === name).map(({ data }) => data.last);
    let highest = Math.max(
      highestOf(copy.features),
      highestOf(models),
      ...(reserved.filter(Number.isSafeInteger) as number[]),
    );
    // Features that were added by hand have no reservation, and one that was just deleted is still in HEAD.
    for (const { oid } of [{ oid: 'HEAD' }, ...(await otherTips(gate, copy))])
      highest = Math.max(highest, highestOf(await featuresAt(gate, copy, oid)));
    return highest + 1;
  };

  if (!canWriteNotes(gate.repo))
    return { number: await nextAfter(await readNotes(gate.repo, remote)), problem: 'the git folder is read-only' };
  return withLedger(gate.repo, remote, async (ledger) => {
    for (;;) {
      const number = await nextAfter(ledger.notes);
      if (await ledger.write(name, { last: number })) return { number, problem: ledger.remoteProblem };
    }
  });
}
