// What proof asks of the runner: isolation, a before-tree, observers, and results that are remembered one by one.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { NotRemembered } from '../../src/support/outcome.ts';
import { withCommands } from './support.ts';

const traced = (name, rest = 'true') => `echo ${name} >> "$TRACE"; ${rest}`;
const statuses = (outcomes) => outcomes.map(({ status }) => status);
const BUILD = traced('build', 'mkdir -p dist; cp app.txt dist');
const project = () =>
  withCommands({}, { files: { '.gitignore': 'dist\nnode_modules\n.env\n', 'node_modules/dep/a.js': '' } });

describe('a result', () => {
  test('is remembered under its key with what its observer saw, and then needs no snapshot', async () => {
    const repo = project();
    const start = async (cwd, env) => ({ env: { ...env, WORD: 'observed' }, finish: async () => ({ cwd }) });
    const command = { run: traced('$WORD'), observer: { key: 'one', start } };
    const [first] = await repo.runAll([command], { rememberAs: 'key' });
    expect(first.seen.cwd.startsWith(repo.store)).toBe(true);

    repo.write({ 'session-handoff.md': 'More.' });
    const again = await repo.runAll([command], { rememberAs: 'key', recallOnly: true });
    expect(again).toEqual([{ status: 'remembered', builds: false, seen: first.seen }]);
    const other = { ...command, observer: { key: 'two', start } };
    await expect(repo.runAll([other], { rememberAs: 'key', recallOnly: true })).rejects.toThrow(NotRemembered);
    expect(repo.trace()).toEqual(['observed']);
  });

  test.each([
    ['the work tree', { isolated: false }, 'an isolated run', {}, 'green'],
    ['an isolated run', {}, 'the work tree', { isolated: false }, 'remembered'],
    ['a tree', {}, 'its before-run', { before: true }, 'green'],
    ['any run', {}, 'one that must not remember', { remember: false }, 'green'],
  ])('of %s (%o) gives %s (%o) the status %s', async (_, first, __, second, status) => {
    const repo = project();
    await repo.runAll(['true'], first);
    expect(statuses(await repo.runAll(['true'], second))).toEqual([status]);
  });

  test.each([
    ['a new package', { 'node_modules/new/a.js': '' }, 'green'],
    ["npm's record of an install", { 'node_modules/.package-lock.json': '{}' }, 'green'],
    ['a new .env', { '.env': 'A=1' }, 'green'],
    ["a tool's cache", { 'node_modules/.vite/a': '' }, 'remembered'],
  ])('after %s (%o) gives the status %s', async (_, files, status) => {
    const repo = project();
    await repo.runAll(['true']);
    repo.write(files);
    expect(statuses(await repo.runAll(['true']))).toEqual([status]);
  });

  test('is forgotten when a run that must not remember contradicts it', async () => {
    const repo = project();
    const once = 'test ! -e "$TRACE" && touch "$TRACE"';
    const outcomes = [];
    for (const remember of [true, false, true]) outcomes.push(...(await repo.runAll([once], { remember })));
    expect(statuses(outcomes)).toEqual(['green', 'failed', 'failed']);
  });

  test('is remembered where the git folder cannot be written', async () => {
    const repo = project();
    repo.write({ '.git/harness-gate': 'a file in the way' });
    await repo.runAll(['true']);
    expect(statuses(await repo.runAll(['true']))).toEqual(['remembered']);
  });

  test.each([
    ['exit 1', true, 1],
    ['exit 1', false, 2],
    ['no-such-program-here', true, 2],
    ['kill -9 $$', true, 2],
    ['sleep 9', true, 2],
  ])('of "%s", with remembersFailure %s, takes %i runs for two answers', async (rest, remembersFailure, runs) => {
    const repo = project();
    const command = { run: traced('ran', rest), remembersFailure, timeoutSeconds: rest === 'sleep 9' ? 1 : 60 };
    const [[first], [second]] = [await repo.runAll([command]), await repo.runAll([command])];
    expect([second.status, second.problem, repo.trace().length]).toEqual(['failed', first.problem, runs]);
  });
});

