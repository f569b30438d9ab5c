// Who holds what, what is finished on other branches, and what is left for this work tree. It fetches nothing.

import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { type Feature, handleOf } from '../features/feature.ts';
import { nextFeature } from '../features/select.ts';
import type { Gate } from '../gate/history/context.ts';
import { latestCommits } from '../git/commits.ts';
import { withoutRepositoryVariables } from '../git/environment.ts';
import { openRepository } from '../git/repository.ts';
import { uncommitted } from '../git/work-tree.ts';
import { type WorkTree, workTreesOf } from '../git/work-trees.ts';
import { groupBy } from '../support/collections.ts';
import { GateError } from '../support/errors.ts';
import { clip } from '../support/text.ts';
import { identityAcrossBranches, isSettled, otherTips, type Reach, type Tip } from './branches.ts';
import { type SettledElsewhere, settledElsewhere } from './elsewhere.ts';
import { type LedgerEntry, readNotes } from './notes.ts';
import { thisOwner } from './owner.ts';
import type { WorkingCopy } from './working-copy.ts';

const DEFAULT_HOURS = 4;

export interface Claim {
  note: LedgerEntry;
  id: string;
  /** The features here that it is on: none if only another branch has it, and several if they cannot be told apart. */
  features: readonly Feature[];
  /** The folder of a work tree of this clone, or else a description. */
  owner: string;
  isOwn: boolean;
}

export interface Board {
  /** The claims on work that is still to do, newest first. */
  held: Claim[];
  /** This work tree's other claims. One on a feature that it has finished stays until the others can see that. */
  done: Claim[];
  /** Those whose work tree is gone or has been idle for too long. Anyone may remove them. */
  dead: LedgerEntry[];
  elsewhere: Map<Feature, SettledElsewhere>;
  /** This work tree's own claim, or else the best free feature. */
  next: Feature | undefined;
}

export function claimLifetime({ policy }: WorkingCopy): number {
  return (policy.config?.claims?.hours ?? DEFAULT_HOURS) * 3600_000;
}

export function claimOn({ held }: Pick<Board, 'held'>, feature: Feature | undefined): Claim | undefined {
  return held.find(({ features }) => features.includes(feature as Feature));
}

export async function readBoard(
  gate: Gate,
  copy: WorkingCopy,
  { notes: known, reach = 'all' }: { notes?: readonly LedgerEntry[]; reach?: Reach } = {},
): Promise<Board> {
  const [notes, tips] = await Promise.all([
    known ?? readNotes(gate.repo, copy.policy.config?.claims?.remote),
    otherTips(gate, copy, reach),
  ]);
  const elsewhere = await settledElsewhere(gate, copy, tips, reach);
  const { live, dead } = await sortClaims(gate, copy, notes, tips);
  const isToDo = ({ features, isOwn }: Claim): boolean =>
    features.length === 0 ? !isOwn : features.some((feature) => !isSettled(feature) && !elsewhere.has(feature));
  // A claim that the remote has beats one that was made while the remote was out of reach.
  const held = [...groupBy(live.filter(isToDo), ({ note }) => note.name).values()]
    .map(([first]) => first)
    .sort((left, right) => Number(right.note.data.since) - Number(left.note.data.since));

  const taken = new Set(held.flatMap(({ features }) => features));
  const own = held
    .filter(({ isOwn }) => isOwn)
    .map(({ features }) => nextFeature(copy.features, (feature) => features.includes(feature)));
  const next =
    own.find(Boolean) ?? nextFeature(copy.features, (feature) => !taken.has(feature) && !elsewhere.has(feature));
  return { held, done: live.filter((claim) => claim.isOwn && !held.includes(claim)), dead, elsewhere, next };
}

async function sortClaims(
  gate: Gate,
  copy: WorkingCopy,
  notes: readonly LedgerEntry[],
  tips: readonly Tip[],
): Promise<{ live: Claim[]; dead: LedgerEntry[] }> {
  const me = thisOwner(gate.repo);
  const workTrees = workTreesOf(gate.repo);
  const claims = notes.filter(({ name }) => name.startsWith('claims/'));
  const ids = new Set(claims.map(({ data }) => data.id));
  const byIdentity = groupBy(
    copy.features.filter((feature) => ids.has(handleOf(feature))),
    identityAcrossBranches,
  );
  // A time far ahead comes from a wrong clock, and must not hold a feature for years.
  const isRecent = (time: number): boolean => Math.abs(Date.now() - time) < claimLifetime(copy);
  const live: Claim[] = [];
  const dead: LedgerEntry[] = [];

  for (const note of claims) {
    const { id, feature, clone, workTree, folder, machine } = note.data;
    const features = byIdentity.get(String(feature)) ?? [];
    const isOfThisClone = !note.isShared || clone === me.clone;
    const isOwn = isOfThisClone && workTree === me.workTree;
    const home = isOfThisClone ? workTrees.find(({ name }) => name === workTree) : undefined;
    // From another container, a work tree that is alive may well look missing.
    const isGone = isOfThisClone && (!home || (home.isMissing && machine === me.machine));
    const isActive = async (): Promise<boolean> =>
      isRecent(note.time) ||
      tips.some(({ time, subject }) => isRecent(time) && cites(gate, copy, subject, features)) ||
      (home !== undefined && (await changeTimes(home)).some(isRecent));
    if (typeof id === 'string' && (isOwn || (!isGone && (await isActive())))) {
      const owner = home?.root ?? `${clip(String(folder), 60)} in clone ${clip(String(clone), 16).slice(0, 6)}`;
      live.push({ note, id, features, owner, isOwn });
    } else dead.push(note);
  }
  return { live, dead };
}

function cites({ versions }: Gate, copy: WorkingCopy, subject: string, features: readonly Feature[]): boolean {
  const citations = versions.citationsIn(subject, copy.features);
  return features.some((feature) => citations.cites(feature));
}

/** When a work tree last had a commit, and when each of its uncommitted files was saved. */
async function changeTimes({ root }: WorkTree): Promise<number[]> {
  try {
    const repo = await openRepository(root, withoutRepositoryVariables(process.env));
    repo.objects.close();
    const [commits, files] = await Promise.all([latestCommits(repo, 1), uncommitted(repo, 'all')]);
    return [
      ...commits.map(({ time }) => time * 1000),
      ...files.map(({ path }) => lstatSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0),
    ];
  } catch (error) {
    // A work tree that cannot be read from here shows no activity.
    if (error instanceof GateError) return [];
    throw error;
  }
}
