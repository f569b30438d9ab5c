import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { DIFF_ARGUMENTS, diffInput, diffsFor, type TreeChange, type TreePair } from './diff.ts';
import { type GitPlace, startGit } from './process.ts';

interface Request {
  resolve(output: string): void;
  reject(error: unknown): void;
}

/** Compares trees through one `git diff-tree --stdin` that stays open, with any number of requests in flight. */
export class DiffStream {
  readonly #git: ChildProcessWithoutNullStreams;
  readonly #waiting: Request[] = [];
  /**
   * git copies a line that names no object to its output, and flushes, so such a line ends each answer.
   * Its random part keeps a file's name from looking like it.
   */
  readonly #end = `-${Math.random()}${Math.random()}\n`;
  #failure: unknown;

  constructor(place: GitPlace) {
    const { child, ended } = startGit(place, DIFF_ARGUMENTS);
    this.#git = child;
    let pieces: string[] = [];
    let tail = '';
    child.stdout.setEncoding('utf8').on('data', (chunk: string) => {
      const answers = (tail + chunk).split(this.#end);
      const rest = answers.pop() as string;
      for (const answer of answers) {
        this.#waiting.shift()?.resolve(pieces.join('') + answer);
        pieces = [];
      }
      // The end of an answer may be divided between two chunks.
      pieces.push(rest.slice(0, -this.#end.length));
      tail = rest.slice(-this.#end.length);
    });
    ended.catch((error: unknown) => {
      this.#failure = error;
      for (const request of this.#waiting.splice(0)) request.reject(error);
    });
  }

  async diffs(pairs: readonly TreePair[]): Promise<TreeChange[][]> {
    if (this.#failure) throw this.#failure;
    this.#git.stdin.write(diffInput(pairs) + this.#end);
    return diffsFor(pairs, await new Promise<string>((resolve, reject) => this.#waiting.push({ resolve, reject })));
  }

  close(): void {
    this.#git.stdin.end();
  }
}
