// Green results, as one empty file for each tree and command. Linked work trees share them and need no lock.

import { mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Repository } from '../git/repository.ts';
import { digest } from '../support/digest.ts';

const LIFETIME_MS = 24 * 60 * 60 * 1000;

function isFresh(file: string): boolean {
  const written = statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  return Math.abs(Date.now() - written) < LIFETIME_MS;
}

export class Memory {
  readonly #folder: string;
  readonly #tree: string;

  constructor(repo: Repository, tree: string) {
    this.#folder = join(repo.commonDir, 'harness-gate', 'green');
    this.#tree = tree;
  }

  isGreen(run: string): boolean {
    return isFresh(this.#fileOf(run));
  }

  record(run: string, green: boolean): void {
    try {
      mkdirSync(this.#folder, { recursive: true });
      if (green) writeFileSync(this.#fileOf(run), '');
      else rmSync(this.#fileOf(run), { force: true });
      const files = readdirSync(this.#folder).map((name) => join(this.#folder, name));
      for (const file of files) if (!isFresh(file)) rmSync(file, { force: true });
    } catch {
      // Where the git folder is read-only, the command runs again next time.
    }
  }

  #fileOf(run: string): string {
    return join(this.#folder, digest(`${this.#tree}\0${run}`));
  }
}
