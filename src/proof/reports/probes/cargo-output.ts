// Reads what `cargo test` prints. On stable Rust, that is the only report there is.
import { stripVTControlCharacters } from 'node:util';
import type { TestOutcome } from '../report.ts';

export interface CargoResult {
  /** The path of the test binary. Undefined for documentation tests. */
  binary: string | undefined;
  name: string;
  outcome: TestOutcome;
}

/** What a line turned out to be. cargo prints the first two kinds, and a test binary the others. */
export type Reading =
  | { kind: 'status' | 'message' | 'output' }
  | { kind: 'start'; total: number }
  | { kind: 'verdict'; name: string; verdict: string };

interface Named {
  name: string;
  isCompileOnly: boolean;
  verdict?: string;
}

/** One test binary, from its first line to its summary. */
interface Run {
  total: number;
  tests: Named[];
  /** The list of failed tests that comes just before the summary. */
  failures?: Set<string>;
  /** How many runs that a test started itself are printing their lines among ours. */
  nested: number;
}

/** cargo aligns the word for what it is doing to the right of twelve columns. */
const STATUS = /^(?= *[A-Z][\w-]+ )[ \w-]{12} \S/;
const BINARY = /^ +Running (?:.* \((.+)\)|`(?:.* )?(\S+[\\/]deps[\\/][\w-]+)(?: .*)?`)$/;
const START = /(?:^|\.\.\. )running (\d+) tests?$/;
/** With --nocapture, what the tests print can come before a test's name, and between that and its verdict. */
const TEST = /test ([^\s]+|[^\s]+ - .*?\(line \d+\))( - should panic| - compile(?: fail)?)? \.\.\.(?: (.*))?$/;
const VERDICT = /^(?:ok|FAILED|ignored)/;
const SUMMARY = /^test result: \w+\. (\d+) passed; (\d+) failed; (\d+) ignored;/;
const CRASH = /(?:^|\.\.\. )error: (?:doc)?test failed/;

export class CargoOutput {
  readonly results: CargoResult[] = [];
  /** The binaries that ended before their summary, or whose summary differs from the lines above it. */
  readonly broken: (string | undefined)[] = [];
  #binary: string | undefined;
  #run: Run | undefined;
  #hasStarted = false;

  read(raw: string): Reading {
    // biome-ignore lint/suspicious/noControlCharactersInRegex: Test binaries end a colour with these.
    const line = stripVTControlCharacters(raw.replace(/\x1b\(B|\x0f/g, '')).trimEnd();
    return this.#run ? this.#readInRun(line, this.#run) : this.#readBetweenRuns(line);
  }

  /** The output is over, or a binary has crashed. Only the verdicts that it printed count. */
  end(): void {
    if (!this.#run) return;
    this.broken.push(this.#binary);
    this.#keep(this.#run.tests.filter(({ verdict }) => verdict));
  }

  #readBetweenRuns(line: string): Reading {
    const [, total] = START.exec(line) ?? [];
    if (total !== undefined) {
      this.#run = { total: Number(total), tests: [], nested: 0 };
      return { kind: 'start', total: Number(total) };
    }
    if (!STATUS.test(line))
      return { kind: this.#hasStarted && !/^(?:error|warning)\b|^ /.test(line) ? 'output' : 'message' };
    if (/^ +(?:Running|Doc-tests) /.test(line)) {
      const [, plain, verbose] = BINARY.exec(line) ?? [];
      this.#binary = plain ?? verbose;
      this.#hasStarted = true;
    }
    return { kind: 'status' };
  }

  #readInRun(line: string, run: Run): Reading {
    const summary = SUMMARY.exec(line);
    if (START.test(line)) run.nested++;
    else if (run.nested > 0) run.nested -= summary ? 1 : 0;
    else if (summary) this.#settle(run, summary.slice(1).map(Number));
    else if (CRASH.test(line)) {
      this.end();
      return { kind: 'message' };
    } else if (line === 'failures:' && run.tests.length === run.total) run.failures = new Set();
    else if (run.failures) run.failures.add(line.trim());
    else return readTest(line, run);
    return { kind: 'output' };
  }

  /** A verdict can be garbled by what the tests print, but the list of failures and the summary cannot. */
  #settle(run: Run, counts: number[]): void {
    const tests = run.tests.map((test) => ({
      ...test,
      verdict: run.failures?.has(test.name) ? 'FAILED' : test.verdict === 'ignored' ? 'ignored' : 'ok',
    }));
    const countOf = (word: string): number => tests.filter(({ verdict }) => verdict === word).length;
    const agrees = ['ok', 'FAILED', 'ignored'].every((word, index) => countOf(word) === counts[index]);
    if (!agrees) this.broken.push(this.#binary);
    this.#keep(agrees ? tests : []);
  }

  #keep(tests: readonly Named[]): void {
    for (const { name, verdict, isCompileOnly } of tests) {
      const outcome = verdict === 'FAILED' ? 'failed' : verdict === 'ok' && !isCompileOnly ? 'passed' : 'skipped';
      this.results.push({ binary: this.#binary, name, outcome });
    }
    this.#run = undefined;
  }
}

function readTest(line: string, { tests, total }: Run): Reading {
  const [, name, mode, rest = ''] = (tests.length < total && line.includes(' ...') && TEST.exec(line)) || [];
  if (name) tests.push({ name, isCompileOnly: mode === ' - compile' });
  const last = tests.at(-1);
  const [verdict] = VERDICT.exec(name ? rest : line) ?? [];
  if (!last || last.verdict || !verdict) return { kind: 'output' };
  last.verdict = verdict;
  return { kind: 'verdict', name: last.name, verdict };
}
