import { expect, test } from 'vitest';
import { feature, passing, project } from '../support/repo.ts';
import { checkout, list, mockApi, onBranch, pullRequest, push, removal, runAction } from './github.ts';

const waiver = (rule, features) => ({
  '.harness-gate/waivers/one.json': { rule, features, reason: 'Export moved to the billing service.' },
});
const user = (login, type = 'User') => ({ login, type });
const review = (login, state, commit_id) => ({ user: user(login), state, commit_id });
const comment = (author, body, updated_at = 'then') => ({ user: author, body, created_at: 'then', updated_at });
const github = (reviews = [], comments = [], routes = {}) =>
  mockApi({
    'GET /pulls/1/reviews': reviews,
    'GET /issues/1/comments': comments,
    'GET /collaborators/maintainer/permission': { permission: 'write' },
    'GET /collaborators/robot/permission': { permission: 'admin' },
    'GET /collaborators/reader/permission': { permission: 'read' },
    ...routes,
  });

function waivedRemoval() {
  const origin = project();
  const [earlier] = onBranch(origin, removal, ['Waive it', waiver('features-kept', ['F-3'])]);
  const event = pullRequest(origin);
  const clone = checkout(origin, event.sha);
  const run = async (...answers) => runAction(origin, event, { clone, api: await github(...answers) });
  return { origin, run, earlier, head: event.head, approve: `/harness-gate approve ${event.head}` };
}

test('an unapproved waiver blocks, and the fix gives the comment that lifts it', async () => {
  const { run, approve } = waivedRemoval();
  const refused = await run();
  expect(refused).toMatchObject({ code: 1, errors: ['features-kept'] });
  const { fix } = refused.report.findings[0];
  expect(fix.split('\n')).toContain(approve);
  expect(fix).toContain('re-run');

  const chatter = Array.from({ length: 230 }, () => comment(user('reader'), 'Any news?'));
  const accepted = await run([], [...chatter, comment(user('maintainer'), `${approve}\r\nFine by me.`)]);
  expect(accepted).toMatchObject({ code: 0, annotations: [{ name: 'notice' }] });
  expect(accepted.report.findings).toMatchObject([{ rule: 'features-kept', waived: true }]);
  expect(accepted.summary).toContain('Export moved to the billing service.');
  expect(accepted.summary).toContain('approved by maintainer');
});

test("a review counts if it is a writer's latest decision and is of the head", async () => {
  const { run, head, earlier } = waivedRemoval();
  const approved = review('maintainer', 'APPROVED', head);
  const remarks = Array.from({ length: 120 }, () => review('maintainer', 'COMMENTED', head));
  const others = [review('stranger', 'APPROVED', head), { ...approved, user: null }];
  for (const [reviews, code] of [
    [[...others, ...remarks, approved, ...remarks], 0],
    [[approved, ...remarks, review('maintainer', 'CHANGES_REQUESTED', head)], 1],
    [[review('maintainer', 'DISMISSED', head)], 1],
    [[review('maintainer', 'APPROVED', earlier)], 1],
    [[...others, review('reader', 'APPROVED', head)], 1],
  ]) {
    expect((await run(reviews)).code).toBe(code);
  }
});

test('other comments approve nothing', async () => {
  const { run, approve, earlier } = waivedRemoval();
  const comments = [
    comment(user('reader'), approve),
    comment(user('robot', 'Bot'), approve),
    comment(user('maintainer'), `/harness-gate approve ${earlier}`),
    comment(user('maintainer'), approve.slice(0, -33)),
    comment(user('maintainer'), `> ${approve}\n\nWhy should I?`),
    comment(user('maintainer'), `It asks for:\n${approve}`),
    comment(user('maintainer'), approve, 'later'),
  ];
  expect((await run([], comments)).errors).toEqual(['features-kept']);
});

test('an API error is no approval', async () => {
  const { run, head } = waivedRemoval();
  const reviews = [review('maintainer', 'APPROVED', head)];
  for (const route of ['GET /pulls/1/reviews', 'GET /collaborators/maintainer/permission']) {
    const { code, report } = await run(reviews, [], { [route]: 403 });
    expect(code).toBe(1);
    expect(report.findings[0].message).toContain('could not be checked (HTTP 403');
  }
});

test('a waiver needs no approval on a push', async () => {
  const { origin, head } = waivedRemoval();
  expect((await runAction(origin, push(origin.git('rev-parse', 'main'), head))).errors).toEqual([]);
});

test('admitting a regression needs no approval', async () => {
  const origin = project([passing('F-1')]);
  onBranch(origin, ['Reopen F-1', { ...list(feature('F-1')), ...waiver('passes-forward', ['F-1']) }]);
  const { code, report } = await runAction(origin, pullRequest(origin));
  expect(code).toBe(0);
  expect(report.findings).toMatchObject([{ rule: 'passes-forward', waived: true }]);
});

test('a waiver for a failing command needs approval', async () => {
  const origin = project(undefined, { 'harness-gate.json': { commands: { check: 'exit 3' } } });
  onBranch(origin, ['Waive the check', waiver('commands-green')]);
  const event = pullRequest(origin);
  expect((await runAction(origin, event, { api: await github() })).errors).toEqual(['commands-green']);
  const api = await github([review('maintainer', 'APPROVED', event.head)]);
  expect((await runAction(origin, event, { api })).errors).toEqual([]);
});

test('the commands of a config that awaits approval do not run', async () => {
  const origin = project(undefined, { 'harness-gate.json': { commands: { check: 'exit 3' } } });
  onBranch(origin, ['Ease it', { 'harness-gate.json': { commands: { check: 'exit 0' } }, ...waiver('gate-intact') }]);
  const run = await runAction(origin, pullRequest(origin), { api: await github() });
  expect(run).toMatchObject({ errors: ['gate-intact'], report: { commands: [{ status: 'not-run' }] } });
});

test('a fresh list needs approval even where removing features is allowed', async () => {
  const origin = project([feature('F-1')], {
    'harness-gate.json': { commands: {}, rules: { 'features-kept': 'off' } },
  });
  onBranch(origin, ['Start over', { ...list(feature('F-1', { description: 'Less' })), ...waiver('features-kept') }]);
  expect((await runAction(origin, pullRequest(origin), { api: await github() })).errors).toEqual(['features-kept']);
});
