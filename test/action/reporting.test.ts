import { expect, test } from 'vitest';
import { feature, passing, project } from '../support/repo.ts';
import { handoff, honestPass, list, mockApi, onBranch, pullRequest, removal, runAction } from './github.ts';

const inputs = { comment: 'true' };

/** A pull request's comments, which the Action can add to and edit. */
async function conversation(author, routes = {}) {
  const planted = { id: 1, user: { login: 'stranger', type: 'User' }, body: '<!-- harness-gate -->\nAll fine' };
  const comments = [planted];
  const api = await mockApi({
    'GET /issues/1/comments': comments,
    'POST /issues/1/comments': ({ body }) => ({ id: comments.push({ id: 2, user: author, body }) }),
    'PATCH /issues/comments/2': ({ body }) => Object.assign(comments[1], { body }),
    ...routes,
  });
  return { api, comments };
}
const bot = { login: 'github-actions[bot]', type: 'Bot' };
const person = { login: 'maintainer', type: 'User' };

test.each([
  ["the job's token", bot, {}],
  ['a personal token', person, { 'GET /user': person }],
])('keeps one comment of its own up to date with %s', async (_, author, routes) => {
  const origin = project();
  const { api, comments } = await conversation(author, routes);
  for (const [commit, expected] of [
    [honestPass, 'accepts'],
    [removal, 'refuses'],
    [['Say too much', {}], 'could not run'],
  ]) {
    onBranch(origin, commit);
    const fields = expected === 'could not run' ? { head: {} } : {};
    await runAction(origin, pullRequest(origin, fields), { api, inputs });
    expect(comments.map(({ body }) => body)).toEqual([
      expect.stringContaining('All fine'),
      expect.stringContaining(expected),
    ]);
  }
});

test('a read-only token leaves the verdict as it is', async () => {
  const origin = project();
  onBranch(origin, honestPass);
  const { api } = await conversation(bot, { 'POST /issues/1/comments': 403 });
  const run = await runAction(origin, pullRequest(origin), { api, inputs });
  expect(run).toMatchObject({ code: 0, annotations: [{ name: 'notice', message: expect.stringContaining('403') }] });
});

test('text from commits, lists and commands is no workflow command, and output stays out of the comment', async () => {
  const odd = '100% ##[debug]one\n::debug::two\r::debug::three';
  const origin = project([feature('F-1', { description: odd, verify: 'node say.cjs' }), feature('F-2')], {
    'say.cjs': `console.log(${JSON.stringify(`${odd}\nprivate value`)}); process.exit(1);\n`,
  });
  const done = list(passing('F-1', { description: odd, verify: 'node say.cjs', evidence: odd }), passing('F-2'));
  onBranch(origin, [`::debug::four ##[debug]five F-1 F-2`, { ...done, ...handoff('Both are finished.') }]);
  const { api, comments } = await conversation(bot);
  const run = await runAction(origin, pullRequest(origin), { api, inputs });
  expect(run.errors).toEqual(['feature-verified']);
  expect(run.log).toContain('::debug::four');
  expect(new Set(run.annotations.map(({ name }) => name))).toEqual(new Set(['warning', 'error']));
  expect(run.annotations.map(({ message }) => message).join()).not.toContain('##[');
  expect(run.summary).toContain('private value');
  expect(comments[1].body).not.toContain('private value');
});

test("thousands of findings stay within GitHub's limits, and the report has them all", async () => {
  const many = (extra) =>
    Array.from({ length: 4000 }, (_, index) =>
      feature(`F-${index}`, { description: `${'功能'.repeat(40)}${index}`, ...extra }),
    );
  const origin = project(many());
  onBranch(origin, ['Finish F0-F3999', list(...many({ passes: true }))]);
  const { api, comments } = await conversation(bot);
  const run = await runAction(origin, pullRequest(origin), { api, inputs });
  expect(run.errors.filter((rule) => rule === 'evidence')).toHaveLength(4000);
  const errors = run.annotations.filter(({ name }) => name === 'error');
  expect(errors).toHaveLength(10);
  expect(errors.map(({ title }) => title.split(' ')[0])).toContain('handoff-updated');
  expect(Buffer.byteLength(run.summary)).toBeLessThan(1024 * 1024);
  expect(comments[1].body.length).toBeLessThan(65_536);
  expect(run.summary).toMatch(/… and \d+ more/);
});

test('fixes are spelled for a project that depends on the gate', async () => {
  const origin = project([feature('F-1')], {
    'package.json': { devDependencies: { 'harness-gate': 'file:gate.tgz' } },
  });
  onBranch(origin, ['Finish F-1', { ...list(feature('F-1', { passes: true })), ...handoff('Login is finished.') }]);
  expect((await runAction(origin, pullRequest(origin))).summary).toContain('npm exec --no -- harness-gate pass F-1');
});
