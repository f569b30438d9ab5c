// Every `reopen` leaves a waiver, so the waivers tell whether an old pass has been undone on the record.

import type { Feature } from '../features/feature.ts';
import type { Gate } from '../gate/history/context.ts';
import { WAIVER_FOLDER } from '../gate/policy/manifest.ts';
import { readWaiver, type Waiver, waiverFor } from '../gate/policy/waivers.ts';
import { treeOf } from '../git/commits.ts';
import { contentOnDisk, filesOnDisk } from './disk.ts';

export async function reopeningsOnDisk({ repo }: Gate): Promise<Waiver[]> {
  const waivers: Waiver[] = [];
  for (const file of filesOnDisk(repo, WAIVER_FOLDER)) {
    const content = contentOnDisk(repo, file);
    const waiver = content && (await readWaiver(file, content));
    if (waiver && !('cause' in waiver) && waiver.rule === 'passes-forward') waivers.push(waiver);
  }
  return waivers;
}

/** True if one of the waivers is for this feature, and `commit` does not have it yet. */
export async function wasReopenedSince(
  { repo }: Gate,
  commit: string,
  feature: Feature,
  waivers: readonly Waiver[],
): Promise<boolean> {
  for (const waiver of waivers.filter((one) => waiverFor([one], 'passes-forward', [feature])))
    if (!(await repo.trees.oidOf(await treeOf(repo, commit), waiver.file))) return true;
  return false;
}
