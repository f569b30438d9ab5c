import { expect, test } from 'vitest';
import { problemsIn } from '../../src/features/problems.ts';
import { statusesWith } from '../../src/features/states.ts';
import { listOf } from '../support/lists.ts';

async function stateAndProblems(fields, extra) {
  const list = await listOf([{ description: 'Send', ...fields }], statusesWith(extra));
  return [list.features[0].state, ...problemsIn([list]).map(({ message }) => message)];
}

const WORDS = {
  passing: ['done', 'passing', 'pass', 'passed', 'complete', 'completed', 'DONE', ' Passed '],
  active: ['in progress', 'active', 'in_progress', 'In-Progress', 'inProgress'],
  blocked: ['blocked'],
  open: [
    'pending',
    'todo',
    'backlog',
    'planned',
    'not started',
    'in review',
    'fail',
    'failed',
    'failing',
    'To Do',
    'NOT_STARTED',
  ],
};

test.each(Object.entries(WORDS).flatMap(([state, words]) => words.map((word) => [word, state])))(
  '"%s" is %s',
  async (word, state) => {
    expect(await stateAndProblems({ status: word })).toEqual([state]);
    expect(await stateAndProblems({ state: word })).toEqual([state]);
  },
);

test.each(['verified', 'cancelled', 'skipped', 'not done', '✅', '', 'constructor'])(
  '"%s" is unknown',
  async (status) => {
    expect(await stateAndProblems({ status })).toEqual(['open', `the status "${status}" is unknown`]);
  },
);

test.each([
  [{ passes: true }, ['passing']],
  [{ passes: false }, ['open']],
  [{ passes: false, status: 'in progress' }, ['active']],
  [{ status: 'todo', state: 'blocked' }, ['open']],
  [{ passes: true, status: 'todo' }, ['passing', '"passes" and "status" disagree']],
  [{ passes: false, state: 'done' }, ['open', '"passes" and "state" disagree']],
  [{ status: 'done', state: 'failing' }, ['passing', '"status" and "state" disagree']],
  [{ passes: 1 }, ['open', '"passes" must be of type boolean']],
  [{ status: true }, ['open', '"status" must be of type string']],
  [{}, ['open', 'it has no state']],
])('%j is %j', async (fields, expected) => {
  expect(await stateAndProblems(fields)).toEqual(expected);
});

test.each([
  ['已完成', { passing: ['已完成'] }, 'passing'],
  ['SPEC-READY', { open: ['spec ready'] }, 'open'],
  ['done', { open: ['done'] }, 'passing'],
  ['todo', { passing: ['todo'] }, 'open'],
])('"%s" with the statuses %j is %s', async (status, extra, state) => {
  expect(await stateAndProblems({ status }, extra)).toEqual([state]);
});

test.each([
  [{ passes: false, blocked_reason: 'Needs a Stripe key' }, 'blocked', 'Needs a Stripe key'],
  [{ passes: false, blockedReason: 'OPS-12' }, 'blocked', 'OPS-12'],
  [{ passes: false, blockers: ['No test account', 'No budget'] }, 'blocked', 'No test account; No budget'],
  [{ passes: false, blocker: '需要密钥' }, 'blocked', '需要密钥'],
  [{ passes: false, blocker: 'None of the sandboxes answer' }, 'blocked', 'None of the sandboxes answer'],
  [{ passes: false, blocked: true }, 'blocked', undefined],
  [{ status: 'blocked', blocked_by: ['F-3'] }, 'blocked', 'F-3'],
  [{ status: 'blocked', blocker: 'none' }, 'blocked', undefined],
  [{ passes: false, blocked: false, blocked_reason: 'Needed a key' }, 'open', undefined],
  [{ passes: false, blocked_by: ['F-3', 4, 'auth-login'], blocker: 'F-3, F-4' }, 'open', undefined],
  [{ passes: false, blocked_reason: 'None.', blocker: 'N/A', blockers: [], blockedReason: null }, 'open', undefined],
  [{ passes: false, blocker: 'Resolved: the key arrived', blockers: 'No known blockers' }, 'open', undefined],
  [{ passes: true, blocked_reason: 'Needed a key' }, 'passing', undefined],
  [{ status: 'in progress', blocked_reason: 'Needed a key' }, 'active', undefined],
])('%j is %s, for the reason %j', async (fields, state, blockedReason) => {
  expect((await listOf([{ description: 'Send', ...fields }])).features[0]).toMatchObject({ state, blockedReason });
});
