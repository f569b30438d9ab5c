// The snapshot is kept between runs, and nothing of one run changes the verdict of another.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { CLI, repoAt, scratch, tempFolder } from '../support/repo.ts';
import { eventually, withCommands } from './support.ts';

describe('a second run', () => {
  test('writes only the files that differ', () => {
    const repo = withCommands({ check: `pwd >> "$TRACE"; node -p "fs.statSync('app.txt').ctimeMs" >> "$TRACE"` });
    repo.checkInSnapshot();
    repo.checkInSnapshot();
    expect(repo.trace().slice(2)).toEqual(repo.trace().slice(0, 2));
  });

  test.each([
    ['ignored output', 'dist/a.js'],
    ['an untracked file', 'src/generated.js'],
    ["Python's compiled files", 'src/__pycache__/a.pyc'],
    ['a file beside the project', '../beside/a'],
    ["a program that Cargo finished, but not Cargo's intermediate files", 'target/debug/app'],
  ])('does not see %s', (_, path) => {
    const cargo =
      'ls target/debug/deps >> "$TRACE"; mkdir -p target/debug/deps; touch target/debug/.cargo-lock target/debug/deps/kept';
    const check = `test ! -e ${path} || exit 1; ${cargo}; mkdir -p "$(dirname ${path})"; touch ${path}`;
    const repo = withCommands({ check }, { files: { '.gitignore': 'dist\ntarget\n', 'src/a.js': '' } });
    expect([repo.checkInSnapshot().code, repo.checkInSnapshot().code, repo.trace()]).toEqual([0, 0, ['kept']]);
  });

  test('does not see a file that the commit has removed, nor an .env file that is gone', () => {
    const files = { '.gitignore': '.env\n', '.env': 'env\n', 'old.txt': 'old\n' };
    const repo = withCommands({ check: 'cat .env old.txt >> "$TRACE"; true' }, { files });
    repo.checkInSnapshot();
    repo.stage({ '.env': null, 'old.txt': null });
    repo.write({ 'old.txt': 'untracked\n' });
    repo.checkInSnapshot();
    expect(repo.trace()).toEqual(['env', 'old']);
  });

  test('has the line ends that new attributes ask for', () => {
    const repo = withCommands({ check: 'wc -c < app.txt >> "$TRACE"' });
    repo.checkInSnapshot();
    repo.stage({ '.gitattributes': 'app.txt eol=crlf\n' });
    repo.write({ 'other-loose': '' });
    repo.checkInSnapshot();
    expect(repo.trace().map(Number)).toEqual([5, 6]);
  });

  test('is right after the snapshot has been damaged', () => {
    const repo = withCommands({ check: 'grep -q good app.txt' });
    repo.checkInSnapshot();
    const records = join(repo.store, repo.snapshots()[0], 'a.records');
    for (const name of readdirSync(records)) writeFileSync(join(records, name), 'damaged');
    expect(repo.checkInSnapshot().code).toBe(0);
  });

  test("has a submodule's new commit and its dependencies, and nothing of one that is no longer checked out", () => {
    const library = scratch();
    library.commit('Start', { 'lib.txt': 'one\n', '.gitignore': 'node_modules\n' });
    const repo = withCommands({ check: 'cat lib/lib.txt lib/node_modules/a >> "$TRACE"; true' });
    repo.git('-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', library.root, 'lib');
    repo.checkInSnapshot();
    repoAt(join(repo.root, 'lib')).commit('More', { 'lib.txt': 'two\n', 'node_modules/a': 'dep\n' });
    repo.git('add', 'lib');
    repo.checkInSnapshot();
    repo.git('submodule', 'deinit', '-f', 'lib');
    repo.checkInSnapshot();
    expect(repo.trace()).toEqual(['one', 'two', 'dep']);
  });
});

test('a partial and sparse clone has the whole commit in its snapshot', () => {
  const origin = withCommands({ check: 'grep -q far api/b.js' }, { files: { 'api/b.js': 'far', 'web/a.js': '' } });
  origin.git('config', 'uploadpack.allowFilter', 'true');
  const clone = repoAt(tempFolder());
  Object.assign(clone.env, origin.env);
  clone.git('clone', '-q', '--sparse', '--filter=blob:none', `file://${origin.root}`, '.');
  clone.git('sparse-checkout', 'set', '--sparse-index', 'web');
  clone.stage({ 'web/a.js': 'more' });
  expect(clone.gate('check').out).toContain('Green: check');
  expect(existsSync(join(clone.root, 'api'))).toBe(false);
});

