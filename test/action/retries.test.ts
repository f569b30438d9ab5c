import { expect, test } from 'vitest';
import { rateLimitWait } from '../../src/action/rate-limit.ts';
import { project } from '../support/repo.ts';
import { honestPass, mockApi, onBranch, pullRequest, removal, runAction } from './github.ts';

const NOW = 'Thu, 01 Jan 2026 00:00:00 GMT';
const spent = (seconds) => ({
  date: NOW,
  'x-ratelimit-remaining': '0',
  'x-ratelimit-reset': String(Date.parse(NOW) / 1000 + seconds),
});
const limited = (status, headers) => Response.json({ message: 'Slow down' }, { status, headers });
/** Gives the answers in turn, and then the last one again. */
const inTurn =
  (...answers) =>
  () =>
    answers.length > 1 ? answers.shift() : answers[0];

test.each([
  [403, { 'retry-after': '7' }, {}, 7],
  [429, { 'retry-after': 'soon' }, {}, 60],
  [403, spent(30), {}, 31],
  [429, spent(-30), {}, 1],
  [429, {}, {}, 60],
  [403, {}, { message: 'You have exceeded a secondary rate limit.' }, 60],
  [403, { 'x-ratelimit-remaining': '4999' }, { message: 'Resource not accessible by integration' }, undefined],
  [404, spent(30), {}, undefined],
])('HTTP %i with %j and %j asks for a wait of %s seconds', (status, headers, data, seconds) => {
  expect(rateLimitWait({ status, headers, data })).toBe(seconds);
});

async function approvedRun(reviewsAnswer, permissionAnswer) {
  const origin = project();
  const waiver = { rule: 'features-kept', features: ['F-3'], reason: 'Export moved to the billing service.' };
  onBranch(origin, removal, ['Waive it', { '.harness-gate/waivers/one.json': waiver }]);
  const event = pullRequest(origin);
  const reviews = [{ user: { login: 'maintainer', type: 'User' }, state: 'APPROVED', commit_id: event.head }];
  const api = await mockApi({
    'GET /pulls/1/reviews': reviewsAnswer(reviews),
    'GET /issues/1/comments': [],
    'GET /collaborators/maintainer/permission': permissionAnswer,
  });
  const { errors } = await runAction(origin, event, { api });
  return { errors, asked: api.requests.filter(({ route }) => route.endsWith('/reviews')).length };
}

test('an approval survives a server error and both kinds of rate limit', async () => {
  const reviews = (good) => inTurn(502, limited(429, { 'retry-after': '1' }), good);
  const permission = inTurn(limited(403, spent(0)), { permission: 'write' });
  expect(await approvedRun(reviews, permission)).toEqual({ errors: [], asked: 3 });
});

test.each([
  ['an allowance that comes back in an hour', () => limited(403, spent(3600)), 1],
  ['a missing permission', () => 403, 1],
  ['a limit that never lifts', () => limited(429, { 'retry-after': '1' }), 4],
])('%s ends the asking, and is no approval', async (_what, answer, asked) => {
  expect(await approvedRun(() => answer, { permission: 'write' })).toEqual({ errors: ['features-kept'], asked });
});

test('a comment that was made despite a server error is not made again', async () => {
  const origin = project();
  onBranch(origin, honestPass);
  const comments = [];
  const api = await mockApi({
    'GET /issues/1/comments': () => comments,
    'POST /issues/1/comments': ({ body }) => comments.push({ id: 5, body, user: { type: 'Bot' } }) && 502,
    'PATCH /issues/comments/5': {},
  });
  await runAction(origin, pullRequest(origin), { api, inputs: { comment: 'true' } });
  const writes = api.requests.filter(({ body }) => body).map(({ route }) => route);
  expect(writes).toEqual(['POST /issues/1/comments', 'PATCH /issues/comments/5']);
});
