// cargo test. Its output passes through the probe, which reads the results from it.
import { dirname, resolve } from 'node:path';
import { type CargoTest, parseCargoTest } from './cargo-command.ts';
import { CargoFiles, DOC_TITLE } from './cargo-files.ts';
import { CargoOutput, type Reading } from './cargo-output.ts';
import { launchOf, leaveIfNested, startJournal, wantedTests, write } from './journal.ts';
import type { Test } from './journal-lines.ts';
import { runByLine, runUntouched } from './tool.ts';

/** cargo names a binary on standard error, and the binary prints its results on standard output. Their order matters. */
const IN_ONE_STREAM = ['-c', 'exec cargo "$@" 2>&1', 'sh'];
/** The number of results that a test binary prints on one line when it is quiet. */
const DOTS_IN_A_LINE = 87;

async function main(args: string[]): Promise<void> {
  const command = parseCargoTest(args);
  if (!command || leaveIfNested()) return runUntouched('cargo', args);
  const journal = startJournal('cargo test', launchOf(['cargo', ...args]));
  const wanted = wantedTests('cargo test');
  if (wanted?.length === 0) return write(journal, { tests: [], unloaded: [] });

  const output = new CargoOutput();
  const show = command.showsDots ? asDots() : (line: string) => line;
  // Latin-1 passes each byte on as it is, whatever the tests print.
  const hasExited = await runByLine(
    '/bin/sh',
    [...IN_ONE_STREAM, ...argumentsOf(command, wanted)],
    'latin1',
    (line) => {
      const reading = output.read(Buffer.from(line, 'latin1').toString());
      if (reading.kind === 'status' && command.hidesStatus) return;
      const stream = reading.kind === 'status' || reading.kind === 'message' ? process.stderr : process.stdout;
      stream.write(show(line, reading), 'latin1');
    },
  );
  if (!hasExited) return;
  output.end();

  const files = new CargoFiles(dirname(resolve(command.manifest ?? 'Cargo.toml')));
  const tests = output.results.map((result) => files.test(result));
  const unloaded = output.broken.map((binary) => files.crate(binary).root ?? null);
  const isUnexplained =
    process.exitCode !== 0 && unloaded.length === 0 && !tests.some((test) => test.outcome === 'failed');
  const results = { tests, unloaded: isUnexplained ? [null] : unloaded };
  // A run that succeeded, with results that could not be read, stays open.
  if (process.exitCode === 0 && unloaded.length > 0) write(journal, 'open');
  write(journal, results);
}

function argumentsOf({ own, harness, hasFilter }: CargoTest, wanted: readonly Test[] | undefined): string[] {
  // A test runs if it matches any name, so ours cannot join the user's. A doc test's name holds its line, which moves.
  const canName = wanted && !hasFilter && !wanted.some(({ titles }) => titles[0] === DOC_TITLE);
  const names = canName ? ['--exact', ...new Set(wanted.map(({ titles }) => titles.join('::')))] : [];
  const forHarness = [...harness.filter((word) => !names.includes(word)), ...names];
  const goesOn = wanted && !own.includes('--no-fail-fast') ? ['--no-fail-fast'] : [];
  return [...own, ...goesOn, ...(forHarness.length > 0 ? ['--', ...forHarness] : [])];
}

/** A quiet run names no test, so the probe runs a normal one, and prints it as a quiet one would be. */
function asDots(): (line: string, reading: Reading) => string {
  let [total, count, column] = [0, 0, 0];
  return (line, reading) => {
    if (reading.kind === 'start') [total, count, column] = [reading.total, 0, 0];
    if (reading.kind !== 'verdict') return line;
    const { name, verdict } = reading;
    const progress = column > 0 ? ` ${count}/${total}\n` : '';
    count++;
    column = verdict === 'FAILED' ? 0 : (column + 1) % DOTS_IN_A_LINE;
    if (verdict === 'FAILED') return `${progress}${Buffer.from(name).toString('latin1')} --- FAILED\n`;
    return (verdict === 'ignored' ? 'i' : '.') + (column === 0 ? ` ${count}/${total}\n` : '');
  };
}

main(process.argv.slice(2));
