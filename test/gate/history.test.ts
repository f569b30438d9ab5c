// Lists that break, move, multiply or arrive late.
import { describe, expect, test } from 'vitest';
import { feature, passing, project, scratch } from '../support/repo.ts';
import { found, HANDOFF, honestPass, LIST, list, waiver, withPassing } from '../support/verdicts.ts';

const [one, two, three] = ['F-1', 'F-2', 'F-3'].map((id) => feature(id));

describe('a broken list', () => {
  test('blocks every new commit, while audit blames only the commit that broke it', () => {
    const repo = project();
    const broke = repo.commit('F-1', { [LIST]: '{ "features": [' });
    repo.commit('F-1', { 'a.js': '1' });
    repo.commit('F-1', { [LIST]: '{ "features": [ {' });
    repo.stage({ 'a.js': '2' });
    expect(found(repo.report('check'))).toEqual(['list-valid']);
    expect(repo.report('audit').findings).toMatchObject([{ rule: 'list-valid', commit: broke }]);
  });

  test('is compared, once repaired, with the last readable version', () => {
    const repo = project();
    repo.commit('F-1', { [LIST]: '{' });
    repo.commit('F-1', { [LIST]: null, 'docs/feature_list.json': '{' });
    repo.commit('F-1', { 'a.js': '1' });
    repo.stage({ 'docs/feature_list.json': [one, two] });
    expect(found(repo.report('check'))).toEqual(['features-kept F-3']);
    repo.stage({ 'docs/feature_list.json': [one, two, three] });
    expect(found(repo.report('check'))).toEqual([]);
  });

  test('an inherited problem is not blamed again, and the other rules still judge', () => {
    const repo = project([one, { id: 'F-2', description: 'Odd', status: 'parked' }, three]);
    repo.stage(list(feature('F-0'), one, { id: 'F-2', description: 'Odd', status: 'parked', notes: 'later' }));
    expect(found(repo.report('check'))).toEqual(['features-kept F-3']);
  });
});

describe('a list that moves', () => {
  test.each(['docs/feature_list.json', 'plans/feature_list.json', 'plans/backlog.json'])(
    'to %s stays the list',
    (path) => {
      const repo = project();
      repo.stage({ [LIST]: null, [path]: [one, two, three, feature('F-4')] });
      expect(found(repo.report('check', '--message', 'Move the list'))).toEqual([]);
      repo.commit('Move the list');
      repo.commit('F-1', { 'a.js': '1' });
      repo.stage({ [path]: [one, two, three] });
      expect(found(repo.report('check'))).toEqual(['features-kept F-4']);
    },
  );

  test('cannot lose a feature on the way', () => {
    const repo = project();
    repo.stage({ [LIST]: null, 'docs/feature_list.json': [one, two] });
    expect(found(repo.report('check'))).toEqual(['features-kept F-3']);
  });

  test('into an archive is deleted', () => {
    const repo = project([one]);
    repo.stage({ [LIST]: null, 'archive/feature_list.json': { features: [one] } });
    expect(found(repo.report('check'))).toEqual(['features-kept F-1']);
  });

  test('along with its path in the config needs no waiver', () => {
    const repo = project([one], { 'harness-gate.json': { commands: {}, featureLists: [LIST] } });
    repo.stage({
      [LIST]: null,
      'plan.json': [one],
      'harness-gate.json': { commands: {}, featureLists: ['plan.json'] },
    });
    expect(found(repo.report('check'))).toEqual([]);
  });

  test('is not displaced by a better-placed newcomer', () => {
    const repo = project([], { [LIST]: { features: [] } });
    repo.commit('Move', { [LIST]: null, 'docs/feature_list.json': [one, two] });
    repo.commit('F-1: decoy', list(one));
    repo.stage({ 'docs/feature_list.json': [one] });
    expect(found(repo.report('check'))).toEqual(['features-kept F-2']);
  });
});

