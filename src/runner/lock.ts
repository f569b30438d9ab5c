// Locks that end exactly when their holder does, however it ends.
//
// A holder keeps a named pipe open, and the system tells anyone who asks whether that pipe still has a reader. A process
// ID would say nothing across PID namespaces, and a lock that expires would be taken from a gate that is only suspended.
import { spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import {
  closeSync,
  constants,
  lstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  unlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { storeFolder } from './store.ts';

export interface Lock {
  /** A child process that inherits this open file keeps the lock, should the gate be killed. */
  file: number | undefined;
  release(): void;
}

/** A lock's file is made under this name, and renamed once it is open. Until then it would look abandoned. */
const UNFINISHED = 'new';
const UNFINISHED_MS = 24 * 60 * 60 * 1000;

/** Undefined if another gate holds it. Two that ask at the same instant may both be refused, but never both served. */
export function tryLock(name: string): Lock | undefined {
  const folder = join(storeFolder(), 'locks');
  mkdirSync(folder, { recursive: true });
  if (holders(folder, name).length > 0) return undefined;

  const id = randomBytes(8).toString('hex');
  const [unfinished, path] = [join(folder, `${UNFINISHED}.${id}`), join(folder, `${name}.${id}`)];
  const isPipe = process.platform !== 'win32' && spawnSync('mkfifo', [unfinished]).status === 0;
  // Windows has neither such pipes nor PID namespaces.
  if (!isPipe) writeFileSync(unfinished, String(process.pid));
  const file = isPipe ? openSync(unfinished, constants.O_RDONLY | constants.O_NONBLOCK) : undefined;
  renameSync(unfinished, path);
  const release = (): void => {
    unlinkQuietly(path);
    if (file !== undefined) closeSync(file);
  };
  if (holders(folder, name).length === 1) return { file, release };
  release();
  return undefined;
}

/** It also clears away the files of holders that have died, whichever lock they held. */
function holders(folder: string, name: string): string[] {
  const live: string[] = [];
  for (const entry of readdirSync(folder)) {
    const path = join(folder, entry);
    if (!isHeld(path, entry.startsWith(`${UNFINISHED}.`))) unlinkQuietly(path);
    else if (entry.startsWith(`${name}.`)) live.push(entry);
  }
  return live;
}

function isHeld(path: string, isUnfinished: boolean): boolean {
  try {
    const stats = lstatSync(path);
    if (isUnfinished) return Date.now() - stats.mtimeMs < UNFINISHED_MS;
    if (stats.isFIFO()) closeSync(openSync(path, constants.O_WRONLY | constants.O_NONBLOCK));
    else process.kill(Number(readFileSync(path, 'utf8')), 0);
    return true;
  } catch (error) {
    // The pipe has no reader, the process is gone, or the lock has just been released.
    return !['ENXIO', 'ESRCH', 'ENOENT'].includes((error as NodeJS.ErrnoException).code ?? '');
  }
}

function unlinkQuietly(path: string): void {
  try {
    unlinkSync(path);
  } catch {
    // Another gate was quicker.
  }
}
