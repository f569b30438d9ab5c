import { chmodSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CLI, feature, passing, project } from '../support/repo.ts';
import { featuresIn, follow } from './support.ts';

const SEEN = 'opened /login and saw the form';
const LIST = 'feature_list.json';

test('records the command, its result and the time, and its steps give a commit', () => {
  const repo = project([feature('F-1', { verify: 'test -f login.js', description: 'Say "hi" to $USER `now`' })]);
  repo.write({ 'login.js': '', 'sub/file': '' });
  follow(repo, repo.run(process.execPath, [CLI, 'pass', 'f-1'], { cwd: 'sub' }), 'sub');
  expect(featuresIn(repo)).toMatchObject([
    { passes: true, evidence: expect.stringMatching(/test -f login.js.*exit code 0 at \d{4}-\d\d-\d\dT[\d:]+Z$/) },
  ]);
  expect(repo.git('log', '-1', '--format=%s')).toBe('F-1: Say "hi" to $USER `now`');
});

test.each([
  ['a red verify command', { verify: 'echo oops; false' }, ['F-1', '--evidence', SEEN], 1, '│ oops'],
  ['an open dependency', { depends_on: ['F-2'] }, ['F-1', '--evidence', SEEN], 1, 'finish F-2 first'],
  ['no evidence', { verification: 'true' }, ['F-1'], 2, 'needs --evidence'],
  ['a placeholder', {}, ['F-1', '--evidence', 'Done!'], 2, 'placeholder'],
  ['the unfilled slot', {}, ['F-1', '--evidence', '<what you ran and what you saw>'], 2, 'placeholder'],
  ['old evidence', { evidence: SEEN }, ['F-1', '--evidence', SEEN], 2, 'had before'],
  ['an unknown ID', {}, ['F-9', '--evidence', SEEN], 2, 'F-1, F-2'],
  ['a feature that passes already', passing('F-1'), ['F-1', '--evidence', SEEN], 0, 'already passes'],
])('changes nothing for %s', (_, extra, args, code, shown) => {
  const repo = project([feature('F-1', extra), feature('F-2')]);
  expect(repo.gate('pass', ...args)).toMatchObject({ code, out: expect.stringContaining(shown) });
  expect(repo.git('status', '--short')).toBe('');
});

test('needs a green verify command even where the rule is off', () => {
  const config = { commands: {}, rules: { 'feature-verified': 'off' } };
  const repo = project([feature('F-1', { verify: 'false' })], { 'harness-gate.json': config });
  expect(repo.gate('pass', 'F-1').code).toBe(1);
});

test('changes only the bytes it must, and keeps the BOM, line ends and mode', () => {
  const text = (state) =>
    `\ufeff[\r\n\t{\r\n\t\t"id" : 7,  "name":"登录 \\u00e9", "n": 1.0,\r\n\t\t"passes": ${state}\r\n\t} ]`;
  const repo = project([], { [LIST]: text('false') });
  chmodSync(join(repo.root, LIST), 0o640);
  follow(repo, repo.gate('pass', '7', '--evidence', SEEN));
  expect(repo.read(LIST)).toBe(text(`true,\r\n\t\t"evidence": "${SEEN}"`));
  expect(statSync(join(repo.root, LIST)).mode & 0o777).toBe(0o640);
});

test.each([
  [
    { status: 'todo' },
    { status: 'Completed', evidence: ['ran it: 2 passed'] },
    { status: 'Completed', evidence: [SEEN] },
  ],
  [{ state: 'FAILING' }, { state: 'FAILING' }, { state: 'PASSING', evidence: SEEN }],
  [{ status: 'in_progress', passes: false }, { passes: false }, { status: 'done', passes: true, evidence: SEEN }],
  [{ passes: false, evidence: ['a first try'] }, { passes: false }, { passes: true, evidence: ['a first try', SEEN] }],
])("uses the list's own words for %j", (own, other, after) => {
  const repo = project([
    { id: 'A', title: 'One', ...own },
    { id: 'B', title: 'Two', ...other },
  ]);
  follow(repo, repo.gate('pass', 'A', '--evidence', SEEN));
  expect(featuresIn(repo)[0]).toEqual({ id: 'A', title: 'One', ...after });
});

test('takes a unique piece of the text where there are no IDs', () => {
  const repo = project(['User logs in', 'User logs out'].map((description) => ({ description, passes: false })));
  expect(repo.gate('pass', 'user logs', '--evidence', SEEN).out).toContain('several features');
  expect(repo.gate('pass', '2', '--evidence', SEEN).code).toBe(2);
  follow(repo, repo.gate('pass', 'logs out', '--evidence', SEEN));
  expect(featuresIn(repo).map(({ passes }) => passes)).toEqual([false, true]);
});

test('proves a feature that was ticked by hand, and adds nothing the second time', () => {
  const verify = 'test -f login.js';
  const repo = project([feature('F-1', { verify })]);
  repo.stage({ [LIST]: { features: [feature('F-1', { verify, passes: true })] }, 'login.js': '' });
  repo.gate('pass', 'F-1', '--evidence', SEEN);
  const once = repo.read(LIST);
  follow(repo, repo.gate('pass', 'F-1', '--evidence', SEEN));
  expect(repo.read(LIST)).toBe(once);
});

test('keeps an edit that was made to the list while the verify command ran', () => {
  const own = feature('F-1', { verify: 'test -f login.js && cp next.json "$REAL_LIST"' });
  const repo = project([own], { 'next.json': { features: [feature('F-0'), own] } });
  repo.env.REAL_LIST = join(repo.root, LIST);
  repo.write({ 'login.js': '' });
  expect(repo.gate('pass', 'F-1').code).toBe(0);
  expect(featuresIn(repo)).toMatchObject([{ id: 'F-0', passes: false }, { passes: true }]);
});

test.each([
  [{ [LIST]: '{\n"features": [,]}' }, `${LIST}:2`],
  [{ [LIST]: null }, 'git restore'],
  [{ 'harness-gate.json': { comands: {} } }, 'comands'],
])('names the cause when the files on disk are %j', (files, shown) => {
  const repo = project();
  repo.write(files);
  expect(repo.gate('pass', 'F-1', '--evidence', SEEN)).toMatchObject({ code: 2, out: expect.stringContaining(shown) });
});

test("edits HEAD's list although a better-named one has appeared, unless --list says otherwise", () => {
  const repo = project();
  repo.commit('Move', { [LIST]: null, 'docs/prd.json': repo.read(LIST) });
  repo.write({ [LIST]: { features: [feature('F-1')] } });
  expect(repo.gate('pass', 'F-1', '--evidence', SEEN).out).toContain('passes in docs/prd.json');
  expect(repo.gate('pass', 'F-1', '--evidence', SEEN, '--list', LIST).out).toContain(`passes in ${LIST}`);
});
