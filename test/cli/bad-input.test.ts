import { expect, test } from 'vitest';
import { CLI, feature, project, repoAt, scratch, tempFolder } from '../support/repo.ts';
import { LIST, list, withPassing } from '../support/verdicts.ts';

function staged(files, repo = scratch()) {
  repo.stage(files);
  return repo;
}

function conflicted() {
  const repo = project();
  repo.git('switch', '-qc', 'side');
  repo.commit('Side', { 'a.js': '1' });
  repo.git('switch', '-q', 'main');
  repo.commit('Main', { 'a.js': '2' });
  repo.run('git', ['merge', 'side']);
  return repo;
}

function shallow() {
  const origin = project();
  origin.commit('F-1', { 'a.js': '1' });
  const clone = repoAt(tempFolder());
  clone.git('clone', '-q', '--depth=1', `file://${origin.root}`, '.');
  return clone;
}

function withoutList() {
  const repo = scratch();
  repo.commit('Code', { 'a.js': '1' });
  return repo;
}

test.each([
  [
    'not a repository',
    () => repoAt(tempFolder()),
    ['check'],
    2,
    /not in the work tree of a git repository[\s\S]*git init/,
  ],
  ['no list', () => staged({ 'a.js': '1' }), ['check'], 2, /No feature list[\s\S]*Fix:/],
  ['no list in the history', withoutList, ['audit'], 2, /No feature list is in this history/],
  ['no commits', scratch, ['audit'], 2, /no commits yet/],
  [
    'two lists',
    () => staged({ ...withPassing(), 'feature-list.json': [] }),
    ['check'],
    2,
    /could each be[\s\S]*--list/,
  ],
  ['a wrong --list', project, ['check', '--list', 'nope.json'], 2, /nope\.json is not staged/],
  ['--list outside', project, ['audit', '--list', '../x.json'], 2, /outside the repository/],
  ['an unknown revision', project, ['check', 'nope..HEAD'], 2, /"nope" is not a commit[\s\S]*Fix:/],
  ['a revision that looks like a flag', project, ['audit', '--', '--all'], 2, /not a commit/],
  ['a commit whose parent is not in the clone', shallow, ['check', 'HEAD'], 2, /--unshallow/],
  ['unresolved conflicts', conflicted, ['check'], 2, /merge conflicts/],
  ['an unknown flag', project, ['check', '--nope'], 2, /unknown option/],
  ['an unknown command', project, ['chekc'], 2, /Did you mean check/],
  ['an unknown hook', project, ['hook', 'post-commit'], 2, /no hook "post-commit"/],
  [
    'broken JSON',
    () => staged({ [LIST]: '[\n{"id": 1}\n{}]' }, project()),
    ['check'],
    1,
    /feature_list\.json:3[\s\S]*comma is missing/,
  ],
  [
    'a config typo',
    () => staged({ 'harness-gate.json': { comands: {} } }, project()),
    ['check'],
    1,
    /"comands" is not a known key/,
  ],
  [
    'a typo in a first config',
    () => staged({ ...list(feature('F-1')), 'harness-gate.json': { rule: {} } }),
    ['check'],
    1,
    /"rule" is not/,
  ],
])('%s', (_name, makeRepo, args, code, message) => {
  const result = makeRepo().gate(...args);
  expect(result.out).toMatch(message);
  expect(result.code).toBe(code);
  expect(result.out).not.toMatch(/^\s+at /m);
});

test('a config that never was valid is never a pass', () => {
  const repo = project(undefined, { 'harness-gate.json': { comands: {} } });
  repo.stage({ 'session-handoff.md': 'More notes.' });
  expect(repo.gate('check')).toMatchObject({ code: 2, out: expect.stringContaining('"comands" is not a known key') });
  repo.stage({ 'harness-gate.json': { commands: {} } });
  expect(repo.gate('check').code).toBe(0);
});

test('a folder with no work tree is told from a repository that git cannot open', () => {
  const repo = project();
  const statusIn = ({ run }, cwd) => run(process.execPath, [CLI, 'status'], { cwd });
  const outside = { code: 2, stderr: expect.stringContaining('is not in the work tree of a git repository') };
  expect(statusIn(repo, '.git')).toMatchObject(outside);
  expect(statusIn(scratch('--bare'))).toMatchObject(outside);
  repo.write({ '.git/config': '[core' });
  expect(statusIn(repo)).toMatchObject({ code: 2, stderr: expect.stringMatching(/git rev-parse failed: .*config/) });
});
