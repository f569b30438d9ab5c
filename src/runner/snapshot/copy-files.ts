// Copies the files and links of dependency folders. They are true copies, never hard links, so nothing that a command
// does to them reaches the real files.
import { constants, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { copyFile, unlink } from 'node:fs/promises';
import { isOutOfReach } from '../files.ts';
import { remove } from '../store.ts';
import type { Layout, Loan } from './layout.ts';

export interface Link {
  to: string;
  target: string;
  isFolder: boolean;
}

/** Files in which installers write absolute paths: launchers, their own records, and Python's editable installs. */
const NAMES_PATHS =
  /[\\/](?:(?:\.bin|bin|Scripts)[\\/][^\\/]+|node_modules[\\/]\.[^\\/]+|[^\\/]+\.(?:pth|egg-link)|_[^\\/]*editable[^\\/]*\.py|site-packages[\\/]_[^\\/]+\.py|direct_url\.json)$/;
const MOST_REWRITTEN_BYTES = 4 * 1024 * 1024;
const WORKERS = 8;

/** Every worker has stopped by the time that this fails, so that the caller can clear up. */
export async function inParallel<Item>(
  items: readonly Item[],
  signal: AbortSignal,
  job: (item: Item) => Promise<void>,
): Promise<void> {
  const queue = items.values();
  const work = async (): Promise<void> => {
    for (const item of queue) if (!signal.aborted) await job(item);
  };
  for (const result of await Promise.allSettled(Array.from({ length: WORKERS }, work)))
    if (result.status === 'rejected') throw result.reason;
  signal.throwIfAborted();
}

export function placeLink({ to, target, isFolder }: Link): void {
  remove(to);
  // Windows lets anyone make a junction, but only to a folder. Other systems ignore the type.
  symlinkSync(target, to, isFolder ? 'junction' : 'file');
}

export async function placeFile({ from, to }: Loan, layout: Layout): Promise<void> {
  // Writing over an old copy could write through a link that a command put in its place.
  const copy = (): Promise<void> => copyFile(from, to, constants.COPYFILE_FICLONE | constants.COPYFILE_EXCL);
  try {
    await copy().catch(async (error: NodeJS.ErrnoException) => {
      await unlink(to).catch(() => remove(to));
      if (error.code !== 'EEXIST') throw error;
      return copy();
    });
  } catch (error) {
    // What cannot be read, or has just been uninstalled, is missing for commands in the work tree too.
    if (isOutOfReach(error)) return;
    throw error;
  }
  if (NAMES_PATHS.test(to)) repoint(to, layout);
}

function repoint(file: string, layout: Layout): void {
  const { size, mode } = statSync(file);
  if (size > MOST_REWRITTEN_BYTES) return;
  const bytes = readFileSync(file);
  const text = bytes.toString();
  const rewritten = bytes.includes(0) ? text : layout.rewrite(text);
  if (rewritten === text) return;
  // The copy may be read-only.
  remove(file);
  writeFileSync(file, rewritten, { mode });
}