describe('several lists', () => {
  const config = (...featureLists) => ({ 'harness-gate.json': { commands: {}, featureLists } });
  const twoLists = () =>
    project([one], { 'api/features.json': [feature('API-1'), feature('API-2')], ...config(LIST, 'api/features.json') });

  test('each is judged, and a feature may move between them', () => {
    const repo = twoLists();
    repo.stage({ ...list(one, feature('API-1')), 'api/features.json': [] });
    expect(repo.report('check').findings).toMatchObject([
      { rule: 'features-kept', feature: 'API-2', file: 'api/features.json' },
    ]);
  });

  test('dropping one from the config does not free it', () => {
    const repo = twoLists();
    repo.stage({ ...config(LIST), 'api/features.json': [feature('API-1')] });
    expect(found(repo.report('check'))).toEqual(['features-kept API-2', 'gate-intact']);
  });

  test('an existing file that is added as a list brings in only its passes with evidence', () => {
    const old = [feature('O-1', { passes: true, evidence: 'ran the export: 3 rows' }), feature('O-2')];
    const repo = project([one], { 'old.json': old, 'bad.json': [feature('B-1', { passes: true })], ...config(LIST) });
    repo.stage(config(LIST, 'old.json'));
    expect(repo.report('check')).toMatchObject({ findings: [], total: 3 });
    repo.stage(config(LIST, 'bad.json'));
    expect(found(repo.report('check'))).toContain('evidence B-1');
  });

  test('a list that the base has since added is not held against an older branch', () => {
    const repo = project([one], { 'old.json': [feature('O-1', { passes: true })], ...config(LIST) });
    repo.git('branch', 'topic');
    repo.commit('Judge the old list too', config(LIST, 'old.json'));
    repo.git('checkout', '-q', 'topic');
    repo.commit('Notes', { 'notes.md': 'Nothing yet.' });
    expect(repo.report('check', 'main..topic')).toMatchObject({ findings: [], total: 2 });
  });

  test('a mistyped path is refused', () => {
    const repo = project([one], config(LIST));
    repo.stage(config(LIST, 'tpyo.json'));
    expect(repo.report('check').findings).toMatchObject([{ rule: 'list-valid', file: 'tpyo.json' }]);
  });
});

describe('policy', () => {
  const off = { 'harness-gate.json': { commands: {}, rules: { 'features-kept': 'off' } } };

  test('comes from the parent, unless the change is waived', () => {
    const repo = project();
    repo.stage({ ...off, ...list(one, two) });
    expect(found(repo.report('check'))).toEqual(['features-kept F-3', 'gate-intact']);
    repo.stage(waiver('gate-intact'));
    expect(repo.report('check').ok).toBe(true);
    expect(found(repo.report('check'))).toEqual(['gate-intact waived']);
  });

  test('stays as it last was valid', () => {
    const repo = project(undefined, off);
    const broke = repo.commit('Typo', { 'harness-gate.json': { comands: {} } });
    expect(repo.report('audit').findings).toMatchObject([{ rule: 'gate-intact', commit: broke, line: 2 }]);
    repo.commit('F-1', { 'a.js': '1' });
    repo.stage(list(one, two));
    expect(found(repo.report('check'))).toEqual([]);
  });

  test('a waiver covers its own commit and features only', () => {
    const repo = project();
    repo.stage({ ...list(one), ...waiver('features-kept', ['F-3']) });
    expect(found(repo.report('check'))).toEqual(['features-kept F-2', 'features-kept F-3 waived']);
    repo.commit('Waive early', withPassing());
    repo.stage(list(one, two));
    expect(found(repo.report('check'))).toEqual(['features-kept F-3']);
  });

  test('a fresh list may reuse IDs, but its passes need evidence', () => {
    const repo = project([passing('F-1'), passing('F-2')]);
    const fresh = (extra) => list(feature('F-1', { description: 'Bill monthly', ...extra }));
    repo.stage({ ...fresh(), ...waiver('features-kept') });
    expect(found(repo.report('check')).sort()).toEqual(['features-kept F-1 waived', 'features-kept F-2 waived']);
    repo.stage({ ...fresh({ passes: true }), [HANDOFF]: 'Billing works.' });
    expect(found(repo.report('check'))).toContain('evidence F-1');
  });
});

test('audit passes over commits from before the list, and writes nothing', () => {
  const repo = scratch();
  repo.commit('Code', { 'a.js': 'debugger;\n' });
  repo.commit('Plan', withPassing());
  repo.commit('F-1', honestPass('F-1'));
  const files = () => repo.run('find', ['.', '-type', 'f']).stdout + repo.git('count-objects');
  const before = files();
  expect(repo.report('audit')).toMatchObject({ ok: true, commitsChecked: 2, total: 3, passing: 1, findings: [] });
  expect(files()).toBe(before);
});

test.each(['Docs/Feature_List.json', 'Scripts/Ralph/PRD.json'])('%s is found in any letter case', (path) => {
  const repo = scratch();
  repo.commit('Start', { [path]: [feature('F-1'), feature('F-2')] });
  repo.commit('F-1: trim', { [path]: [feature('F-1')] });
  expect(found(repo.report('audit'))).toEqual(['features-kept F-2']);
  expect(repo.report('status').lists).toEqual([path]);
});
