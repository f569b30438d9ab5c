// The tests make and remove a great many small files, which is quicker in memory where the machine has room.
import { accessSync, constants, mkdtempSync, rmSync, statfsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const MEMORY = '/dev/shm';
const ROOM = 2 * 2 ** 30;

export default function setup() {
  let folder: string | undefined;
  try {
    const { bavail, bsize } = statfsSync(MEMORY);
    folder = mkdtempSync(join(MEMORY, 'harness-gate-tests-'));
    // A container may forbid programs there, and hooks are programs.
    writeFileSync(join(folder, 'hook'), '', { mode: 0o755 });
    accessSync(join(folder, 'hook'), constants.X_OK);
    if (bavail * bsize >= ROOM) process.env.TMPDIR = folder;
  } catch {
    // The usual temporary folder serves too.
  }
  return () => folder && rmSync(folder, { recursive: true, force: true });
}
