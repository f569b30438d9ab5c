// Lets one command at a time edit the lists of a work tree.

import { dirname, join } from 'node:path';
import type { Gate } from '../gate/history/context.ts';
import { canWriteIn } from '../git/writable.ts';
import { GateError, messageOf } from '../support/errors.ts';
import { readWorkingCopy, type WorkingCopy } from './working-copy.ts';

/**
 * The lock is an empty folder, which git does not see. It is in the work tree because every command that edits a list
 * can write there, while a sandbox may have a read-only git folder and a temporary folder of its own.
 */
const LOCK = '.harness-gate.lock';

/** A holder renews its lock every second. One that was killed is known by the lock's age, not by a process ID. */
const TIMING = {
  stale: 8000,
  update: 1000,
  retries: { retries: 1200, minTimeout: 10, maxTimeout: 50, factor: 1.3, randomize: true },
};

/**
 * Takes the lock, reads the working copy afresh and lets `edit` write. Others wait meanwhile, so anything slow, such as
 * a test run, belongs before this call. Calls must not be nested.
 */
export function editLists<Result>(gate: Gate, edit: (copy: WorkingCopy) => Result | Promise<Result>): Promise<Result> {
  return withLock(join(gate.repo.root, LOCK), async () => edit(await readWorkingCopy(gate)));
}

export async function withLock<Result>(path: string, job: () => Promise<Result>): Promise<Result> {
  // Two waiters could each break a dead holder's lock and both go on, so only the one that is next in line may try.
  const leaveLine = await take(`${path}-next`);
  const release = await take(path).finally(leaveLine);
  try {
    return await job();
  } finally {
    await release();
  }
}

async function take(path: string): Promise<() => Promise<void>> {
  const { default: lockfile } = await import('proper-lockfile');
  // A holder that was suspended may lose its lock. It then overwrites nothing, as each write checks the file first.
  const options = { ...TIMING, lockfilePath: path, realpath: false, onCompromised: () => {} };
  try {
    // Without this, a folder that cannot be written would be tried again for a minute.
    if (!canWriteIn(dirname(path))) throw new Error('its folder is read-only');
    const release = await lockfile.lock(path, options);
    return () => release().catch(() => {});
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ELOCKED')
      throw new GateError(`Other commands have held ${path} for a minute.`, 'wait for them, and try again.');
    throw new GateError(`A lock could not be taken: ${messageOf(error)}`, `make ${dirname(path)} writable.`);
  }
}
