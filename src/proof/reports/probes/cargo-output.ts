// Reads what `cargo test` prints. On stable Rust, that is the only report there is.
import { stripVTControlCharacters } from 'node:util';
import type { Outcome } from '../report.ts';

export interface CargoResult {
  /** The path of the test binary. Undefined for documentation tests. */
  binary: string | undefined;
  name: string;
  outcome: Outcome;
}

/** What a line turned out to be. */
export type Reading =
  | { kind: 'status' | 'cargo' | 'harness' | 'output' }
  | { kind: 'start'; total: number }
  | { kind: 'result'; result: CargoResult };

const STATUS = /^(?= *[A-Z][\w-]+ )[ \w-]{12} \S/;
const BINARY = /^ +Running (?:.* \((.+)\)|`(?:.* )?(\S+[\\/]deps[\\/][\w-]+)(?: .*)?`)$/;
const TEST = /^test (.+?)( - should panic| - compile(?: fail)?)? \.\.\. (.*)$/;
const VERDICT = /^(ok|FAILED|ignored)(?:$|, | <)/;
const SUMMARY = /^test result: \w+\. (\d+) passed; (\d+) failed; (\d+) ignored;/;

export class CargoOutput {
  readonly results: CargoResult[] = [];
  /** The binaries that ended before their summary, or whose summary differs from the lines above it. */
  readonly broken: (string | undefined)[] = [];
  #binary: string | undefined;
  #run: { total: number; results: CargoResult[]; nested: number } | undefined;
  /** With --nocapture, a test's own output comes between its name and its verdict. */
  #awaited: { name: string; isCompileOnly: boolean } | undefined;
  #hasStarted = false;

  read(raw: string): Reading {
    // biome-ignore lint/suspicious/noControlCharactersInRegex: Test binaries end a colour with these.
    const line = stripVTControlCharacters(raw.replace(/\x1b\(B|\x0f/g, '')).trimEnd();
    const run = this.#run;
    const [, total] = /(?:^|\.\.\. )running (\d+) tests?$/.exec(line) ?? [];
    if (!run) {
      if (total !== undefined) {
        this.#run = { total: Number(total), results: [], nested: 0 };
        return { kind: 'start', total: Number(total) };
      }
      if (!STATUS.test(line))
        return { kind: this.#hasStarted && !/^(?:error|warning)\b|^ /.test(line) ? 'harness' : 'cargo' };
      if (/^ +(?:Running|Doc-tests) /.test(line)) {
        const [, plain, verbose] = BINARY.exec(line) ?? [];
        this.#binary = plain ?? verbose;
        this.#hasStarted = true;
      }
      return { kind: 'status' };
    }
    // A test that runs other tests prints their lines among ours.
    const summary = SUMMARY.exec(line);
    if (total !== undefined) run.nested++;
    else if (run.nested > 0) run.nested -= summary ? 1 : 0;
    else if (summary) this.#endRun(summary.slice(1).map(Number));
    else if (/^error: (?:doc)?test failed/.test(line)) {
      this.end();
      return { kind: 'cargo' };
    } else if (run.results.length < run.total) return this.#readResult(line, run.results);
    return { kind: 'output' };
  }

  /** The output is over, or a binary has crashed. */
  end(): void {
    if (this.#run) this.#endRun([]);
  }

  #readResult(line: string, results: CargoResult[]): Reading {
    const [, name, mode, rest = line] = TEST.exec(line) ?? [];
    if (name) this.#awaited = { name, isCompileOnly: mode === ' - compile' };
    const [, verdict] = VERDICT.exec(rest) ?? [];
    if (!this.#awaited || !verdict) return { kind: 'output' };
    const isSkipped = verdict === 'ignored' || (verdict === 'ok' && this.#awaited.isCompileOnly);
    const outcome = isSkipped ? 'skipped' : verdict === 'ok' ? 'passed' : 'failed';
    const result: CargoResult = { binary: this.#binary, name: this.#awaited.name, outcome };
    this.#awaited = undefined;
    results.push(result);
    return { kind: 'result', result };
  }

  #endRun([passed = 0, failed = -1, ignored = 0]: number[]): void {
    const results = this.#run?.results ?? [];
    const failures = results.filter(({ outcome }) => outcome === 'failed').length;
    if (failures !== failed || results.length !== passed + failed + ignored) this.broken.push(this.#binary);
    // If there is a summary and it disagrees, a test's output was mistaken for a verdict, and none can be trusted.
    if (failed < 0 || failures === failed) for (const result of results) this.results.push(result);
    this.#run = undefined;
    this.#awaited = undefined;
  }
}