describe('a snapshot is removed', () => {
  /** A project that shares the temporary folder, and whose check runs in its work tree. */
  function sweepFrom(repo) {
    const other = withCommands({ check: 'true' });
    other.env.TMPDIR = repo.env.TMPDIR;
    other.stage({ 'app.txt': 'new' });
    expect(other.gate('check').code).toBe(0);
  }
  const age = (repo) => utimesSync(join(repo.store, repo.snapshots()[0], 'work-tree'), 1, 1);

  test.each([
    ['its work tree is gone', (repo) => repo.write({ '.git': null }), 0],
    ['it is old', age, 0],
    ['neither holds, never', () => {}, 1],
  ])('by any run when %s', (_, change, left) => {
    const repo = withCommands({ check: 'true' });
    repo.checkInSnapshot();
    change(repo);
    sweepFrom(repo);
    expect(repo.snapshots()).toHaveLength(left);
  });

  test('never while its gate lives, even a suspended one', async () => {
    const repo = withCommands({
      check: 'echo on >> "$TRACE"; until [ -e "$TRACE.go" ]; do sleep 0.1; done; test -f app.txt',
    });
    repo.stage({ 'app.txt': 'new' });
    repo.write({ loose: '' });
    const { child, ended } = repo.start();
    await eventually(repo.trace).toHaveLength(1);
    child.kill('SIGSTOP');
    age(repo);
    sweepFrom(repo);
    child.kill('SIGCONT');
    writeFileSync(`${repo.env.TRACE}.go`, '');
    expect(await ended).toBe(0);
  });

  test.each([
    ['ends', 'true'],
    ['is killed', 'kill -9 $PPID'],
  ])('in CI when the gate %s', async (_, ending) => {
    const repo = withCommands({ check: `pwd >> "$TRACE"; ${ending}` });
    repo.env.CI = 'true';
    repo.checkInSnapshot();
    expect(repo.trace()[0].startsWith(repo.store)).toBe(true);
    await eventually(repo.snapshots).toEqual([]);
  });
});

test('a link in the place of the private folder is not used', () => {
  const repo = withCommands({ check: 'true' });
  const elsewhere = join(tempFolder(), 'open');
  mkdirSync(elsewhere);
  symlinkSync(elsewhere, repo.store);
  expect(repo.checkInSnapshot().code).toBe(0);
  expect([readdirSync(elsewhere), readdirSync(repo.env.TMPDIR).length]).toEqual([[], 1]);
});

describe('two gates in one work tree', () => {
  const MEET = 'pwd >> "$TRACE"; until [ $(wc -l < "$TRACE") -ge 2 ]; do sleep 0.1; done; grep -q good app.txt';
  const OWN_PIDS = ['--user', '--map-root-user', '--pid', '--fork'];
  const canUnshare = spawnSync('unshare', [...OWN_PIDS, 'true']).status === 0 && process.getuid() === 0;

  async function meet(startSecond) {
    const repo = withCommands({ check: { run: MEET, timeoutSeconds: 60 } });
    const bad = repo.commit('F-1: break', { 'app.txt': 'bad\n' });
    repo.stage({ 'app.txt': 'good\n' });
    repo.write({ loose: '' });
    const first = repo.start().ended;
    await eventually(repo.trace).toHaveLength(1);
    expect(await Promise.all([first, startSecond(repo, [CLI, 'check', bad]).ended])).toEqual([0, 1]);
    expect([new Set(repo.trace()).size, repo.snapshots().length]).toEqual([2, 1]);
  }

  test('each get their own verdict', () => meet((repo, args) => repo.start(process.execPath, args)));

  test.skipIf(!canUnshare)('each get their own verdict across PID namespaces', () =>
    meet((repo, args) => repo.start('unshare', [...OWN_PIDS, process.execPath, ...args])),
  );

  test('do not both run in it', async () => {
    const repo = withCommands({ check: { run: MEET, timeoutSeconds: 60 } });
    repo.stage({ 'app.txt': 'good again\n' });
    expect(await Promise.all([repo.start().ended, repo.start().ended])).toEqual([0, 0]);
    expect(new Set(repo.trace()).size).toBe(2);
  });
});

describe('a failure', () => {
  test.each([
    ['lib/send.js', `node -e 'require("./lib/send")'`],
    ['lib/api/index.js', `node -e 'require("./lib/api")'`],
    ['made.d.ts', 'test -f made.d.ts'],
    ['lib/send.js', `echo "No module named 'lib.send'"; false`],
  ])('names %s as the ignored file that it likely needed: %s', (path, check) => {
    const files = { '.gitignore': 'lib\n*.d.ts\n', 'lib/other.js': '', 'lib/index.js': '', [path]: '' };
    expect(withCommands({ check }, { files }).checkInSnapshot().out).toContain(`likely cause is ${path}, which`);
  });

  test('blames no ignored file that it does not mention, and leaves caches out', () => {
    const files = { '.gitignore': 'dist\n.cache\n', 'dist/app.js': '', 'dist/send.js': '', '.cache/a': '' };
    const { out } = withCommands({ check: 'echo "send failed at src/app.js:3"; false' }, { files }).checkInSnapshot();
    expect(out).not.toContain('likely cause');
    expect(out).toContain('git ignores: dist/.');
  });

  test('says so if it ran with another Node than init saw', () => {
    const repo = withCommands({ check: 'false' }, { files: { 'package.json': {} } });
    const record = (node) => repo.write({ '.git/harness-gate-paths': `${CLI}\n${node}\n` });
    repo.stage({ 'app.txt': 'new' });
    record('/opt/other/bin/node');
    expect(repo.gate('check').out).toMatch(/not the one that init saw, \/opt\/other\/bin\/node.*PATH/s);
    record(repo.run('sh', ['-c', 'command -v node']).stdout.trim());
    expect(repo.gate('check').out).not.toContain('init saw');
  });
});
