// Gives one gate a snapshot folder to itself.
import { appendFileSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isCi } from '../../support/ci.ts';
import { startWatchdog, type Watchdog } from '../guard.ts';
import { type Lock, tryLock } from '../lock.ts';
import { discard, storeFolder } from '../store.ts';
import { endShortLoans, keptName, OWNER, SHORT_LOANS, spareName } from './folders.ts';

export interface Lease {
  folder: string;
  lock: Lock;
  /** Names a copy, before it is made, that is to be removed when the lease ends, however it ends. */
  lendBriefly(path: string): void;
  end(): void;
}

/** Long enough for the watchdog of a killed gate to finish. A gate that is still at work is not waited for. */
const PATIENCE_MS = 3000;

/**
 * A line of input says that the gate has cleaned up. Otherwise this does, and it holds the lock until the killed gate's
 * commands have been ended too. $1 is the list of short loans, and $2 a folder to remove, if any.
 */
const CLEAN_UP = `
read -r _ && exit
xargs -0 rm -rf -- <"$1"
sleep 2
rm -f -- "$1"
[ -z "$2" ] || rm -rf -- "$2"`;

/** By work tree, the spares that this process has made and is not using at the moment. */
const idleSpares = new Map<string, Lease>();

export async function takeLease(root: string, signal: AbortSignal): Promise<Lease> {
  const spare = idleSpares.get(root);
  idleSpares.delete(root);
  return spare ?? (isCi() ? undefined : await leaseKept(root, signal)) ?? leaseSpare(root);
}

async function leaseKept(root: string, signal: AbortSignal): Promise<Lease | undefined> {
  const name = keptName(root);
  const deadline = performance.now() + PATIENCE_MS;
  let lock = tryLock(name);
  while (!lock && performance.now() < deadline) {
    // The pause varies, so that two gates that refused each other do not meet again.
    await sleep(20 + Math.random() * 60, undefined, { signal });
    lock = tryLock(name);
  }
  if (!lock) return undefined;

  const folder = join(storeFolder(), name);
  mkdirSync(folder, { recursive: true });
  if (!existsSync(join(folder, OWNER))) writeFileSync(join(folder, OWNER), root);
  endShortLoans(folder);
  const watchdog = await watch(folder, lock, '');
  const { release } = lock;
  return leaseOf(folder, lock, () => {
    watchdog.tell('');
    watchdog.end();
    release();
  });
}

async function leaseSpare(root: string): Promise<Lease> {
  const name = spareName();
  const lock = tryLock(name);
  if (!lock) return leaseSpare(root);
  const folder = join(storeFolder(), name);
  const watchdog = await watch(folder, lock, folder);
  mkdirSync(folder);
  process.once('exit', () => {
    discard(folder);
    watchdog.tell('');
    lock.release();
  });
  const lease = leaseOf(folder, lock, () => idleSpares.set(root, lease));
  return lease;
}

function watch(folder: string, lock: Lock, doomed: string): Promise<Watchdog> {
  return startWatchdog(CLEAN_UP, [join(folder, SHORT_LOANS), doomed], lock.file);
}

function leaseOf(folder: string, lock: Lock, giveBack: () => void): Lease {
  return {
    folder,
    lock,
    lendBriefly: (path) => appendFileSync(join(folder, SHORT_LOANS), `${path}\0`),
    end() {
      endShortLoans(folder);
      giveBack();
    },
  };
}
