// go test. It runs with -json, and the user is shown what it would have printed without.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, realpathSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { TestOutcome } from '../report.ts';
import { type GoTest, isOn, parseGoTest } from './go-command.ts';
import { type GoEvent, GoOutput } from './go-output.ts';
import { launchOf, leaveIfNested, startJournal, wantedTests, write } from './journal.ts';
import type { Results, Test } from './journal-lines.ts';
import { runByLine, runUntouched } from './tool.ts';

/** The outcome of each test by its name, and the package's own under ''. Undefined while it runs. */
type Outcomes = Map<string, TestOutcome | undefined>;

/** With these, go runs no tests, or prints more than tests. */
const LEFT_UNTOUCHED = ['c', 'n', 'h', 'help', 'list', 'bench', 'fuzz'];
const OUTCOMES: Record<string, TestOutcome> = { pass: 'passed', fail: 'failed', skip: 'skipped' };
/** What go calls the package of files that are named on the command line. */
const NAMED_FILES = 'command-line-arguments';

async function main(args: string[]): Promise<void> {
  const given = parseGoTest(args, process.env.GOFLAGS ?? '');
  if (!given || leaveIfNested() || LEFT_UNTOUCHED.some((flag) => isOn(given, flag))) return runUntouched('go', args);
  const journal = startJournal('go test', launchOf(['go', ...args]));
  const folders = packageFolders(given);
  const command = narrowed(given, folders, wantedTests('go test'));
  if (!command) return write(journal, { tests: [], unloaded: [] });

  const output = isOn(command, 'json') ? undefined : new GoOutput(isOn(command, 'v'), command.packages.length > 0);
  const packages = new Map<string, Outcomes>();
  // With any count, go does not replay a cached result.
  const added = command.values.has('count') ? ['-json'] : ['-json', '-count=1'];
  const { start, flags, rest } = command;
  const hasExited = await runByLine(
    'go',
    [...start, ...flags, ...command.packages, ...added, ...rest],
    'utf8',
    (line) => {
      const event: GoEvent | undefined = line.startsWith('{"') && line.endsWith('}\n') ? JSON.parse(line) : undefined;
      if (!output || !event) process.stdout.write(line);
      else if (event.Package) process.stdout.write(output.add(event));
      else process.stderr.write(event.Output ?? '');
      if (!event?.Package || !['run', 'pass', 'fail', 'skip'].includes(event.Action)) return;
      const outcomes: Outcomes = packages.get(event.Package) ?? new Map();
      packages.set(event.Package, outcomes);
      // With -count, a test runs again.
      if (outcomes.get(event.Test ?? '') !== 'failed') outcomes.set(event.Test ?? '', OUTCOMES[event.Action]);
    },
  );
  if (output) process.stdout.write(output.rest());
  if (output && process.exitCode === 1 && command.packages.length > 0 && packages.size > 0)
    process.stdout.write('FAIL\n');
  if (!hasExited) return;

  const depth = levelsOf(command.values.get('run') ?? '');
  const results = [...packages].map(([name, outcomes]) => resultsOf(outcomes, folders.get(name), depth));
  const unloaded = results.flatMap((result) => result.unloaded);
  const tests = results.flatMap((result) => result.tests);
  const isUnexplained =
    process.exitCode !== 0 && unloaded.length === 0 && !tests.some((test) => test.outcome === 'failed');
  write(journal, { tests, unloaded: isUnexplained ? [null] : unloaded });
}

/** The folder of each package that the command selects, by its import path. */
function packageFolders({ start, packages, values }: GoTest): Map<string, string> {
  const selecting = ['tags', 'mod', 'modfile'].flatMap((flag) =>
    values.has(flag) ? `-${flag}=${values.get(flag)}` : [],
  );
  const list = start.map((word, index) => (index === start.lastIndexOf('test') ? 'list' : word));
  const { stdout } = spawnSync(
    'go',
    [...list, ...selecting, '-e', '-find', '-f', '{{.ImportPath}}\t{{.Dir}}', ...packages],
    {
      encoding: 'utf8',
      maxBuffer: Number.POSITIVE_INFINITY,
    },
  );
  const rows = (stdout ?? '').split('\n').map((line) => line.split('\t'));
  return new Map(
    rows.flatMap(([name = '', folder]) =>
      folder && existsSync(folder) ? [[name, realpathSync(resolve(folder))]] : [],
    ),
  );
}

/** Undefined if the command holds none of the wanted tests. */
function narrowed(command: GoTest, folders: Map<string, string>, wanted: Test[] | undefined): GoTest | undefined {
  if (!wanted) return command;
  const wantedFolders = new Set(wanted.map(({ file }) => file && dirname(file)));
  const packages = [...folders]
    .filter(([, folder]) => wantedFolders.has(undefined) || wantedFolders.has(folder))
    .map(([name]) => name);
  if (packages.length === 0) return undefined;
  const names = new Set(wanted.map(({ titles }) => titles[0]));
  const filter = command.values.has('run') ? [] : [`-run=^(${[...names].join('|')})$`];
  return {
    ...command,
    flags: [...command.flags, '-failfast=false', ...filter],
    packages: command.packages.length === 0 || folders.has(NAMED_FILES) ? command.packages : packages,
  };
}

/** How many levels of subtests a -run pattern asks for. Of several alternatives, the shortest counts. */
function levelsOf(pattern: string): number {
  const bare = pattern.replace(/\\.|\[[^\]]*\]|\([^()]*\)/g, 'x').replace(/\([^()]*\)/g, 'x');
  return Math.min(...bare.split('|').map((alternative) => alternative.replace(/\/+$/, '').split('/').length));
}

function resultsOf(outcomes: Outcomes, folder: string | undefined, depth: number): Results {
  const files = folder
    ? readdirSync(folder)
        .filter((name) => name.endsWith('_test.go'))
        .map((name) => join(folder, name))
    : [];
  const declared = declarationsIn(files);
  const tests: Test[] = [];
  // go passes a test whose subtests were all skipped, or all filtered out. Subtests come first here, to settle that.
  const hasRunBelow = new Map<string, boolean>();
  for (const [name, stated] of [...outcomes].reverse()) {
    if (name === '' || !stated) continue;
    const titles = name.split('/');
    const isHollow = stated === 'passed' && !(hasRunBelow.get(name) ?? titles.length >= depth);
    const outcome = isHollow ? 'skipped' : stated;
    for (let length = 1; length < titles.length; length++) {
      const parent = titles.slice(0, length).join('/');
      hasRunBelow.set(parent, hasRunBelow.get(parent) || outcome !== 'skipped');
    }
    tests.push({ file: declared.get(titles[0] ?? ''), titles, outcome });
  }
  const hasFailedTest = tests.some((test) => test.outcome === 'failed');
  const isBroken = [...outcomes.values()].includes(undefined) || (outcomes.get('') === 'failed' && !hasFailedTest);
  return { tests: tests.reverse(), unloaded: !isBroken ? [] : files.length > 0 ? files : [null] };
}

function declarationsIn(files: readonly string[]): Map<string, string> {
  const declared = new Map<string, string>();
  for (const file of files) {
    for (const [, name = ''] of readFileSync(file, 'utf8').matchAll(/^func\s+((?:Test|Example|Fuzz)[^\s(]*)/gm))
      declared.set(name, file);
  }
  return declared;
}

main(process.argv.slice(2));