describe('a run that was cut off', () => {
  const USE = traced('use', 'grep -q good dist/app.txt && test ! -e dist/half');

  test('resumes after its last finished command, without what the next one left', async () => {
    const repo = project();
    await repo.runAll([traced('lint'), BUILD, 'touch dist/half; kill -9 $$']);
    expect(statuses(await repo.runAll([traced('lint'), BUILD, USE]))).toEqual(['remembered', 'remembered', 'green']);
    expect(repo.trace()).toEqual(['lint', 'build', 'use']);
  });

  test.each([
    ['another tree has been built since', (repo) => repo.runAll(['mkdir dist; echo bad > dist/app.txt'])],
    ['a later command has changed it', (repo) => repo.runAll([BUILD, 'echo bad > dist/app.txt'])],
  ])('builds again if %s', async (_, disturb) => {
    const repo = project();
    await repo.runAll([traced('lint'), BUILD]);
    await disturb(repo);
    expect((await repo.runAll([traced('lint'), BUILD, USE]))[2].status).toBe('green');
    expect(repo.trace()).toEqual(['lint', 'build', 'build', 'use']);
  });

  test('generates into the dependencies again', async () => {
    const repo = project();
    const generate = 'echo made > node_modules/dep/a.js';
    await repo.runAll([generate]);
    expect(statuses(await repo.runAll([generate, 'grep -q made node_modules/dep/a.js']))).toEqual([
      'remembered',
      'green',
    ]);
  });

  test('fails if an earlier command no longer succeeds', async () => {
    const repo = project();
    const once = 'test ! -e "$TRACE" && touch "$TRACE" out';
    await repo.runAll([once]);
    await repo.runAll(['true']);
    expect((await repo.runAll([once, 'test -e out']))[1].problem).toMatch(/^was not run, as an earlier command/);
  });
});

test('a command builds if it leaves what a later one could use, on a first run and on a repeat', async () => {
  const repo = project();
  const cases = {
    'dist/a.js': true,
    'generated.ts': true,
    '.tmp/a.js': true,
    '.cache/a': false,
    'node_modules/dep/a.js': true,
    'node_modules/.prisma/client.js': true,
    'target/debug/.cargo-lock': false,
    'target/debug/deps/a.rlib': false,
    'target/debug/app': true,
    'coverage/index.html': false,
    '__pycache__/a.pyc': false,
    '.pytest_cache/v/a': false,
    'tsconfig.tsbuildinfo': false,
    'test-results/.last-run.json': false,
    'node_modules/.cache/a': false,
    'node_modules/.vite/results.json': false,
  };
  const commands = Object.keys(cases).map((path) => `mkdir -p "$(dirname ${path})"; echo x > ${path}`);
  for (const _ of ['first', 'repeat']) {
    const outcomes = await repo.runAll(commands, { remember: false });
    expect(Object.fromEntries(Object.keys(cases).map((path, index) => [path, outcomes[index].builds]))).toEqual(cases);
  }
});

test('a tree and its before-tree never share even the caches that are kept', async () => {
  const repo = project();
  const cache = (name) => `mkdir -p t/deps; touch t/.cargo-lock t/deps/${name}; echo $(ls t/deps) >> "$TRACE"`;
  for (const [name, before] of Object.entries({ a: false, b: true, c: false, d: true }))
    await repo.runAll([cache(name)], { before });
  expect(repo.trace()).toEqual(['a', 'b', 'a c', 'b d']);
});

test('a before-run leaves the log of a real failure alone', async () => {
  const repo = project();
  const [{ log }] = await repo.runAll(['cat app.txt; false']);
  repo.write({ 'app.txt': 'before\n' });
  await repo.runAll(['cat app.txt; false'], { before: true });
  expect(readFileSync(log, 'utf8')).toBe('good\n');
});
