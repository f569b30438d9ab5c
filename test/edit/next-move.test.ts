import { expect, test } from 'vitest';
import { feature, passing, project } from '../support/repo.ts';
import { featuresIn, follow } from './support.ts';

const LIST = 'feature_list.json';
const REASON = 'Needs a payment key from finance';
const waivers = (repo) => repo.git('ls-files', '.harness-gate/waivers');

test('an agent meets a wrong verify command, a feature to split and an impossible one, and needs no waiver', () => {
  const plan = [
    feature('F-1', { verify: 'test -f src/logn.js' }),
    feature('F-2', { verify: 'test -f src/import.js && test -f src/export.js' }),
    feature('F-3', { description: 'Charges a real card' }),
  ];
  const repo = project(plan);
  repo.installHooks();
  const next = () => repo.report('status').next?.id;

  // The verify command has a typo. Correcting it is refused, and the refusal names the way out.
  repo.write({ 'src/login.js': 'export const login = 1;\n' });
  expect(repo.gate('pass', next()).code).toBe(1);
  repo.stage({ [LIST]: { features: plan.with(0, feature('F-1', { verify: 'test -f src/login.js' })) } });
  const refusal = repo.run('git', ['commit', '-m', 'F-1: correct the verify command']);
  expect(refusal.code).not.toBe(0);
  expect(refusal.out).toMatch(/block F-1 --reason.*maintainer.*waive --staged/s);
  repo.git('restore', '--staged', '--worktree', LIST);
  follow(repo, repo.gate('block', 'F-1', '--reason', 'The verify command says logn.js for login.js'));

  follow(repo, repo.gate('add', 'Imports a file', '--verify', 'test -f src/import.js', '--part-of', next()));
  expect(next()).toBe('F-3');
  follow(repo, repo.gate('block', 'F-3', '--reason', REASON));
  for (const [id, file] of [
    ['F-4', 'src/import.js'],
    ['F-2', 'src/export.js'],
  ]) {
    expect(next()).toBe(id);
    repo.write({ [file]: `export const name = '${id}';\n` });
    follow(repo, repo.gate('pass', id));
  }

  expect(repo.report('status')).toMatchObject({
    passing: 2,
    next: null,
    blocked: [{ id: 'F-1' }, { id: 'F-3', reason: REASON }],
  });
  expect(repo.gate('status').stdout).toMatch(/^Needs a person:\n {2}F-1 .*logn\.js/);
  expect(waivers(repo)).toBe('');
  expect(repo.report('audit')).toMatchObject({ ok: true, findings: [] });
});

test.each([
  ['a flag', { passes: false }, {}, { passes: false, blocked_reason: REASON }],
  ['a status', { status: 'TODO' }, { status: 'TODO' }, { status: 'BLOCKED', blocked_reason: REASON }],
  [
    'its own field',
    { passes: false, blockedReason: null },
    { blockedReason: null },
    { passes: false, blockedReason: REASON },
  ],
  [
    'a blocked flag',
    { passes: false, blocked: false },
    { blocked: false },
    { passes: false, blocked: true, blocked_reason: REASON },
  ],
])('block and unblock, in a list with %s', (_, fields, neighbour, blocked) => {
  const entry = (id, more) => ({ id, title: `Feature ${id}`, ...more });
  const repo = project([entry('A', fields), entry('B', { ...fields, ...neighbour })]);
  const before = repo.read(LIST);
  follow(repo, repo.gate('block', 'A', '--reason', REASON));
  expect(featuresIn(repo)[0]).toEqual(entry('A', blocked));
  expect(repo.report('status')).toMatchObject({ blocked: [{ id: 'A', reason: REASON }], next: { id: 'B' } });
  follow(repo, repo.gate('unblock', 'A'));
  expect(repo.read(LIST)).toBe(before);
});

test.each([
  ['F-1', REASON, 'reopen F-1'],
  ['F-2', 'none', 'what is in the way'],
  ['F-2', '<what a person must decide>', 'placeholder'],
])('block %s --reason %j is refused', (id, reason, message) => {
  const repo = project([passing('F-1'), feature('F-2')]);
  expect(repo.gate('block', id, '--reason', reason)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(message),
  });
  expect(repo.git('status', '--short')).toBe('');
});

