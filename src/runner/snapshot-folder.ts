// Snapshots live in the temporary folder, under a name that says which process owns them.
import { spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { existsSync, lstatSync, readdirSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

const PREFIX = 'harness-gate-snapshot-';

/** Only a name: the watchdog must know it before the folder exists. */
export function newSnapshotFolder(): string {
  return join(realpathSync(tmpdir()), `${PREFIX}${process.pid}-${randomBytes(6).toString('hex')}`);
}

export function removeSnapshot(folder: string): void {
  if (!existsSync(folder)) return;
  // Removal is the largest cost of a snapshot, and rm does it in two thirds of Node's time.
  if (process.platform !== 'win32' && spawnSync('rm', ['-rf', '--', folder]).status === 0) return;
  try {
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  } catch {
    // A file that cannot be removed yet must not cost the verdict. A later sweep tries again.
  }
}

/** Removes this user's snapshots whose gate died together with its watchdog, as in a power cut. */
export function sweepBeside(folder: string): void {
  for (const name of readdirSync(dirname(folder))) {
    const owner = new RegExp(`^${PREFIX}(\\d+)-[0-9a-f]{12}$`).exec(name)?.[1];
    if (!owner || isAlive(Number(owner))) continue;
    const path = join(dirname(folder), name);
    if (lstatSync(path, { throwIfNoEntry: false })?.uid === (process.getuid?.() ?? 0)) removeSnapshot(path);
  }
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
