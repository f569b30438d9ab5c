// Results of finished runs, as one small file each, so that gates can share them without a lock.
import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Repository } from '../git/repository.ts';
import { digest } from '../support/digest.ts';
import type { Outcome } from '../support/outcome.ts';
import { entriesOf } from './files.ts';
import { stampOf } from './installs.ts';
import type { Command, RunTarget } from './request.ts';
import type { Left } from './site.ts';
import { storeFolder } from './store.ts';

/** The dependencies and ignored files that a run relied on, and their stamp from before it. */
export interface Reliance {
  paths: string[];
  stamp: string;
}

export interface Remembered {
  outcome: Outcome;
  isolated: boolean;
  left: Left;
  reliance: Reliance;
}

const LIFETIME_MS = 24 * 60 * 60 * 1000;

/** Commands with the same identity are the same run, whatever their names. */
export function identityOf({ run, app, observer }: Command): string {
  return JSON.stringify([run, app?.run, app?.ready, observer?.key]);
}

export class Memory {
  readonly #repo: Repository;
  readonly #target: RunTarget;
  readonly #stamps = new Map<string, string>();
  #isTidy = false;

  constructor(repo: Repository, target: RunTarget) {
    this.#repo = repo;
    this.#target = target;
  }

  recall(command: Command): Remembered | undefined {
    const { remember, tree, isolated } = this.#target;
    const found = remember && tree ? this.#read(command) : undefined;
    if (!found || (isolated && !found.isolated)) return undefined;
    if (found.outcome.status === 'failed' && !command.remembersFailure) return undefined;
    const { paths, stamp } = found.reliance;
    const key = paths.join('\0');
    if (!this.#stamps.has(key)) this.#stamps.set(key, stampOf(paths));
    return this.#stamps.get(key) === stamp ? found : undefined;
  }

  /** Without a result, or where results are not to be remembered, it still forgets one that this run contradicts. */
  record(command: Command, result: Remembered | undefined): void {
    if (!this.#target.tree) return;
    if (result ? this.#target.remember : this.#read(command)) this.#write(command, result);
  }

  /** The second is for where the git folder is read-only. */
  #folders(): string[] {
    return [join(this.#repo.commonDir, 'harness-gate', 'green'), join(storeFolder(), 'green')];
  }

  #nameOf(command: Command): string {
    const { tree, rememberAs, before, include } = this.#target;
    return digest(JSON.stringify([this.#repo.root, rememberAs ?? tree, !!before, include, identityOf(command)]));
  }

  #read(command: Command): Remembered | undefined {
    const [newest] = this.#folders()
      .map((folder) => join(folder, this.#nameOf(command)))
      .filter((file) => ageOf(file) < LIFETIME_MS)
      .sort((a, b) => ageOf(a) - ageOf(b));
    try {
      const found: Remembered | null = newest ? JSON.parse(readFileSync(newest, 'utf8')) : null;
      return found?.outcome && found.reliance ? found : undefined;
    } catch {
      // A file that a power cut left empty is no result.
      return undefined;
    }
  }

  #write(command: Command, result: Remembered | undefined): void {
    for (const folder of this.#folders()) {
      try {
        mkdirSync(folder, { recursive: true });
        const unfinished = join(folder, randomBytes(8).toString('hex'));
        writeFileSync(unfinished, JSON.stringify(result ?? null), { mode: 0o600 });
        renameSync(unfinished, join(folder, this.#nameOf(command)));
        if (!this.#isTidy) removeExpired(folder);
        this.#isTidy = true;
        return;
      } catch {
        // If neither folder can be written, the command runs again next time.
      }
    }
  }
}

function ageOf(file: string): number {
  const stats = existsSync(file) ? statSync(file, { throwIfNoEntry: false }) : undefined;
  return Math.abs(Date.now() - (stats?.mtimeMs ?? 0));
}

function removeExpired(folder: string): void {
  for (const { name } of entriesOf(folder))
    if (ageOf(join(folder, name)) >= LIFETIME_MS) rmSync(join(folder, name), { force: true });
}
