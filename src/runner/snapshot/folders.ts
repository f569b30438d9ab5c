// Which snapshots exist, and when they go. Each work tree has one that is kept. CI, and a gate that finds the kept one
// in use, get a spare that lasts as long as their process.
import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { digest } from '../../support/digest.ts';
import { entriesOf } from '../files.ts';
import { tryLock } from '../lock.ts';
import { discard, remove, storeFolder } from '../store.ts';

/** In a kept snapshot: the path of its work tree. It is written once, so its age is the snapshot's. */
export const OWNER = 'work-tree';
/** The copies that must not outlive the run, such as those of .env files. Each path ends in a NUL. */
export const SHORT_LOANS = 'short-loans';

/**
 * A snapshot starts afresh before the system begins to clear old files out of it, which would leave a build cache with
 * holes. macOS does that after three days and systemd after ten. It also keeps caches from growing without end.
 */
const LIFETIME_MS = (process.platform === 'darwin' ? 3 : 7) * 24 * 60 * 60 * 1000;

export function keptName(root: string): string {
  return `snapshot-${digest(root).slice(0, 12)}`;
}

export function spareName(): string {
  return `spare-${randomBytes(6).toString('hex')}`;
}

export function endShortLoans(folder: string): void {
  const list = join(folder, SHORT_LOANS);
  if (!existsSync(list)) return;
  for (const path of readFileSync(list, 'utf8').split('\0').slice(0, -1)) remove(path);
  remove(list);
}

/** Renames it first, so that half a removal is never taken for a snapshot. */
export function retire(folder: string): void {
  if (!existsSync(folder)) return;
  const retired = join(storeFolder(), spareName());
  renameSync(folder, retired);
  discard(retired);
}

/** Clears up the snapshots that no gate is using: those that are obsolete, and what a power cut left in the others. */
export function sweep(): void {
  for (const { name } of entriesOf(storeFolder())) {
    if (!/^(?:snapshot|spare)-/.test(name)) continue;
    const folder = join(storeFolder(), name);
    const lock = (isObsolete(folder) || existsSync(join(folder, SHORT_LOANS))) && tryLock(name);
    if (!lock) continue;
    try {
      if (isObsolete(folder)) retire(folder);
      else endShortLoans(folder);
    } catch {
      // Trouble with another work tree's snapshot must not cost this one its verdict.
    } finally {
      lock.release();
    }
  }
}

function isObsolete(folder: string): boolean {
  try {
    const owner = join(folder, OWNER);
    return Date.now() - statSync(owner).mtimeMs > LIFETIME_MS || !existsSync(join(readFileSync(owner, 'utf8'), '.git'));
  } catch {
    // A spare has no owner.
    return true;
  }
}
