// Takes a feature for this work tree, and gives it back.

import { dependencyFinder, waitingOn } from '../features/dependencies.ts';
import { citationOf, describeFeature, type Feature, handleOf } from '../features/feature.ts';
import { featureNamed } from '../features/select.ts';
import type { Gate } from '../gate/history/context.ts';
import { digest } from '../support/digest.ts';
import { GateError } from '../support/errors.ts';
import { listSome } from '../support/text.ts';
import { type Board, type Claim, claimLifetime, claimOn, readBoard } from './board.ts';
import { featuresAt, identityAcrossBranches, isSettled, sharedTips } from './branches.ts';
import { canWriteNotes, type Ledger, withLedger } from './ledger.ts';
import { nameThisClone, thisOwner } from './owner.ts';
import { mayHaveClaims } from './parallel.ts';
import { readWorkingCopy, type WorkingCopy } from './working-copy.ts';

/** A claim is renewed once this share of its lifetime has gone, so that repeating the command seldom needs a push. */
const RENEW_AFTER = 1 / 20;

export interface ClaimResult {
  copy: WorkingCopy;
  board: Board;
  /** Undefined if nothing was claimed. */
  feature: Feature | undefined;
  /** Why the feature that was asked for by name cannot be had. */
  obstacle: string | undefined;
  remoteProblem: string | undefined;
}

export async function claimFeature(gate: Gate, name: string | undefined): Promise<ClaimResult> {
  const copy = await readWorkingCopy(gate);
  const named = name === undefined ? undefined : featureNamed(copy.features, name);
  const choose = (board: Board): Omit<ClaimResult, 'remoteProblem'> => {
    const cause = named && obstacleTo(named, copy, board);
    const obstacle = named && cause && `${describeFeature(named)} ${cause}.`;
    return { copy, board, feature: obstacle ? undefined : (named ?? board.next), obstacle };
  };

  if (!canWriteNotes(gate.repo)) {
    // The loop outside a sandbox may have claimed for the agent inside it.
    const choice = choose(await readBoard(gate, copy));
    if (choice.feature && !claimOn(choice.board, choice.feature)) throw readOnlyError(gate);
    return { ...choice, remoteProblem: undefined };
  }

  return withLedger(gate.repo, copy.policy.config?.claims?.remote, async (ledger) => {
    nameThisClone(gate.repo);
    // The board is read again after a win too: someone may have claimed, finished and let go of the feature meanwhile.
    for (;;) {
      const choice = choose(await readBoard(gate, copy, { notes: ledger.notes }));
      const { board, feature } = choice;
      const isDue = ({ note }: Claim): boolean =>
        !ledger.hasWritten(note.name) &&
        (note.isShared === ledger.isShared
          ? Date.now() - note.time > claimLifetime(copy) * RENEW_AFTER
          : ledger.isShared);
      const own = claimOn(board, feature);
      const ended = await endedClaims(gate, copy, board);
      const kept = [...board.held, ...board.done].filter((claim) => claim.isOwn && !ended.includes(claim));
      const due = feature && !own ? newClaim(gate, feature) : kept.find(isDue)?.note;
      if (!due) {
        await ledger.remove([...ended.map(({ note }) => note), ...board.dead]);
        return { ...choice, remoteProblem: ledger.remoteProblem };
      }
      if (await ledger.write(due.name, due.data)) await ledger.refresh();
    }
  });
}

function newClaim({ repo }: Gate, feature: Feature): Pick<Claim['note'], 'name' | 'data'> {
  const identity = identityAcrossBranches(feature);
  const hint = feature.key.replace(/[^a-z0-9]+/g, '-').slice(0, 30);
  return {
    name: `claims/${feature.id === undefined ? '' : `${hint}-`}${digest(identity).slice(0, 12)}`,
    data: { id: handleOf(feature), feature: identity, since: Date.now(), ...thisOwner(repo) },
  };
}

