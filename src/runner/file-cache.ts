// What is costly to find out again, as one small file each, so that gates can share it without a lock.
import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Repository } from '../git/repository.ts';
import { digest } from '../support/digest.ts';
import { entriesOf } from './files.ts';
import { storeFolder } from './store.ts';

const LIFETIME_MS = 24 * 60 * 60 * 1000;

/** Keys and values are anything that JSON can hold. All work trees of a clone share them, for a day. */
export class FileCache<Value> {
  /** The second is for where the git folder is read-only. */
  readonly #folders: (() => string)[];
  #isTidy = false;

  constructor({ commonDir }: Repository, name: string) {
    this.#folders = [() => join(commonDir, 'harness-gate', name), () => join(storeFolder(), name)];
  }

  read(key: unknown): Value | undefined {
    try {
      const [newest] = this.#folders
        .map((folder) => join(folder(), nameOf(key)))
        .filter((file) => ageOf(file) < LIFETIME_MS)
        .sort((a, b) => ageOf(a) - ageOf(b));
      return newest ? (JSON.parse(readFileSync(newest, 'utf8')) ?? undefined) : undefined;
    } catch {
      // A file that a power cut left empty holds no value.
      return undefined;
    }
  }

  /** Undefined forgets the earlier value. */
  write(key: unknown, value: Value | undefined): void {
    for (const findFolder of this.#folders) {
      try {
        const folder = findFolder();
        mkdirSync(folder, { recursive: true });
        const unfinished = join(folder, randomBytes(8).toString('hex'));
        writeFileSync(unfinished, JSON.stringify(value ?? null), { mode: 0o600 });
        renameSync(unfinished, join(folder, nameOf(key)));
        if (!this.#isTidy) removeExpired(folder);
        this.#isTidy = true;
        return;
      } catch {
        // If neither folder can be written, the work is done again next time.
      }
    }
  }
}

function nameOf(key: unknown): string {
  return digest(JSON.stringify(key));
}

function ageOf(file: string): number {
  const stats = existsSync(file) ? statSync(file, { throwIfNoEntry: false }) : undefined;
  return Math.abs(Date.now() - (stats?.mtimeMs ?? 0));
}

function removeExpired(folder: string): void {
  for (const { name } of entriesOf(folder))
    if (ageOf(join(folder, name)) >= LIFETIME_MS) rmSync(join(folder, name), { force: true });
}
