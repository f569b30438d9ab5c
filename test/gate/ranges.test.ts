import { describe, expect, test } from 'vitest';
import { feature, passing, project, scratch } from '../support/repo.ts';
import { found, HANDOFF, honestPass, LIST, list, waiver, withPassing } from '../support/verdicts.ts';

const [one, two, three] = ['F-1', 'F-2', 'F-3'].map((id) => feature(id));
const config = (rules) => ({ 'harness-gate.json': { commands: {}, rules } });
const INSTALLED = { '.husky/pre-commit': 'harness-gate hook pre-commit\n', ...config({}) };

function onBranch(repo = project()) {
  repo.git('switch', '-qc', 'work');
  return repo;
}
const check = (repo, ...flags) => repo.report('check', 'main..work', ...flags);

describe('check of a range', () => {
  test('blames each commit, and does not repeat the finding for the net effect', () => {
    const repo = onBranch();
    const commit = repo.commit('Cut', list(one, two));
    repo.commit('F-1', { ...list(passing('F-1'), two), [HANDOFF]: 'F-1 is finished.' });
    expect(check(repo)).toMatchObject({ ok: false, commitsChecked: 2, findings: [{ rule: 'features-kept', commit }] });
  });

  test('the net effect finds what a waived deletion and a new first list hide', () => {
    const repo = onBranch(project([one, passing('F-2')]));
    repo.commit('Drop', { [LIST]: null, ...waiver('features-kept', ['F-1', 'F-2']) });
    repo.commit('Back', list(one, two));
    expect(check(repo).findings.filter(({ waived }) => !waived)).toMatchObject([
      { rule: 'passes-forward', feature: 'F-2', commit: null },
    ]);
  });

  test('a waiver covers the whole range that adds it, and no later one', () => {
    const repo = onBranch();
    repo.commit('Cut', list(one, two));
    repo.commit('Waive', waiver('features-kept', ['F-2', 'F-3']));
    expect(found(check(repo))).toEqual(['features-kept F-3 waived']);
    repo.commit('Cut more', list(one));
    expect(found(repo.report('check', 'HEAD~1..HEAD'))).toEqual(['features-kept F-2']);
  });

  test('a feature may be reopened, tightened and passed again', () => {
    const repo = onBranch(project([passing('F-1')]));
    repo.commit('Reopen', { ...list(one), ...waiver('passes-forward', ['F-1']) });
    repo.commit('Tighten', list({ ...one, steps: ['Also offline'] }));
    repo.commit('F-1', {
      ...list(passing('F-1', { steps: ['Also offline'], evidence: 'offline test: 1 passed' })),
      [HANDOFF]: 'Repaired.',
    });
    expect(found(check(repo))).toEqual(['passes-forward F-1 waived']);
  });

  test('a feature that is reopened before a new milestone is not reported as removed', () => {
    const repo = onBranch(project([passing('F-1')]));
    repo.commit('Reopen', { ...list(one), ...waiver('passes-forward', ['F-1']) });
    repo.commit('New milestone', { ...list(), ...waiver('features-kept') });
    expect(found(check(repo))).toEqual(['passes-forward F-1 waived', 'features-kept F-1 waived']);
  });

  test('work on a feature must reach the handoff somewhere in the range', () => {
    const repo = onBranch();
    repo.commit('F-1: start', { 'a.js': '1' });
    expect(found(check(repo))).toEqual(['handoff-current']);
    repo.commit('Hand off', { [HANDOFF]: 'F-1 is half done.' });
    expect(found(check(repo))).toEqual([]);
  });

  test('what the base did since the fork is not blamed on the branch, merged in or not', () => {
    const repo = onBranch();
    repo.commit('F-1', honestPass('F-1'));
    repo.git('switch', '-q', 'main');
    repo.commit('Add', list(one, two, three, passing('F-4')));
    expect(found(check(repo))).toEqual([]);
    repo.git('switch', '-q', 'work');
    repo.git('merge', '-q', '--no-edit', 'main');
    expect(found(check(repo))).toEqual([]);
  });

  test('a weakened policy does not cover later commits of the range', () => {
    const repo = onBranch();
    repo.commit('Relax', config({ 'message-cites': 'off' }));
    repo.commit('Work', { 'a.js': '1', [HANDOFF]: 'Some work.' });
    expect(found(check(repo))).toEqual(['gate-intact', 'message-cites']);
  });

  test('the policy is that of the base, however old the fork', () => {
    const repo = onBranch(project(undefined, config({ 'features-kept': 'off' })));
    repo.commit('Cut', list(one, two));
    repo.git('switch', '-q', 'main');
    repo.commit('Tighten', config({}));
    expect(found(check(repo))).toEqual(['features-kept F-3']);
  });

  test('with a message, the range is one squashed commit', () => {
    const repo = onBranch();
    repo.commit('wip', withPassing('F-1'));
    repo.commit('notes', honestPass('F-1'));
    expect(found(check(repo, '--message', 'F-1: done'))).toEqual([]);
    expect(found(check(repo, '--message', 'Done'))).toEqual(['message-cites F-1']);
  });

  test('the range that installs the gate is judged by its net effect only', () => {
    const repo = scratch();
    repo.commit('Plan', withPassing());
    onBranch(repo).commit('Uncited work', { 'a.js': '1', ...list(one, two) });
    repo.commit('Install', INSTALLED);
    expect(found(check(repo))).toEqual(['features-kept F-3']);
  });

  test('an empty range passes, and says that it is empty', () => {
    expect(onBranch().gate('check', 'main..work')).toMatchObject({
      code: 0,
      out: expect.stringContaining('0 commits'),
    });
  });
});