function obstacleTo(feature: Feature, copy: WorkingCopy, board: Board): string | undefined {
  if (isSettled(feature)) return `is ${feature.state}`;
  const other = board.elsewhere.get(feature);
  if (other) return `is ${other.state} on ${other.branch}. Merge that, or delete it if it was given up`;
  const claim = claimOn(board, feature);
  if (claim && !claim.isOwn) return `is held by ${claim.owner}`;
  const waiting = waitingOn(feature, dependencyFinder(copy.features));
  return waiting.length > 0 ? `waits for ${listSome(waiting.map(citationOf))}` : undefined;
}

/** This work tree's claims that protect nothing any more, as the others can see what became of the feature. */
async function endedClaims(gate: Gate, copy: WorkingCopy, board: Board): Promise<Claim[]> {
  const ended: Claim[] = [];
  for (const claim of board.done) if (!(await isFinishedInPrivate(gate, copy, board, claim))) ended.push(claim);
  return ended;
}

async function isFinishedInPrivate(
  gate: Gate,
  copy: WorkingCopy,
  { elsewhere }: Board,
  claim: Claim,
): Promise<boolean> {
  const { features, id, note } = claim;
  if (features.length === 0 || !features.every((feature) => isSettled(feature) || elsewhere.has(feature))) return false;
  const hasRemote = copy.policy.config?.claims?.remote !== undefined;
  if (!hasRemote && features.every((feature) => elsewhere.has(feature))) return false;
  for (const { oid } of hasRemote ? await sharedTips(gate, copy) : [{ oid: 'HEAD' }]) {
    const versions = (await featuresAt(gate, copy, oid)).filter((other) => handleOf(other) === id);
    if (versions.some((other) => isSettled(other) && identityAcrossBranches(other) === note.data.feature)) return false;
  }
  return true;
}

export interface Released {
  released: Claim[];
  /** Claims on features that are finished here, where the others cannot see it yet. */
  kept: Claim[];
  /** Someone else's claim on the named feature, which was left alone. */
  foreign: Claim | undefined;
}

/** Without a name, gives back all that this work tree holds. */
export async function releaseClaims(gate: Gate, name: string | undefined, force: boolean): Promise<Released> {
  const copy = await readWorkingCopy(gate);
  const named = name === undefined ? undefined : featureNamed(copy.features, name);
  if (!canWriteNotes(gate.repo)) throw readOnlyError(gate);
  return withLedger(gate.repo, copy.policy.config?.claims?.remote, async (ledger) => {
    const board = await readBoard(gate, copy, { notes: ledger.notes });
    const chosen = [...board.held, ...board.done].filter((claim) =>
      named ? claim.features.includes(named) : claim.isOwn,
    );
    const foreign = chosen.find(({ isOwn }) => !isOwn && !force);
    const ended = await endedClaims(gate, copy, board);
    const kept = named ? [] : board.done.filter((claim) => !ended.includes(claim));
    const gone = chosen.filter((claim) => claim !== foreign && !kept.includes(claim));
    if ((await ledger.remove(gone.map(({ note }) => note))).length > 0) throw notReleasedError(ledger, named);
    return { released: gone.filter((claim) => !ended.includes(claim)), kept, foreign };
  });
}

/**
 * For a passing or blocked feature that is opened again. A claim on it has ended, but its ref may still be there,
 * and would come back to life. Where the ref cannot be removed, it runs out like any other.
 */
export async function forgetClaimOn(gate: Gate, { policy }: WorkingCopy, feature: Feature): Promise<void> {
  if (!mayHaveClaims(gate.repo, policy) || !canWriteNotes(gate.repo)) return;
  await withLedger(gate.repo, policy.config?.claims?.remote, (ledger) =>
    ledger.remove(ledger.notes.filter(({ data }) => data.feature === identityAcrossBranches(feature))),
  );
}

function notReleasedError({ remoteProblem }: Ledger, feature: Feature | undefined): GateError {
  return new GateError(
    `The claim${feature ? ` on ${describeFeature(feature)}` : ''} stays, as ${remoteProblem ?? 'the remote did not delete it'}.`,
    'try again later. It also ends by itself after "claims.hours".',
  );
}

function readOnlyError({ repo }: Gate): GateError {
  return new GateError(
    `Claims are kept in ${repo.commonDir}, which cannot be written from here.`,
    'run this outside the sandbox, or let the sandbox write that folder.',
  );
}
