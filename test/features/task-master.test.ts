import { expect, test } from 'vitest';
import { verdictOn } from '../support/tables.ts';
import { HANDOFF, LIST } from '../support/verdicts.ts';

const FILE = '.taskmaster/tasks/tasks.json';
const task = (id, extra) => ({ id, title: `Step ${id}`, status: 'pending', dependencies: [], ...extra });
const done = { status: 'done', evidence: 'ran the suite: 3 passed' };
const tags = (tasks, others = {}) =>
  Object.fromEntries(
    Object.entries({ master: tasks, ...others }).map(([tag, own]) => [tag, { tasks: own, metadata: {} }]),
  );
const split = (first, second, extra) => tags([task(3, { subtasks: [task(1, first), task(2, second)], ...extra })]);
const pond = (extra) => ({ pond: [task(1, { title: 'Feed the newts', ...extra })] });
const detailed = (details, extra) => tags([task(1, { details, ...extra })]);

const judge = (before, after, message = 'Plan') =>
  verdictOn({
    base: { [LIST]: undefined, [FILE]: before },
    files: { [FILE]: after, [HANDOFF]: '# Handoff\n\nThe next step is built.\n' },
    message,
  });

test('tasks and subtasks of every tag are features, with labels that differ', async () => {
  const subtasks = [task(1), task(2, { dependencies: [1, '1.1'] })];
  const file = tags([task(1, { status: 'deferred', subtasks }), task(2, { status: 'review' })], {
    pond: [task('1', { status: 'cancelled', subtasks })],
    shed: [task(7)],
  });
  const { features, findings } = await judge(undefined, file);
  expect(findings).toEqual([]);
  expect(features.map(({ label, state, dependencies }) => [label, state, ...dependencies].join(' '))).toEqual([
    '1 blocked',
    '1.1 blocked',
    '1.2 blocked 1.1 1.1',
    '2 open',
    'pond/1 retired',
    'pond/1.1 retired',
    'pond/1.2 retired pond/1.1 pond/1.1',
    '7 open',
  ]);
});

test.each(
  Object.entries({
    'a second tag whose IDs start again': [tags([task(1)]), tags([task(1)], pond())],
    'a tag that comes to share its IDs': [tags([], pond(done)), tags([task(1)], pond(done))],
    'the move to tags': [{ tasks: [task(1, done)] }, tags([task(1, done)])],
    'a renamed tag': [tags([task(1)], pond(done)), tags([task(1)], { lake: pond(done).pond })],
    'a task that is split': [tags([task(3)]), split()],
    'a pass in another tag, cited by its number': [tags([task(1)], pond()), tags([task(1)], pond(done)), [], 'Task 1'],
    'a subtask that passes': [split(), split(done), [], 'feat: form (3.1)'],
    'a task that passes with its last subtask': [split(done), split(done, done, done), ['one-feature'], '3.2: send'],
    'details that grow, even after the pass': [
      detailed('- [ ] Form\nUse POST.', done),
      detailed('- [x] Form\nAdded a field.\nUse POST.\n\n<info added on 2026-01-01>Done.</info>', done),
    ],
    'details that are cut': [detailed('Use POST.\nRetry.'), detailed('Use POST.'), ['definitions-frozen 1']],
    'a weaker test strategy': [
      split({ testStrategy: 'Load test' }),
      split({ testStrategy: 'Look' }),
      ['definitions-frozen 3.1'],
    ],
    'deleted subtasks': [split(), tags([task(3, { subtasks: [] })]), ['features-kept 3.1', 'features-kept 3.2']],
    'a deleted tag': [tags([task(1)], pond()), tags([task(1)]), ['features-kept pond/1']],
    'a cancelled subtask': [split(), split({ status: 'cancelled' }), ['features-kept 3.1']],
    'a subtask cited as its sibling': [split(), split(done), ['message-cites 3.1'], 'Task 3.2'],
    'a subtask with no evidence': [split(), split({ status: 'done' }), ['evidence 3.1'], '3.1'],
    'a subtask ahead of its sibling': [
      split({}, { dependencies: [1] }),
      split({}, { dependencies: [1], ...done }),
      ['dependencies-first 3.2'],
      '3.2',
    ],
  }),
)('%s', async (_name, [before, after, expected = [], message]) => {
  const { findings } = await judge(before, after, message);
  expect(findings.map(({ rule, feature }) => `${rule} ${feature ?? ''}`.trim())).toEqual(expected);
});

test('beside another list, the file is left alone', async () => {
  const { features, findings } = await verdictOn({ files: { [FILE]: tags([task(1, { status: 'done' })]) } });
  expect([findings, features.map(({ label }) => label)]).toEqual([[], ['F-1', 'F-2']]);
});
