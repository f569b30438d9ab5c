import { describe, expect, test } from 'vitest';
import { feature, project } from '../support/repo.ts';
import { handoff, honestPass, list, mockApi, onBranch, push, removal, runAction, ZEROS } from './github.ts';

const uncited = ['Speed things up', { 'src/app.js': 'fast\n' }];
const tipOf = (origin) => origin.git('rev-parse', 'main');

describe('push', () => {
  test('judges each pushed commit and no earlier one', async () => {
    const origin = project();
    const before = origin.commit('Old and uncited', { 'old.js': 'old\n' });
    const bad = origin.commit(...uncited);
    const { report } = await runAction(origin, push(before, origin.commit(...honestPass)));
    expect(report).toMatchObject({ commitsChecked: 2, findings: [{ rule: 'message-cites', commit: bad }] });
  });

  test("judges a repository's first push", async () => {
    const origin = project();
    const run = await runAction(origin, push(ZEROS, origin.commit(...removal)));
    expect(run.errors).toEqual(['features-kept']);
  });

  test('judges a new branch against the default branch', async () => {
    const origin = project();
    origin.commit(...uncited);
    const [, head] = onBranch(origin, removal, ['Add notes', { 'NOTES.md': 'notes\n' }]);
    const run = await runAction(origin, push(ZEROS, head, 'refs/heads/work'));
    expect(run.errors).toEqual(['features-kept']);
    expect(run.report.commitsChecked).toBe(2);
  });

  test('does not blame a branch for what it merges in from the default branch', async () => {
    const origin = project();
    const [before] = onBranch(origin, honestPass);
    origin.commit(...uncited);
    origin.git('checkout', '-q', 'work');
    origin.git('merge', '-q', '--no-edit', 'main');
    const run = await runAction(origin, push(before, origin.git('rev-parse', 'work'), 'refs/heads/work'));
    expect(run.errors).toEqual([]);
  });

  test('a force-push cannot hide what it drops', async () => {
    const origin = project();
    const before = origin.commit(...honestPass);
    origin.git('reset', '-q', '--hard', 'HEAD^');
    const event = push(before, origin.commit('Add notes', { 'NOTES.md': 'notes\n' }));
    expect((await runAction(origin, event)).errors).toEqual(['passes-forward']);

    origin.git('reflog', 'expire', '--expire=now', '--all');
    origin.git('gc', '-q', '--prune=now');
    const run = await runAction(origin, event);
    expect(run.code).toBe(2);
    expect(run.annotations[0].message).toContain('force-push');
  });

  test.each([
    ['is accepted where it writes the handoff', 'main', [], handoff('Login is half built.'), []],
    ['is accepted where an earlier commit of the branch does', 'work', [handoff('Login is half built.')], {}, []],
    ['is refused where the branch leaves no handoff', 'work', [{ 'src/a.js': '1' }], {}, ['handoff-current']],
  ])('a force-pushed amend %s', async (_name, branch, earlier, files, errors) => {
    const origin = project();
    origin.git('checkout', '-qB', branch);
    for (const edits of earlier) origin.commit('F-1: start', edits);
    const before = origin.commit('F-1: login', { 'src/login.js': '1', ...files });
    origin.git('tag', 'replaced');
    origin.git('reset', '-q', '--soft', 'HEAD^');
    const after = origin.commit('F-1: login', { 'src/login.js': '2' });
    expect((await runAction(origin, push(before, after, `refs/heads/${branch}`))).errors).toEqual(errors);
  });

  test('a deletion has nothing to judge', async () => {
    const origin = project();
    const event = { ...push(tipOf(origin), ZEROS, 'refs/heads/gone'), sha: tipOf(origin) };
    expect(await runAction(origin, event)).toMatchObject({ code: 0, outputs: { ok: 'true' } });
  });

  test('a tag is judged for what the default branch lacks', async () => {
    const origin = project();
    origin.commit(...uncited);
    onBranch(origin, removal);
    for (const [branch, errors] of [
      ['main', []],
      ['work', ['features-kept']],
    ]) {
      origin.git('tag', '-a', '-m', 'Release', `of-${branch}`, branch);
      const event = push(ZEROS, origin.git('rev-parse', `of-${branch}`), `refs/tags/of-${branch}`);
      expect((await runAction(origin, { ...event, sha: origin.git('rev-parse', branch) })).errors).toEqual(errors);
    }
  });
});

describe('a push from a merged pull request', () => {
  const merged = (ref = 'main') => [{ merged_at: '2026-01-01T00:00:00Z', base: { ref } }];

  test('is judged by net effect, but only on the word of the API', async () => {
    const origin = project();
    const event = push(tipOf(origin), origin.commit('Login (#7)', honestPass[1]));
    for (const [answer, errors] of [
      [merged(), []],
      [merged('elsewhere'), ['message-cites']],
      [[{ merged_at: null, base: { ref: 'main' } }], ['message-cites']],
      [403, ['message-cites']],
    ]) {
      const api = await mockApi({ [`GET /commits/${event.sha}/pulls`]: answer });
      expect((await runAction(origin, event, { api })).errors).toEqual(errors);
    }
  });

  test("covers a merge commit's side, but neither its net effect nor a commit on top", async () => {
    const origin = project();
    const before = tipOf(origin);
    onBranch(origin, ['wip', { 'wip.js': 'wip\n' }], removal);
    origin.git('merge', '-q', '--no-ff', '--no-edit', 'work');
    const merge = tipOf(origin);
    const direct = origin.commit(...uncited);
    const api = await mockApi({ [`GET /commits/${merge}/pulls`]: merged(), [`GET /commits/${direct}/pulls`]: [] });
    const { report, summary } = await runAction(origin, push(before, direct), { api });
    expect(report.findings.map(({ rule, commit }) => [rule, commit])).toEqual([
      ['message-cites', direct],
      ['features-kept', null],
      ['handoff-current', null],
    ]);
    expect(summary).toContain('3 commits of merged pull requests');
  });
});

test('a merge queue is judged by the net effect of the whole group', async () => {
  const origin = project();
  const queue = (head_sha) => ({
    name: 'merge_group',
    ref: 'refs/heads/gh-readonly-queue/main/pr-1',
    sha: head_sha,
    payload: { merge_group: { base_sha: tipOf(origin), head_sha } },
  });
  const [first, , last] = onBranch(origin, uncited, removal, ['Add notes', { 'NOTES.md': 'notes\n' }]);
  const accepted = await runAction(origin, queue(first));
  expect(accepted.errors).toEqual([]);
  expect(accepted.summary).toContain('`message-cites` | not checked');
  expect((await runAction(origin, queue(last))).errors).toEqual(['features-kept']);
});

test('a manual run judges a branch against the default branch, and that one by its last commit', async () => {
  const origin = project();
  origin.commit(...uncited);
  origin.commit('Reword F-1', list(feature('F-1', { description: 'Less' }), feature('F-2'), feature('F-3')));
  const [, head] = onBranch(origin, ['Start F-1', { 'a.js': 'a\n' }], ['Go on with F-1', { 'b.js': 'b\n' }]);
  const manual = (branch, sha) => {
    const event = { name: 'workflow_dispatch', ref: `refs/heads/${branch}`, sha, payload: {} };
    return runAction(origin, event);
  };
  expect(await manual('work', head)).toMatchObject({ errors: [], report: { commitsChecked: 2 } });
  expect(await manual('main', tipOf(origin))).toMatchObject({
    errors: ['definitions-frozen'],
    report: { commitsChecked: 1 },
  });
});