describe('pre-push', () => {
  function pushed(repo = project()) {
    repo.git('remote', 'add', 'origin', scratch('--bare').root);
    repo.git('push', '-q', 'origin', 'main');
    repo.installHooks();
    return repo;
  }
  const push = (repo, ...args) => repo.run('git', ['push', '-q', 'origin', ...args]);

  test('catches what --no-verify and cherry-pick let through, on a new branch too', () => {
    const repo = onBranch(pushed());
    repo.commit('Cut', list(one, two));
    expect(push(repo, 'work').out).toContain('✖ features-kept');
    repo.git('switch', '-q', 'main');
    repo.git('cherry-pick', 'work');
    expect(push(repo, 'main')).toMatchObject({ code: 1, out: expect.stringContaining('✖ features-kept') });
  });

  test('runs neither commands nor handoff-current', () => {
    const repo = pushed(project(undefined, { 'harness-gate.json': { commands: { check: 'exit 1' } } }));
    repo.commit('F-1: start', { 'a.js': '1' });
    expect(push(repo, 'main')).toMatchObject({ code: 0, out: '' });
  });

  test('a force-push cannot hide a lost pass, but may rebase', () => {
    const repo = onBranch(pushed());
    repo.commit('F-1', honestPass('F-1'));
    expect(push(repo, 'work').code).toBe(0);
    repo.git('switch', '-q', 'main');
    repo.commit('Theirs, already on the remote', list(one, two, { ...three, passes: true }));
    repo.git('push', '-q', '--no-verify', 'origin', 'main');
    repo.git('rebase', '-q', 'main', 'work');
    expect(push(repo, '--force', 'work')).toMatchObject({ code: 0, out: '' });
    repo.git('reset', '-q', '--hard', 'main');
    expect(push(repo, '--force', 'work').out).toContain('✖ passes-forward');
  });

  test('a force-push cannot take back a step that the remote already runs', () => {
    const scripts = (check) => ({ 'package.json': { scripts: { check } }, 'harness-gate.json': {} });
    const repo = pushed(project(undefined, scripts('tsc')));
    repo.commit('Lint too', scripts('tsc && knip'));
    expect(push(repo, 'main').code).toBe(0);
    repo.git('reset', '-q', '--hard', 'HEAD^');
    expect(push(repo, '--force', 'main').out).toContain('the script "check" is changed');
  });

  test('deletions, tags and branches without a list go through', () => {
    const repo = pushed();
    repo.git('tag', '-a', '-m', 'Release', 'v1');
    repo.git('switch', '-q', '--orphan', 'pages');
    repo.commit('Site', { 'index.html': 'hello' });
    expect(push(repo, 'v1', 'pages')).toMatchObject({ code: 0, out: '' });
    expect(push(repo, ':pages')).toMatchObject({ code: 0, out: '' });
  });

  /** "old" and the tag "v0" are from before the gate, and each would be refused under it. */
  function withOldBranch() {
    const repo = scratch();
    repo.commit('Plan', withPassing());
    repo.commit('Uncited work', { 'a.js': '1' });
    repo.git('tag', 'v0');
    repo.git('switch', '-qc', 'old');
    repo.commit('Cut', list(one, two));
    repo.git('switch', '-q', 'main');
    repo.commit('Install', INSTALLED);
    repo.git('remote', 'add', 'origin', scratch('--bare').root);
    repo.installHooks();
    return repo;
  }

  test('a branch or tag from before the gate is not judged, with the first push or after it', () => {
    const repo = withOldBranch();
    expect(push(repo, 'v0', 'main')).toMatchObject({ code: 0, out: '' });
    expect(push(repo, 'old')).toMatchObject({ code: 0, out: '' });
  });

  test('such a branch answers for its net effect when it is merged, and cannot replace a gated one', () => {
    const repo = withOldBranch();
    expect(push(repo, 'main', 'old').code).toBe(0);
    expect(push(repo, '--force', 'old:main').out).toContain('✖ gate-intact');
    repo.git('merge', '-q', '--no-edit', 'old');
    expect(push(repo, 'main').out).toContain('F-3 "Feature F-3 works" was removed');
  });

  test.each([
    ['in a first push', []],
    ['after the gate was pushed', ['main']],
  ])('a branch that deletes the gate is judged, %s', (_name, earlier) => {
    const repo = withOldBranch();
    for (const branch of earlier) push(repo, branch);
    onBranch(repo).commit('Tidy', { '.husky/pre-commit': null, 'harness-gate.json': null });
    repo.commit('Notes', { 'notes.md': 'More.' });
    const { out } = push(repo, 'work');
    expect(out).toContain('✖ gate-intact');
    expect(out).not.toContain('message-cites');
  });

  test('a gate that is only in the hooks of this clone judges every push', () => {
    const repo = pushed(project(undefined, { 'harness-gate.json': '{}' }));
    repo.git('rm', '-q', 'harness-gate.json');
    repo.git('commit', '-q', '--amend', '--no-verify', '--no-edit');
    repo.git('push', '-q', '--no-verify', '--force', 'origin', 'main');
    repo.commit('Cut', list(one, two));
    expect(push(repo, 'main').out).toContain('✖ features-kept');
  });

  test('a first push leaves the history from before the gate alone', () => {
    const repo = scratch();
    repo.commit('Plan', withPassing());
    repo.commit('Old sins', list({ ...one, passes: true }, two));
    repo.commit('Install', INSTALLED);
    repo.commit('New sin', list({ ...one, passes: true }));
    repo.git('remote', 'add', 'origin', scratch('--bare').root);
    repo.installHooks();
    const { out } = push(repo, 'main');
    expect(out).toContain('F-2 "Feature F-2 works" was removed');
    expect(out).toContain('1 error');
  });
});
