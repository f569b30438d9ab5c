// Finds the file that declares a Rust test.
import { existsSync, readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { CargoResult } from './cargo-output.ts';
import type { Test } from './journal-lines.ts';

interface Crate {
  root: string | undefined;
  /** For each function's name, the files that declare one. */
  functions: Map<string, string[]>;
}

const DOC_TEST = /^(.+?) - (.*?) ?\(line \d+\)$/;
export const DOC_TITLE = 'doc test';

export class CargoFiles {
  readonly #crates = new Map<string, Crate>();
  readonly #folder: string;

  /** `folder` is where cargo starts to look for the workspace. */
  constructor(folder: string) {
    this.#folder = folder;
  }

  test({ binary, name, outcome }: CargoResult): Test {
    const [, path, item] = DOC_TEST.exec(name) ?? [];
    // The line is no part of the title, as it changes with any edit above it.
    if (path) return { file: this.#find(path), titles: [DOC_TITLE, item || path], outcome };
    const titles = name.split('::');
    const { root, functions } = this.crate(binary);
    // A macro may add cases below a function, so the innermost title that is a function counts.
    const candidates = titles.map((title) => functions.get(title)).findLast(Boolean) ?? [];
    const [best] = candidates.toSorted((a, b) => closeness(b, root, titles) - closeness(a, root, titles));
    return { file: best ?? root, titles, outcome };
  }

  /** Beside each binary, rustc lists the files that it was made from, with the crate's root first. */
  crate(binary = ''): Crate {
    const known = this.#crates.get(binary);
    if (known) return known;
    const list = existsSync(`${binary}.d`) ? readFileSync(`${binary}.d`, 'utf8') : '';
    const files = [...list.matchAll(/^(.+\.rs):$/gm)].flatMap(
      ([, path = '']) => this.#find(path.replaceAll('\\ ', ' ')) ?? [],
    );
    const functions = new Map<string, string[]>();
    for (const file of files) {
      for (const [, name = ''] of readFileSync(file, 'utf8').matchAll(/\bfn[ \t]+([^\s(<]+)/g)) {
        const declaring = functions.get(name) ?? [];
        functions.set(name, declaring);
        // A test often has the name of the function that it tests, and comes after it.
        declaring.unshift(file);
      }
    }
    const crate = { root: files[0], functions };
    this.#crates.set(binary, crate);
    return crate;
  }

  /** cargo's paths start at the root of the workspace, which is this folder or one above it. */
  #find(path: string, folder = this.#folder): string | undefined {
    if (existsSync(resolve(folder, path))) return resolve(folder, path);
    return dirname(folder) === folder ? undefined : this.#find(path, dirname(folder));
  }
}

/** How well a file fits a test's module path. `a/b.rs` and `a/b/mod.rs` both hold the module `a::b`. */
function closeness(file: string, root: string | undefined, titles: readonly string[]): number {
  if (file === root) return 0;
  const modules = file
    .slice(dirname(root ?? '').length + 1)
    .replace(/(?:\/mod)?\.rs$/, '')
    .split('/');
  return modules.every((name, index) => name === titles[index]) ? modules.length : -1;
}
