// Writes and removes notes, in this clone or through the claims remote, so that every race has one winner.

import { randomBytes } from 'node:crypto';
import { rmSync, statSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { GitFailure } from '../git/process.ts';
import { mirrorRefs, pushRefs, updateRefs, writeNote } from '../git/refs.ts';
import type { Repository } from '../git/repository.ts';
import { canWriteIn } from '../git/writable.ts';
import type { JsonObject } from '../support/json.ts';
import { clip } from '../support/text.ts';
import { withLock } from './lock.ts';
import { KINDS, type LedgerEntry, MIRROR, MIRRORED_BRANCHES, NOTES, readNotes } from './notes.ts';

/** A push also fails while another is writing the same ref, so one failure is not yet a refusal. */
const PUSH_ATTEMPTS = 3;
const STALE_REF_LOCK_MS = 5000;

/** False in a sandbox that keeps the git folder read-only. */
export function canWriteNotes({ commonDir }: Repository): boolean {
  return canWriteIn(commonDir);
}

/** The work trees of one clone take turns, as two fetches into the same refs would fail each other. */
export function withLedger<Result>(
  repo: Repository,
  remote: string | undefined,
  job: (ledger: Ledger) => Promise<Result>,
): Promise<Result> {
  return withLock(join(repo.commonDir, 'harness-gate-notes.lock'), async () => {
    await removeStaleRefLocks(repo);
    const ledger = new Ledger(repo, remote);
    await ledger.refresh();
    return job(ledger);
  });
}

/** A git that was killed while it wrote a ref leaves a lock file, which would keep that feature from everyone. */
async function removeStaleRefLocks({ commonDir }: Repository): Promise<void> {
  const folder = join(commonDir, NOTES);
  // The folder may not exist, and a `git gc` may remove it at any moment.
  for (const name of await readdir(folder, { recursive: true }).catch(() => [])) {
    const file = name.endsWith('.lock') && statSync(join(folder, name), { throwIfNoEntry: false });
    if (file && Date.now() - file.mtimeMs > STALE_REF_LOCK_MS) rmSync(join(folder, name), { force: true });
  }
}

export class Ledger {
  notes: LedgerEntry[] = [];
  #remoteProblem: string | undefined;
  readonly #repo: Repository;
  readonly #remote: string | undefined;
  readonly #written = new Set<string>();

  constructor(repo: Repository, remote: string | undefined) {
    this.#repo = repo;
    this.#remote = remote;
  }

  /** Why the remote is not in use although the config names one. */
  get remoteProblem(): string | undefined {
    return this.#remoteProblem;
  }

  /** Whether a note that is written now goes to the remote. */
  get isShared(): boolean {
    return this.#remote !== undefined && this.#remoteProblem === undefined;
  }

  /** Also fetches the remote's branches, which show what others have finished. */
  async refresh(): Promise<void> {
    if (this.isShared) {
      const refspecs = [
        ...KINDS.map((kind) => `+${NOTES}${kind}/*:${MIRROR}${kind}/*`),
        `+refs/heads/*:${MIRRORED_BRANCHES}*`,
      ];
      const fetch = (): Promise<void> => mirrorRefs(this.#repo, this.#remote as string, refspecs);
      // A ref that moves on the remote in the middle of a fetch can fail it.
      const failure = await failureOf(fetch().catch(fetch));
      if (failure) this.#remoteProblem = `${this.#remote} could not be reached (${failure})`;
    }
    this.notes = await readNotes(this.#repo, this.#remote);
  }

  /** Replaces the note as it was last read. False means that things have changed, and the caller must look again. */
  async write(name: string, data: JsonObject): Promise<boolean> {
    // Without this, a remote that takes a push and does not keep it would be pushed to for ever.
    if (this.isShared && this.hasWritten(name)) this.#remoteProblem = 'the remote did not keep the claim';
    const isWritten = await this.#replace(name, data);
    if (isWritten) this.#written.add(name);
    return isWritten;
  }

  hasWritten(name: string): boolean {
    return this.#written.has(name);
  }

  async #replace(name: string, data: JsonObject): Promise<boolean> {
    // Pushing the hash that a ref already holds succeeds, so no two notes may ever be the same object.
    const to = await writeNote(this.#repo, JSON.stringify({ ...data, nonce: randomBytes(8).toString('hex') }));
    const held = (isShared: boolean): string =>
      this.notes.find((note) => note.name === name && note.isShared === isShared)?.oid ?? '';
    const change = { name: NOTES + name, from: held(this.isShared), to };
    if (!this.isShared) {
      await updateRefs(this.#repo, [change]);
      return true;
    }
    let failure: string | undefined;
    for (let attempt = 0; attempt < PUSH_ATTEMPTS; attempt++) {
      failure = await failureOf(pushRefs(this.#repo, this.#remote as string, [change]));
      if (!failure) return true;
      await this.refresh();
      if (held(true) !== change.from || !this.isShared) return held(true) === to;
    }
    this.#remoteProblem = `${this.#remote} refused ${NOTES}* (${failure})`;
    return false;
  }

  /** Returns the notes that are still there, because the remote could not be told. One that was replaced is spared. */
  async remove(notes: readonly LedgerEntry[]): Promise<LedgerEntry[]> {
    const deletion = (root: string) => (note: LedgerEntry) => ({ name: root + note.name, from: note.oid, to: '' });
    const [shared, local] = [notes.filter((note) => note.isShared), notes.filter((note) => !note.isShared)];
    if (local.length > 0) await updateRefs(this.#repo, local.map(deletion(NOTES)));
    if (shared.length === 0 || !this.isShared) return shared;
    if (!(await failureOf(pushRefs(this.#repo, this.#remote as string, shared.map(deletion(NOTES)))))) {
      await updateRefs(this.#repo, shared.map(deletion(MIRROR)));
      return [];
    }
    await this.refresh();
    return shared.filter(({ oid }) => this.notes.some((note) => note.oid === oid));
  }
}

async function failureOf(call: Promise<void>): Promise<string | undefined> {
  try {
    await call;
    return undefined;
  } catch (error) {
    if (!(error instanceof GitFailure)) throw error;
    return clip(error.message, 300);
  }
}
