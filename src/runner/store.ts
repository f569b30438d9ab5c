// The user's private folder for snapshots and locks. It is in the temporary folder, which every sandbox can write.
import { spawnSync } from 'node:child_process';
import { chmodSync, lstatSync, mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';

/** By temporary folder. */
const stores = new Map<string, string>();

export function storeFolder(): string {
  const folder = stores.get(tmpdir()) ?? openStore();
  stores.set(tmpdir(), folder);
  return folder;
}

function openStore(): string {
  const user = process.getuid?.();
  const path = join(realpathSync.native(tmpdir()), `harness-gate-${user ?? userInfo().username}`);
  const found = lstatSync(path, { throwIfNoEntry: false });
  if (!found) mkdirSync(path, { recursive: true, mode: 0o700 });
  const stats = found ?? lstatSync(path);
  if (stats.isDirectory() && (user === undefined || stats.uid === user)) {
    if (stats.mode & 0o077) chmodSync(path, 0o700);
    return path;
  }
  // Anyone can make a folder of that name. What is in someone else's is not to be trusted, so this run has its own.
  const own = mkdtempSync(`${path}-`);
  process.once('exit', () => discard(own));
  return own;
}

/** Removes a file or a folder. A symbolic link is removed, never followed. */
export function remove(path: string): void {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (!stats) return;
  try {
    rmSync(path, { recursive: true, force: true, maxRetries: 3 });
  } catch (error) {
    // Some tools, such as Go, leave folders that even their owner may not write.
    if (!stats.isDirectory()) throw error;
    makeWritable(path);
    rmSync(path, { recursive: true, force: true });
  }
}

function makeWritable(path: string): void {
  chmodSync(path, 0o700);
  for (const entry of readdirSync(path, { withFileTypes: true }))
    if (entry.isDirectory()) makeWritable(join(path, entry.name));
}

/** Removes a large folder that no verdict depends on. If that fails, a later sweep tries again. */
export function discard(path: string): void {
  // rm takes two thirds of Node's time.
  if (process.platform !== 'win32' && spawnSync('rm', ['-rf', '--', path]).status === 0) return;
  try {
    remove(path);
  } catch {
    // Another user's files, or on Windows a file that is still open.
  }
}
