// reopen, waive and archive.
import { describe, expect, test } from 'vitest';
import { CLI, feature, passing, project } from '../support/repo.ts';
import { featuresIn, follow } from './support.ts';

const LIST = 'feature_list.json';
const WHY = ['--reason', 'The "export" moved to $BILLING'];
const filesIn = (repo, folder) => repo.git('ls-files', '-co', folder).split('\n').filter(Boolean);
const waivers = (repo) => filesIn(repo, '.harness-gate').map((path) => JSON.parse(repo.read(path)));

test.each([
  [['reopen', 'F-1', '--reason', 'TODO'], 'placeholder'],
  [['reopen', 'F-1'], '--reason'],
  [['reopen', 'F-2', ...WHY], 'not passing'],
  [['waive', 'evidence', 'F-1', '--reason', '<why>'], 'placeholder'],
  [['waive', 'evidense', ...WHY], 'no rule "evidense"'],
  [['waive', 'evidence', 'F-9', ...WHY], 'No feature matches'],
  [['waive', 'gate-intact', 'F-1', ...WHY], 'not about single features'],
  [['archive', '--reason', ' '], 'placeholder'],
])('%j is refused and writes nothing', (args, shown) => {
  const repo = project([passing('F-1'), feature('F-2')]);
  expect(repo.gate(...args)).toMatchObject({ code: 2, stderr: expect.stringContaining(shown) });
  expect(repo.git('status', '--short')).toBe('');
});

describe('reopen', () => {
  test('can be committed while the build is red, from any folder', () => {
    const repo = project([passing('F-1')], { 'harness-gate.json': { commands: { check: 'false' } }, 'sub/file': '' });
    follow(repo, repo.run(process.execPath, [CLI, 'reopen', 'F-1', ...WHY], { cwd: 'sub' }), 'sub');
    expect(featuresIn(repo)).toEqual([feature('F-1', { evidence: '' })]);
    expect(waivers(repo)).toEqual([{ rule: 'passes-forward', features: ['F-1'], reason: WHY[1] }]);
  });

  test('finishes what was begun by hand, keeps the chosen status, and writes one waiver however often it runs', () => {
    const entry = (status) => ({ title: 'Export', status, evidence: ['ran it: 2 passed'] });
    const repo = project([entry('done')]);
    repo.write({ [LIST]: { features: [entry('blocked')] } });
    repo.gate('reopen', 'export', ...WHY);
    follow(repo, repo.gate('reopen', 'export', ...WHY));
    expect(featuresIn(repo)).toEqual([{ title: 'Export', status: 'blocked', evidence: [] }]);
    expect(waivers(repo)).toMatchObject([{ features: ['Export'] }]);
  });

  test('needs no waiver for a pass that was never committed', () => {
    const repo = project([feature('F-1')]);
    repo.write({ [LIST]: { features: [passing('F-1')] } });
    expect(repo.gate('reopen', 'F-1', ...WHY).code).toBe(0);
    expect([featuresIn(repo)[0].passes, waivers(repo)]).toEqual([false, []]);
  });

  test('writes a new waiver when a feature breaks the same way again', () => {
    const repo = project([passing('F-1')]);
    follow(repo, repo.gate('reopen', 'F-1', ...WHY));
    follow(repo, repo.gate('pass', 'F-1', '--evidence', 'exported 3 rows'));
    follow(repo, repo.gate('reopen', 'F-1', ...WHY));
    expect(waivers(repo)).toHaveLength(2);
  });
});

