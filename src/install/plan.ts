// init decides everything before it changes anything, so that --dry-run is the same code and bad input leaves no half.

import { isUtf8 } from 'node:buffer';
import { chmodSync, existsSync, lstatSync, mkdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import type { Repository } from '../git/repository.ts';
import { GateError } from '../support/errors.ts';
import { pathInside, repoPath } from '../support/paths.ts';

export const EXECUTABLE = 0o755;

export interface Step {
  verb: 'create' | 'update' | 'move' | 'set' | 'unset';
  target: string;
  why: string;
  /** It changes what is committed, and not just this clone. */
  shared: boolean;
  apply(): unknown;
}

/** A file's text with its BOM, if it is there. */
function readText(file: string): string | undefined {
  if (!existsSync(file) || !statSync(file).isFile()) return undefined;
  return readFileSync(file, 'utf8');
}

/** Paths are absolute, or from the root. */
export class Plan {
  readonly repo: Repository;
  readonly steps: Step[] = [];
  readonly notes: string[] = [];

  constructor(repo: Repository) {
    this.repo = repo;
  }

  file(path: string): string {
    return resolve(this.repo.root, path);
  }

  /** Also true for a link that points nowhere. */
  has(path: string): boolean {
    return lstatSync(this.file(path), { throwIfNoEntry: false }) !== undefined;
  }

  read(path: string): string | undefined {
    return readText(this.file(path));
  }

  isText(path: string): boolean {
    return this.read(path) !== undefined && isUtf8(readFileSync(this.file(path)));
  }

  isShared(path: string): boolean {
    return (
      pathInside(this.repo.root, this.file(path)) !== undefined &&
      pathInside(this.repo.commonDir, this.file(path)) === undefined
    );
  }

  shown(path: string): string {
    return repoPath(pathInside(this.repo.root, this.file(path)) ?? path);
  }

  add(verb: Step['verb'], path: string, why: string, apply: Step['apply']): void {
    this.steps.push({ verb, target: this.shown(path), why, shared: this.isShared(path), apply });
  }

  /** Leaves a file that is there alone. */
  create(path: string, text: string, why: string, mode?: number): void {
    if (!this.has(path)) this.add('create', path, why, () => this.put(path, text, mode));
  }

  /** For text that was made from what the file holds. */
  write(path: string, text: string, why: string): void {
    if (!this.has(path)) this.create(path, text, why);
    else if (!this.isText(path)) {
      throw new GateError(`${this.shown(path)} is not UTF-8 text.`, 'save it as UTF-8 and run init again.');
    } else if (this.read(path) !== text) this.add('update', path, why, () => this.put(path, text));
  }

  put(path: string, text: string, mode?: number): void {
    mkdirSync(dirname(this.file(path)), { recursive: true });
    writeFileAtomic.sync(this.file(path), text);
    if (mode) chmodSync(this.file(path), mode);
  }

  /** Takes steps out of the plan, and returns them. */
  drop(isDropped: (step: Step) => boolean): Step[] {
    const all = this.steps.splice(0);
    this.steps.push(...all.filter((step) => !isDropped(step)));
    return all.filter(isDropped);
  }

  async apply(): Promise<void> {
    for (const step of this.steps) await step.apply();
  }
}
