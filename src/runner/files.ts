// Reads folders and files that may vanish or be unreadable at any moment.
import { type Dirent, lstatSync, readdirSync, type Stats } from 'node:fs';

/** Nothing for a folder that is missing or may not be read. */
export function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch (error) {
    if (isOutOfReach(error)) return [];
    throw error;
  }
}

export function isOutOfReach(error: unknown): boolean {
  return ['ENOENT', 'ENOTDIR', 'EACCES', 'EPERM', 'ELOOP'].includes((error as NodeJS.ErrnoException).code ?? '');
}

/** Changes whenever a file is written or replaced. It is empty for a missing one. */
export function signatureOf(path: string): string {
  let stats: Stats | undefined;
  try {
    stats = lstatSync(path, { throwIfNoEntry: false });
  } catch (error) {
    if (!isOutOfReach(error)) throw error;
  }
  if (!stats) return '';
  // No tool can set a ctime. But a file that pnpm or uv shares gets a new one whenever another project links to it.
  return `${stats.ino} ${stats.size} ${stats.mode} ${stats.nlink > 1 ? stats.mtimeMs : stats.ctimeMs}`;
}