describe('waive', () => {
  test('lifts the rule for the named features only, even when they are gone from the disk', () => {
    const repo = project();
    repo.write({ [LIST]: { features: [feature('F-1')] } });
    expect(repo.gate('waive', 'features-kept', 'f-2', ...WHY).code).toBe(0);
    repo.stage();
    expect(repo.report('check').findings).toMatchObject([
      { feature: 'F-2', waived: true },
      { feature: 'F-3', waived: false },
    ]);
  });

  test('knows a feature that an earlier commit of the branch removed', () => {
    const repo = project();
    repo.commit('Drop one', { [LIST]: { features: [feature('F-1'), feature('F-2')] } });
    repo.gate('waive', 'features-kept', 'F-3', ...WHY);
    repo.commit('Waive it');
    expect(repo.report('check', 'HEAD~2..HEAD')).toMatchObject({ ok: true, findings: [{ waived: true }] });
  });

  test('never gives two branches the same file', () => {
    const repo = project();
    for (const branch of ['one', 'two']) {
      repo.git('switch', '-qc', branch, 'main');
      repo.gate('waive', 'commands-green', ...WHY);
      repo.commit('Waive');
    }
    repo.git('merge', '-q', '--no-edit', 'one');
    expect(waivers(repo)).toEqual(Array(2).fill({ rule: 'commands-green', reason: WHY[1] }));
  });
});

describe('archive', () => {
  const old = [passing('F-1'), feature('F-2')];
  const { id: _id, ...keyed } = old[0];

  test.each([
    ['an array', old, []],
    ['an object', { project: 'Shop', features: old }, { project: 'Shop', features: [] }],
    ['an object keyed by ID', { project: 'Shop', 'F-1': keyed }, { project: 'Shop', features: [] }],
    ['phases with a status', { phases: [{ name: 'One', status: 'done', features: old }] }, { features: [] }],
  ])('keeps %s, empties it, and lets IDs be used again', (_, list, empty) => {
    const repo = project([], { [LIST]: list, '.gitignore': 'archive/\n' });
    const before = repo.read(LIST);
    follow(repo, repo.gate('archive', ...WHY));
    expect(filesIn(repo, 'archive').map(repo.read)).toEqual([before]);
    expect(JSON.parse(repo.read(LIST))).toEqual(empty);
    repo.commit('Plan', { [LIST]: [feature('F-1', { description: 'Something new' })] });
    expect(repo.report('check', 'HEAD~2..HEAD').ok).toBe(true);
  });

  test('leaves a list that is already the new one, whatever it is called', () => {
    const files = { [LIST]: null, 'plan/tasks.json': old };
    const repo = project([], {
      'harness-gate.json': { commands: {}, featureLists: ['plan/tasks.json'] },
    });
    repo.commit('Plan', files);
    const next = { features: [feature('F-1', { description: 'Something new' })] };
    repo.write({ 'plan/tasks.json': next });
    follow(repo, repo.gate('archive', ...WHY));
    expect(featuresIn(repo, 'plan/tasks.json')).toEqual(next.features);
    expect(filesIn(repo, 'plan/archive').map((path) => JSON.parse(repo.read(path)))).toEqual([old]);
  });

  test('keeps the BOM, indentation and line ends', () => {
    const repo = project([], { [LIST]: `\ufeff{\r\n\t"features": ${JSON.stringify(old)}\r\n}\r\n` });
    follow(repo, repo.gate('archive', ...WHY));
    expect(repo.read(LIST)).toBe('\ufeff{\r\n\t"features": []\r\n}\r\n');
  });

  test.each(['on disk', 'only in the index'])('refuses to lose a pass that is %s', (where) => {
    const repo = project(old);
    repo.write({ [LIST]: { features: [old[0], passing('F-2')] } });
    if (where !== 'on disk') {
      repo.stage();
      repo.write({ [LIST]: { features: old } });
    }
    const before = repo.git('status', '--short');
    expect(repo.gate('archive', ...WHY)).toMatchObject({ code: 2, out: expect.stringContaining('uncommitted') });
    expect(repo.git('status', '--short')).toBe(before);
  });

  test('has nothing to do for an empty list', () => {
    expect(project([]).gate('archive', ...WHY).out).toContain('no features to archive');
  });
});
