// node:test. A reporter of ours would clash with the user's, so the probe listens to the stream that feeds reporters.
import { existsSync, realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { Readable } from 'node:stream';
import { fileURLToPath } from 'node:url';
import { fileFilter, hideProbes, leaveIfNested, startJournal, wantedTests, write } from './journal.ts';
import type { Test } from './journal-lines.ts';
import { JOURNAL_VARIABLE } from './layout.ts';

interface Finished {
  name: string;
  nesting: number;
  file?: string;
  skip?: unknown;
  todo?: unknown;
  expectFailure?: unknown;
  details: { type?: string; error?: { failureType?: string; message?: string } };
}

const TEST_FILE = /(?:[._-](?:test|spec)|[\\/]test-[^\\/]*)\.[cm]?[jt]sx?$/;

/** `node --test`, which starts a process for each file unless isolation is off. */
export function watchRun(): void {
  if (leaveIfNested()) return;
  const journal = startJournal('node:test');
  if (/test-isolation[= ]none/.test(process.execArgv.join(' '))) {
    observe(journal, undefined);
    return;
  }
  process.env[JOURNAL_VARIABLE] = journal;
  // After a signal, files that had not started are missing.
  let wasInterrupted = false;
  for (const signal of ['SIGINT', 'SIGTERM'] as const)
    process.prependOnceListener(signal, () => (wasInterrupted = true));
  process.on('exit', () => wasInterrupted || write(journal, { tests: [], unloaded: [] }));
}

/** One of the processes that `node --test` started. */
export function watchFile(): void {
  const journal = process.env[JOURNAL_VARIABLE] ?? '';
  const entry = mainFile();
  if (entry && !fileFilter(wantedTests('node:test'))(entry)) process.exit(0);
  write(journal, 'open');
  observe(journal, entry);
}

/** A script that declares tests, or calls `run()`, without `--test`. */
export function watchScript(): void {
  if (leaveIfNested()) return;
  const entry = mainFile();
  observe(startJournal('node:test'), entry);
  if (entry && !fileFilter(wantedTests('node:test'))(entry)) process.exit(0);
}

function mainFile(): string | undefined {
  const [, script] = process.argv;
  return script && existsSync(script) ? realpathSync(script) : undefined;
}

function observe(journal: string, entry: string | undefined): void {
  hideProbes();
  const unloaded = new Set<string | null>();
  // A test is reported after its subtests. They wait here, by their depth, to be given its title.
  const waiting: Test[][] = [];
  let unfinished = 0;

  function finish(test: Finished): void {
    const subtests = waiting.splice(test.nesting + 1).flat();
    const declared = test.file?.startsWith('file:') ? fileURLToPath(test.file) : test.file;
    // A helper that wraps `test()` is not the test's file.
    const file = !entry || (declared && TEST_FILE.test(declared)) ? declared : entry;
    const { type, error } = test.details;
    const isInert = [test.skip, test.todo, test.expectFailure].some((mark) => mark !== undefined && mark !== false);
    const isFile = test.nesting === 0 && resolve(test.name) === declared;
    const neverRan = error?.failureType === 'cancelledByParent' || /\bbefore hook$/.test(error?.message ?? '');
    const isTest = type !== 'suite' && !isFile && !neverRan;
    if (error && !isTest && !isInert && error.failureType !== 'subtestsFailed') unloaded.add(file ?? null);

    const isHollow = subtests.length > 0 && subtests.every(({ outcome }) => outcome === 'skipped');
    const outcome = isInert ? 'skipped' : error ? 'failed' : isHollow ? 'skipped' : 'passed';
    const siblings = waiting[test.nesting] ?? [];
    waiting[test.nesting] = siblings;
    if (isTest) siblings.push({ file, entry, titles: [test.name], outcome });
    for (const subtest of subtests) {
      siblings.push({ ...subtest, titles: [test.name, ...subtest.titles], ...(isInert && { outcome }) });
    }
  }

  onTestsStream((stream) => {
    stream.on('test:pass', finish).on('test:fail', finish);
    stream.on('test:dequeue', () => unfinished++).on('test:complete', () => unfinished--);
  });
  process.on('exit', (code) => {
    const tests = waiting[0] ?? [];
    const isExplained = unloaded.size > 0 || tests.some(({ outcome }) => outcome === 'failed');
    if (unfinished > 0 || (code !== 0 && !isExplained)) unloaded.add(entry ?? null);
    write(journal, { tests, unloaded: [...unloaded] });
  });
}

/** Node does not hand out the stream of the running tests. It is the first to emit one of their events. */
function onTestsStream(listen: (stream: Readable) => void): void {
  const { emit } = Readable.prototype;
  Readable.prototype.emit = function (this: Readable, event: string | symbol, ...values: unknown[]): boolean {
    if (typeof event === 'string' && event.startsWith('test:')) {
      Reflect.deleteProperty(Readable.prototype, 'emit');
      listen(this);
    }
    return Reflect.apply(emit, this, [event, ...values]);
  };
}
