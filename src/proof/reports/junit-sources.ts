// Finds the source file of a JUnit case. Many runners name only its class, or a path from the folder they ran in.
import { statSync } from 'node:fs';
import { join, posix } from 'node:path';
import { fromRoot } from './journals.ts';

/** Where build tools keep the file of a class, with its ending. */
const CLASS_FILES = [
  ['src/test/java', '.java'],
  ['src/test/kotlin', '.kt'],
  ['src/test/scala', '.scala'],
  ['src/test/groovy', '.groovy'],
  ['', '.py'],
] as const;

export class Sources {
  readonly #root: string;
  /** The folders around the report, from the inside out. One of them is the runner's project. */
  readonly #folders: string[];
  readonly #known = new Map<string, string | undefined>();

  constructor(root: string, report: string) {
    this.#root = root;
    const parts = report.split('/');
    this.#folders = parts.map((_, length) => parts.slice(0, length).join('/')).reverse();
  }

  /** From the root of the tree. Undefined if there is no such file in it. */
  file(path: string): string | undefined {
    if (!this.#known.has(path)) {
      const found = this.#folders
        .map((folder) => fromRoot(this.#root, posix.isAbsolute(path) ? path : join(folder, path)))
        .find((file) => file !== undefined && this.#isFile(file));
      this.#known.set(path, found);
    }
    return this.#known.get(path);
  }

  /** The last part of the name can be a class inside the file, as in `tests.test_send.TestSend`. */
  ofClass(name: string): string | undefined {
    if (!/^[\p{L}\d_.$]+$/u.test(name)) return undefined;
    const parts = name.replace(/\$.*/, '').split('.');
    for (const path of [parts, parts.slice(0, -1)].map((some) => some.join('/'))) {
      for (const [folder, ending] of CLASS_FILES) {
        const file = this.file(posix.join(folder, path + ending));
        if (file) return file;
      }
    }
    return undefined;
  }

  #isFile(path: string): boolean {
    try {
      return statSync(join(this.#root, path)).isFile();
    } catch {
      // A report can give any text as a path.
      return false;
    }
  }
}