test('reopen removes the record, but not a proof field that is the user’s own', () => {
  const repo = project([
    passing('F-1', { proof: { level: 'proven', tests: ['a > b'] } }),
    passing('F-2', { proof: 'a video' }),
  ]);
  for (const id of ['F-1', 'F-2']) repo.gate('reopen', id, '--reason', 'It crashes on start');
  expect(featuresIn(repo).map(({ proof }) => proof)).toEqual([undefined, 'a video']);
});

test('waive --staged writes what the change needs, for its features only, and stages nothing', () => {
  const repo = project([feature('F-1'), feature('F-2'), feature('F-3')], {
    'harness-gate.json': { commands: { test: 'test ! -f red' } },
  });
  expect(repo.gate('waive', '--staged', '--reason', 'The plan changed').stdout).toContain('needs no waiver');
  repo.stage({
    [LIST]: { features: [feature('F-1', { description: 'Something else' }), feature('F-3')] },
    'harness-gate.json': { commands: { test: 'test ! -f red' }, rules: { evidence: 'off' } },
    red: '',
  });
  const result = repo.gate('waive', '--staged', '--reason', 'The plan changed');
  expect(waivers(repo)).toBe('');
  follow(repo, { ...result, out: `${result.out}\n git commit -m "F-1: change the plan"` });
  const written = waivers(repo)
    .split('\n')
    .map((file) => JSON.parse(repo.read(file)));
  expect(written.map(({ rule, features }) => [rule, features])).toEqual([
    ['commands-green', undefined],
    ['definitions-frozen', ['F-1']],
    ['features-kept', ['F-2']],
    ['gate-intact', undefined],
  ]);
});

test.each([[[]], [['evidence', '--staged']]])('waive %j needs either a rule or --staged', (args) => {
  expect(project().gate('waive', ...args, '--reason', 'The plan changed')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('either'),
  });
});

test('replacing a finished list is one message, whose fix an agent can run', () => {
  const repo = project([passing('F-1'), passing('F-2'), passing('F-3')]);
  repo.stage({ [LIST]: { features: [feature('F-1', { description: 'Dig the pond' })] } });
  const { stdout } = repo.gate('check');
  expect(stdout.match(/✖/g)).toHaveLength(1);
  expect(stdout).toContain('archive --finished');
  expect(stdout).not.toMatch(/reopen|waive/);
  expect(repo.report('check').findings.map(({ rule, feature }) => `${rule} ${feature}`)).toEqual([
    'features-kept F-2',
    'features-kept F-3',
    'definitions-frozen F-1',
    'passes-forward F-1',
  ]);
  follow(repo, repo.gate('archive', '--finished'));
});

test.each([
  [
    'one feature of a finished list',
    [passing('F-1'), passing('F-2'), passing('F-3')],
    [passing('F-1'), passing('F-2')],
  ],
  ['an unfinished list', [passing('F-1'), feature('F-2')], [feature('G-1')]],
])('dropping %s is no milestone', (_, before, after) => {
  const repo = project(before);
  repo.stage({ [LIST]: { features: after } });
  expect(repo.gate('check')).toMatchObject({ code: 1, stdout: expect.not.stringContaining('archive') });
});

test('archive --finished goes by HEAD, so a tick on disk does not help', () => {
  const repo = project([passing('F-1'), feature('F-2')]);
  repo.write({ [LIST]: { features: [passing('F-1')] } });
  expect(repo.gate('archive', '--finished', '--reason', 'All done')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('F-2'),
  });
  expect(repo.git('status', '--short')).toBe(`M ${LIST}`);
});

test('archive --finished is not fooled by --list', () => {
  const repo = project([feature('F-1')], { 'old/plan.json': [passing('A-1')] });
  expect(repo.gate('archive', '--finished', '--list', 'old/plan.json')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('F-1'),
  });
});

test('reopen mends a range in which a feature was set back with no waiver, and only once', () => {
  const repo = project([passing('F-1')]);
  repo.commit('F-1: set it back', { [LIST]: { features: [feature('F-1')] } });
  expect(repo.gate('check', 'HEAD~..HEAD').stdout).toContain('reopen F-1');
  follow(repo, repo.gate('reopen', 'F-1', '--reason', 'It crashes on start'));
  expect(repo.gate('check', 'HEAD~2..HEAD').code).toBe(0);
  expect(repo.gate('reopen', 'F-1', '--reason', 'It crashes on start').code).toBe(2);
});
