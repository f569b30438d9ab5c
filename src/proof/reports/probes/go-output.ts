// Turns the events of `go test -json` back into what go prints without that flag.

export interface GoEvent {
  Action: string;
  Package?: string;
  Test?: string;
  Output?: string;
}

interface PackageOutput {
  text: string;
  lastLine: string;
  isOver: boolean;
  /** What go prints under each test's result: its log, and the results of its subtests. */
  details: Map<string, string>;
}

const RESULT = /^--- (PASS|FAIL|SKIP): /;
const PROGRESS = /^=== (?:RUN|PAUSE|CONT|NAME|ATTR) /;

export class GoOutput {
  /** In the order in which they started, which is the order that go prints them in. */
  readonly #packages = new Map<string, PackageOutput>();
  readonly #isVerbose: boolean;
  /** Unless it is verbose or was given no packages, go sums up a package that passed in one line. */
  readonly #showsAll: boolean;

  constructor(isVerbose: boolean, hasPackages: boolean) {
    this.#isVerbose = isVerbose;
    this.#showsAll = isVerbose || !hasPackages;
  }

  /** Returns what can be printed now. */
  add({ Action, Package = '', Test, Output }: GoEvent): string {
    const output = this.#packages.get(Package) ?? { text: '', lastLine: '', isOver: false, details: new Map() };
    this.#packages.set(Package, output);
    if (Output !== undefined) {
      output.text += Test === undefined ? Output : this.#place(Output, Test, output.details);
      output.lastLine = Output;
    } else if (Test !== undefined) {
      if (Action === 'run') output.details.set(Test, '');
    } else if (['pass', 'fail', 'skip'].includes(Action)) {
      output.isOver = true;
      if (Action !== 'fail' && !this.#showsAll) output.text = output.lastLine;
    }
    let ready = '';
    for (const [name, first] of this.#packages) {
      if (first.isOver || this.#showsAll) {
        ready += first.text;
        first.text = '';
      }
      if (!first.isOver) break;
      this.#packages.delete(name);
    }
    return ready;
  }

  /** What is left of packages that never ended. */
  rest(): string {
    return [...this.#packages.values()].map(({ text }) => text).join('');
  }

  /** Keeps a line for its place under a result, or returns what to print for it. */
  #place(line: string, test: string, details: Map<string, string>): string {
    const [, result] = RESULT.exec(line) ?? [];
    if (!result) {
      if (this.#isVerbose) return line;
      if (!line.startsWith('    ')) return PROGRESS.test(line) ? '' : line;
      details.set(test, (details.get(test) ?? '') + line);
      return '';
    }
    const block = this.#isVerbose || result === 'FAIL' ? line + (details.get(test) ?? '') : '';
    details.delete(test);
    if (!test.includes('/')) return block;
    // A subtest's own name may hold a slash, so its parent is the nearest test that is known to be running.
    const parent = this.#parentOf(test, details);
    details.set(parent, (details.get(parent) ?? '') + block.replace(/^(?=.)/gm, '    '));
    return '';
  }

  #parentOf(test: string, details: Map<string, string>): string {
    const parent = test.slice(0, test.lastIndexOf('/'));
    return details.has(parent) || !parent.includes('/') ? parent : this.#parentOf(parent, details);
  }
}
