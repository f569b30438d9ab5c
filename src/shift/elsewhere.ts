// What other branches have done to the lists, so that finished work is not handed out again.

import { version } from '../../package.json';
import type { Feature } from '../features/feature.ts';
import type { Gate } from '../gate/history/context.ts';
import { findCommit } from '../git/commits.ts';
import { forksFrom } from '../git/forks.ts';
import type { Repository } from '../git/repository.ts';
import { FileCache } from '../runner/file-cache.ts';
import { groupBy } from '../support/collections.ts';
import { BranchReader, type Settlement } from './branch-reader.ts';
import { identityAcrossBranches, isSettled, type Reach, type Tip } from './branches.ts';
import { reopeningsOnDisk, wasReopenedSince } from './reopenings.ts';
import type { WorkingCopy } from './working-copy.ts';

export interface SettledElsewhere extends Pick<Feature, 'state' | 'blockedReason'> {
  branch: string;
}

interface TipNews {
  tip: Tip;
  settlements: Settlement[];
}

/** The features that are open here, but that another branch has settled. */
export async function settledElsewhere(
  gate: Gate,
  copy: WorkingCopy,
  tips: readonly Tip[],
  reach: Reach,
): Promise<Map<Feature, SettledElsewhere>> {
  const found = new Map<Feature, SettledElsewhere>();
  if (tips.length === 0) return found;
  const byTip = await settlementsOn(gate.repo, copy, tips, reach);
  const keys = new Set(byTip.flatMap(({ settlements }) => settlements.map(({ id, key }) => id && key)));
  const open = groupBy(
    copy.features.filter((feature) => keys.has(feature.id && feature.key) && !isSettled(feature)),
    identityAcrossBranches,
  );
  const reopenings = open.size > 0 ? await reopeningsOnDisk(gate) : [];
  for (const { tip, settlements } of byTip) {
    for (const { identity, state, blockedReason } of settlements) {
      for (const feature of open.get(identity)?.filter((one) => !found.has(one)) ?? []) {
        // A branch that was squashed or rebased in still looks unmerged, long after its pass has been undone.
        if (state === 'passing' && (await wasReopenedSince(gate, tip.oid, feature, reopenings))) continue;
        found.set(feature, { state, blockedReason, branch: tip.name });
      }
    }
  }
  return found;
}

/**
 * What a branch has settled depends only on its tip and its fork, so the first work tree that meets the pair compares
 * them for all. Otherwise every `status` would parse the lists of every branch.
 */
async function settlementsOn(
  repo: Repository,
  copy: WorkingCopy,
  tips: readonly Tip[],
  reach: Reach,
): Promise<TipNews[]> {
  const forks = await forksOf(repo, tips);
  const cache = new FileCache<Settlement[]>(repo, 'branches');
  const reading = [version, copy.lists.map(({ path }) => path), [...copy.policy.statuses]];
  const byTip: TipNews[] = [];
  let reader: BranchReader | undefined;
  for (const tip of tips) {
    const key = [reading, forks.get(tip.oid), tip.oid];
    let settlements = cache.read(key);
    if (!settlements) {
      reader ??= new BranchReader(repo, copy, reach);
      settlements = await reader.settledBetween(forks.get(tip.oid), tip.oid);
      if (settlements) cache.write(key, settlements);
    }
    byTip.push({ tip, settlements: settlements ?? [] });
  }
  reader?.close();
  return byTip;
}

/** By tip. git is asked only about the branches that have moved, or about all if HEAD has. */
async function forksOf(repo: Repository, tips: readonly Tip[]): Promise<Map<string, string | undefined>> {
  const head = (await findCommit(repo, 'HEAD'))?.sha;
  if (!head) return new Map();
  const cache = new FileCache<string>(repo, 'forks');
  const forks = new Map(tips.map(({ oid }) => [oid, cache.read([head, oid])]));
  const unknown = [...forks.keys()].filter((tip) => !forks.get(tip));
  for (const [tip, fork] of unknown.length > 0 ? await forksFrom(repo, head, unknown) : []) {
    forks.set(tip, fork);
    // A shallow clone may find a later fork once it has more of the history.
    if (fork && !repo.shallow) cache.write([head, tip], fork);
  }
  return forks;
}
