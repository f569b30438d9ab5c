// Commands see what is being committed, and nothing else.
import { mkdirSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { repoAt, scratch, tempFolder } from '../support/repo.ts';
import { statuses, withCommands } from './support.ts';

const IS_GOOD = { check: 'pwd >> "$TRACE"; grep -q good app.txt' };

describe('the place', () => {
  test('is the work tree when that equals the commit', () => {
    const repo = withCommands(IS_GOOD);
    repo.stage({ 'app.txt': 'good again\n' });
    expect(statuses(repo.report('check'))).toEqual(['green']);
    expect(repo.trace()).toEqual([repo.root]);
  });

  test('is a snapshot when a fix is unstaged, and the failure names the path', () => {
    const repo = withCommands(IS_GOOD);
    repo.stage({ 'app.txt': 'bad\n' });
    repo.write({ 'app.txt': 'good\n' });
    const { code, out } = repo.gate('check');
    expect(code).toBe(1);
    expect(out).toContain('snapshot of the commit, as the work tree differs in app.txt');
    expect([repo.read('app.txt'), repo.git('show', ':app.txt'), repo.git('stash', 'list')]).toEqual([
      'good\n',
      'bad',
      '',
    ]);
  });

  test.each(['--assume-unchanged', '--skip-worktree'])('is a snapshot when %s hides a fix', (flag) => {
    const repo = withCommands(IS_GOOD);
    repo.stage({ 'app.txt': 'bad\n' });
    repo.git('update-index', flag, 'app.txt');
    repo.write({ 'app.txt': 'good\n' });
    expect(statuses(repo.report('check'))).toEqual(['failed']);
  });

  test('is a snapshot of the tip for a range that is not checked out', () => {
    const repo = withCommands({ check: 'git rev-parse HEAD >> "$TRACE"; grep -q good app.txt' });
    const bad = repo.commit('F-1: break', { 'app.txt': 'bad\n' });
    repo.commit('F-1: mend', { 'app.txt': 'good\n' });
    expect(statuses(repo.report('check', bad))).toEqual(['failed']);
    expect(repo.trace()).toEqual([bad]);
  });

  test('follows git commit -a and git commit <path>', () => {
    const repo = withCommands(IS_GOOD, { files: { 'other.txt': '1' } });
    repo.installHooks();
    repo.write({ 'app.txt': 'bad\n', 'other.txt': '2' });
    expect(repo.run('git', ['commit', '-am', 'F-1: all']).out).toContain('commands-green');
    expect(repo.run('git', ['commit', '-m', 'F-1: part', 'other.txt']).code).toBe(0);
    expect(repo.git('status', '--short')).toBe('M app.txt');
  });
});

describe('a snapshot', () => {
  test('works before the first commit', () => {
    const repo = scratch();
    repo.stage({ 'feature_list.json': [], 'harness-gate.json': { commands: { check: 'test ! -e loose' } } });
    repo.write({ loose: '' });
    expect(statuses(repo.report('check'))).toEqual(['green']);
  });

  test('has the history and tags of a shallow clone', () => {
    const origin = withCommands({ check: 'git describe --tags && git log --oneline' });
    origin.commit('F-1: more');
    origin.git('tag', 'v1');
    const clone = repoAt(tempFolder());
    clone.git('clone', '-q', '--depth=1', `file://${origin.root}`, '.');
    clone.stage({ 'app.txt': 'new' });
    clone.write({ loose: '' });
    expect(statuses(clone.report('check'))).toEqual(['green']);
  });

  test('has a submodule at the commit that is recorded', () => {
    const library = scratch();
    library.commit('Start', { 'lib.txt': 'recorded' });
    const repo = withCommands({ check: 'grep -q recorded lib/lib.txt' });
    repo.git('-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', library.root, 'lib');
    repo.write({ 'lib/lib.txt': 'edited' });
    expect(statuses(repo.report('check'))).toEqual(['green']);
  });

  test('gets .env files, .venv and what snapshot.include names, and no other ignored file', () => {
    const wanted = ['.env', '.env.local', '.venv/lib/x', 'certs/dev.pem', 'data/deep/seed.db', 'data/one.json'];
    const repo = withCommands(
      { check: 'find . -type f -not -path "./.git/*" >> "$TRACE"; echo x | tee .env data/one.json' },
      {
        files: { '.gitignore': '.env*\n.venv\ncerts\ndata\ndist\n' },
        config: { snapshot: { include: ['certs/', '**/*.db', 'data/one.json'] } },
      },
    );
    repo.stage({ 'app.txt': 'new' });
    repo.write(Object.fromEntries([...wanted, 'data/two.json', 'dist/a.js', 'loose.db'].map((path) => [path, 'mine'])));
    expect(statuses(repo.report('check'))).toEqual(['green']);
    const tracked = repo.git('ls-files').split('\n');
    expect(repo.trace().sort()).toEqual([...tracked, ...wanted].map((path) => `./${path}`).sort());
    expect([repo.read('.env'), repo.read('data/one.json')]).toEqual(['mine', 'mine']);
  });

  test('keeps the real node_modules from a command that empties its own', () => {
    const repo = withCommands(
      { check: 'test -f node_modules/dep/a.js && echo new > node_modules/.package-lock.json && rm -r node_modules/*' },
      {
        files: {
          '.gitignore': 'node_modules\n',
          'node_modules/dep/a.js': '',
          'node_modules/.package-lock.json': 'old',
        },
      },
    );
    repo.stage({ 'app.txt': 'new' });
    repo.write({ loose: '' });
    expect(statuses(repo.report('check'))).toEqual(['green']);
    expect(statSync(join(repo.root, 'node_modules/dep/a.js')).nlink).toBe(1);
    expect(repo.read('node_modules/.package-lock.json')).toBe('old');
  });

  test.each([
    ['an absolute link', 'cat node_modules/own/value'],
    ['NODE_PATH', 'cat "$NODE_PATH/value"'],
    ['PYTHONPATH', 'cat "$PYTHONPATH/value"'],
  ])('does not reach the work tree through %s', (_, read) => {
    const repo = withCommands({ check: `${read} >> "$TRACE"` }, { files: { '.gitignore': 'node_modules\n' } });
    const own = join(repo.root, 'own');
    repo.stage({ 'own/value': 'staged\n' });
    repo.write({ 'own/value': 'unstaged\n' });
    mkdirSync(join(repo.root, 'node_modules'));
    symlinkSync(own, join(repo.root, 'node_modules/own'));
    Object.assign(repo.env, { NODE_PATH: own, PYTHONPATH: own });
    repo.gate('check');
    expect(repo.trace()).toEqual(['staged']);
  });

  test('is private, and git commands in it leave the repository alone', () => {
    const repo = withCommands({
      check: 'git tag leak && git commit -qm leak && git gc -q --prune=now',
    });
    repo.stage({ 'app.txt': 'new' });
    repo.write({ loose: '' });
    const refs = repo.git('show-ref');
    expect(statuses(repo.report('check'))).toEqual(['green']);
    expect([statSync(repo.store).mode & 0o777, repo.snapshots().length]).toEqual([0o700, 1]);
    // The tag can be made again, so the first run's git folder is gone.
    expect(repo.checkInSnapshot().code).toBe(0);
    expect([repo.git('show-ref'), repo.git('show', ':app.txt')]).toEqual([refs, 'new']);
  });
});

describe('a command that changes tracked files', () => {
  test.each([
    ['in the work tree', {}],
    ['in a snapshot', { loose: '' }],
  ])('%s is a warning, is not remembered and cannot help the next command', (_, untracked) => {
    const repo = withCommands({ format: 'echo good > app.txt', ...IS_GOOD });
    repo.stage({ 'app.txt': 'bad\n' });
    repo.write(untracked);
    expect(repo.report('check').findings).toMatchObject([
      { level: 'warning', message: expect.stringContaining('changed tracked files: app.txt') },
      { level: 'error', message: expect.stringContaining('"check"') },
    ]);
    expect(repo.trace()[0].startsWith(repo.store)).toBe(true);
  });

  test('runs again on a retry', () => {
    const repo = withCommands({ build: 'echo built >> app.txt; echo ran >> "$TRACE"' });
    repo.stage({ 'app.txt': 'new\n' });
    expect([repo.gate('check').code, repo.gate('check').code]).toEqual([0, 0]);
    expect(repo.trace()).toHaveLength(2);
  });
});
