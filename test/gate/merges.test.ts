import { expect, test } from 'vitest';
import { feature, passing, project } from '../support/repo.ts';
import { found, honestPass, list, tryCommit, waiver, withPassing } from '../support/verdicts.ts';

const [one, two, three] = ['F-1', 'F-2', 'F-3'].map((id) => feature(id));
const exportFeature = (id, extra) => feature(id, { description: 'Export to CSV', ...extra });
const importFeature = (id, extra) => feature(id, { description: 'Import from CSV', ...extra });
const config = (more) => ({ 'harness-gate.json': { commands: {}, ...more } });

function diverged(ours, theirs) {
  const repo = project();
  repo.git('switch', '-qc', 'side');
  repo.commit('Theirs', theirs);
  repo.git('switch', '-q', 'main');
  repo.commit('Ours', ours);
  repo.installHooks();
  return repo;
}

// name, our side, their side, the resolution, the findings on the merge
const cases = [
  ['keeps both passes', honestPass('F-1'), honestPass('F-3'), honestPass('F-1', 'F-3'), []],
  ["loses the other side's pass", honestPass('F-1'), honestPass('F-3'), honestPass('F-1'), ['passes-forward F-3']],
  ["carries a side's deletion", { 'a.js': '1' }, list(one, two), {}, []],
  ["carries a side's unproven pass", { 'a.js': '1' }, list(one, two, { ...three, passes: true }), {}, []],
  ['deletes a feature itself', { 'a.js': '1' }, { 'b.js': '1' }, list(one, two), ['features-kept F-3']],
  [
    'drops a feature that one side added',
    { 'a.js': '1' },
    list(one, two, three, feature('F-4')),
    withPassing(),
    ['features-kept F-4'],
  ],
  [
    'rewords a feature itself',
    { 'a.js': '1' },
    { 'b.js': '1' },
    list(one, two, exportFeature('F-3')),
    ['definitions-frozen F-3'],
  ],
  [
    'passes a feature itself',
    { 'a.js': '1' },
    { 'b.js': '1' },
    list(one, two, { ...three, passes: true }),
    ['evidence F-3', 'handoff-updated', 'message-cites F-3'],
  ],
  [
    'renumbers their feature, with its dependants, when both added one ID',
    list(one, two, three, exportFeature('F-4')),
    list(one, two, three, importFeature('F-4'), feature('F-6', { dependencies: ['F-4'] })),
    list(one, two, three, exportFeature('F-4'), importFeature('F-5'), feature('F-6', { dependencies: ['F-5'] })),
    [],
  ],
  [
    'renumbers our feature when both added one ID',
    list(one, two, three, exportFeature('F-4')),
    list(one, two, three, importFeature('F-4')),
    list(one, two, three, importFeature('F-4'), exportFeature('F-5')),
    [],
  ],
  [
    'drops one of two features that were added under one ID',
    list(one, two, three, exportFeature('F-4')),
    list(one, two, three, importFeature('F-4')),
    list(one, two, three, exportFeature('F-4')),
    ['features-kept F-4'],
  ],
  [
    'keeps the criteria that each side added',
    list({ ...one, steps: ['a'] }, two, three),
    list({ ...one, steps: ['b'] }, two, three),
    list({ ...one, steps: ['a', 'b'] }, two, three),
    [],
  ],
  ["carries a side's weaker config", { 'a.js': '1' }, config({ rules: { evidence: 'off' } }), {}, []],
  [
    'weakens the config itself',
    { 'a.js': '1' },
    { 'b.js': '1' },
    config({ rules: { evidence: 'off' } }),
    ['gate-intact'],
  ],
  [
    "cannot use a side's waiver",
    { 'a.js': '1' },
    waiver('features-kept', ['F-3']),
    list(one, two),
    ['features-kept F-3'],
  ],
  ['commits conflict markers', { 'a.js': '1\n' }, { 'a.js': '2\n' }, {}, ['no-leftovers']],
];

test.each(cases)('a merge that %s', (_name, ours, theirs, resolution, expected) => {
  const repo = diverged(ours, theirs);
  repo.run('git', ['merge', '--no-commit', '--no-ff', 'side']);
  repo.stage(resolution);
  expect(found(repo.report('check', '--message', 'Merge side'))).toEqual(expected);
  const merge = repo.commit('Merge side');
  const findings = repo.report('audit').findings.filter(({ commit }) => commit === merge);
  expect(found({ findings })).toEqual(expected);
  expect(found(repo.report('check', '--amend', '--message', 'Merge side'))).toEqual(expected);
});

test('a clean merge is not blamed for what its sides did', () => {
  const repo = diverged({ 'a.js': '1' }, list({ ...one, passes: true }, two));
  repo.git('switch', '-qc', 'third', 'main~1');
  repo.commit('Third', { 'c.js': '1' });
  repo.git('switch', '-q', 'main');
  expect(repo.run('git', ['merge', '--no-edit', 'side', 'third']).code).toBe(0);
  expect(repo.git('rev-list', '--parents', '-1', 'HEAD').split(' ')).toHaveLength(4);
});

test('pre-merge-commit refuses a clean merge that makes the list invalid', () => {
  const repo = diverged(list(exportFeature('F-4'), one, two, three), list(one, two, three, importFeature('F-4')));
  const merge = repo.run('git', ['merge', '--no-edit', 'side']);
  expect(merge).toMatchObject({ code: 1, out: expect.stringContaining('used twice') });
  repo.stage(list(exportFeature('F-4'), one, two, three, importFeature('F-5')));
  expect(tryCommit(repo, '--no-edit').code).toBe(0);
});

test("pre-merge-commit refuses a strategy that throws away the other side's pass", () => {
  const repo = diverged({ 'a.js': '1' }, list(passing('F-1'), two, three));
  expect(repo.run('git', ['merge', '--no-edit', '-s', 'ours', 'side']).out).toContain('✖ passes-forward');
});

test('commands run on a clean merge, as its sides have never run together', () => {
  const repo = project(undefined, config({ commands: { check: '! test -f a.js -a -f b.js' } }));
  repo.git('switch', '-qc', 'side');
  repo.commit('F-1', { 'a.js': '1' });
  repo.git('switch', '-q', 'main');
  repo.commit('F-2', { 'b.js': '1' });
  repo.installHooks();
  expect(repo.run('git', ['merge', '--no-edit', 'side']).out).toContain('✖ commands-green');
});
