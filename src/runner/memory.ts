// Results of finished runs, and when one of them answers for a new run.
import type { Repository } from '../git/repository.ts';
import type { Outcome } from '../support/outcome.ts';
import { FileCache } from './file-cache.ts';
import { stampOf } from './installs.ts';
import type { Command, RunTarget } from './request.ts';
import type { Left } from './site.ts';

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

/** Commands with the same identity are the same run, whatever their names. */
export function identityOfRun({ run, app, observer }: Command): string {
  return JSON.stringify([run, app?.run, app?.ready, observer?.key]);
}

export class Memory {
  readonly #repo: Repository;
  readonly #target: RunTarget;
  readonly #stamps = new Map<string, string>();
  readonly #results: FileCache<Remembered>;

  constructor(repo: Repository, target: RunTarget) {
    this.#repo = repo;
    this.#target = target;
    this.#results = new FileCache(repo, 'green');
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
    if (result ? this.#target.remember : this.#read(command)) this.#results.write(this.#keyOf(command), result);
  }

  #keyOf(command: Command): unknown {
    const { tree, rememberAs, before, include } = this.#target;
    return [this.#repo.root, rememberAs ?? tree, !!before, include, identityOfRun(command)];
  }

  #read(command: Command): Remembered | undefined {
    const found = this.#results.read(this.#keyOf(command));
    return found?.outcome && found.reliance ? found : undefined;
  }
}
