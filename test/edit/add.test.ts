import { expect, test } from 'vitest';
import { feature, passing, project } from '../support/repo.ts';
import { atOnce, featuresIn, follow } from './support.ts';

const LIST = 'feature_list.json';
const TEXT = 'Export a chat';
const STEP = 'Click Export';
const withList = (content, files = {}) => project([], { [LIST]: content, ...files });

test.each([
  [
    'an empty list',
    { features: [] },
    'F001',
    (list) => list.features[0],
    { id: 'F001', description: TEXT, steps: [STEP], passes: false },
  ],
  ['an empty array', [], 'F001', (list) => list[0], { id: 'F001', description: TEXT, steps: [STEP], passes: false }],
  [
    'an empty object',
    {},
    'F001',
    (list) => list.features[0],
    { id: 'F001', description: TEXT, steps: [STEP], passes: false },
  ],
  [
    'a list without IDs',
    [{ category: 'ui', description: 'Log in', steps: ['Open it'], passes: false }],
    '2',
    (list) => list[1],
    { id: 2, category: 'ui', description: TEXT, steps: [STEP], passes: false },
  ],
  [
    'user stories',
    {
      userStories: [
        { id: 'US-009', title: 'Log in', acceptanceCriteria: ['Works'], priority: 4, passes: false, notes: 'Hard' },
      ],
    },
    'US-010',
    (list) => list.userStories[1],
    { id: 'US-010', title: TEXT, acceptanceCriteria: [STEP], priority: 5, passes: false, notes: '' },
  ],
  [
    'an object keyed by ID',
    { features: { 'ui-7': { name: 'Log in', status: 'Todo' } } },
    'ui-8',
    (list) => list.features['ui-8'],
    { name: TEXT, steps: [STEP], status: 'Todo' },
  ],
  [
    'phases',
    {
      phases: [
        { name: 'One', features: [feature(1)] },
        { name: 'Two', features: [feature(2)] },
      ],
    },
    '3',
    (list) => list.phases[1].features[1],
    { id: 3, description: TEXT, steps: [STEP], passes: false },
  ],
  [
    'IDs that are words',
    { features: [feature('export-a-chat'), feature('log-in')] },
    'export-a-chat-2',
    (list) => list.features[2],
    { id: 'export-a-chat-2', description: TEXT, steps: [STEP], passes: false },
  ],
  [
    'a neighbour that passes, whose progress is not copied',
    {
      features: [
        passing('F-1', {
          verify: 'true',
          updatedAt: '2026-01-01T10:00:00Z',
          proof: { level: 'tested', tests: [] },
          steps: [{ n: 1, action: 'Open it' }],
        }),
      ],
    },
    'F-2',
    (list) => list.features[1],
    { id: 'F-2', description: TEXT, passes: false, evidence: '', steps: [{ action: STEP }] },
  ],
])('add keeps the shape of %s, and the commit is accepted', (_, list, id, pick, entry) => {
  const repo = withList(list);
  const result = repo.gate('add', TEXT, '--step', STEP);
  expect(Object.entries(pick(JSON.parse(repo.read(LIST))))).toEqual(Object.entries(entry));
  follow(repo, result);
  expect(repo.report('add', TEXT, '--step', STEP)).toMatchObject({ id, added: false });
});

test('add changes no byte but its own, in a file with a BOM, tabs and CRLF', () => {
  const saved = (...entries) => `\ufeff[\r\n${entries.join(',\r\n')}\r\n]`;
  const first = '\t{ "id": "A1", "title": "Log in", "passes": false }';
  const repo = withList(saved(first));
  repo.gate('add', '导出 "chat"', '--verify', 'npm test', '--untestable', 'Needs a printer');
  const fields = [
    '"id": "A2"',
    '"title": "导出 \\"chat\\""',
    '"verify": "npm test"',
    '"untestable": "Needs a printer"',
    '"passes": false',
  ];
  expect(repo.read(LIST)).toBe(saved(first, `\t{\r\n\t\t${fields.join(',\r\n\t\t')}\r\n\t}`));
});

test.each([
  ['has none', {}, { dependencies: ['F-3'] }],
  ['has some', { dependsOn: ['F-2'] }, { dependsOn: ['F-2', 'F-3'] }],
  ['has an empty array', { depends_on: [] }, { depends_on: ['F-3'] }],
])('--part-of adds a dependency to a feature that %s', (_, before, after) => {
  const repo = project([feature('F-1', before), feature('F-2')]);
  follow(repo, repo.gate('add', TEXT, '--part-of', 'F-1'));
  expect(featuresIn(repo)[0]).toEqual(feature('F-1', after));
});

test.each([
  [['  '], 'empty or a placeholder'],
  [['<what a user can do>'], 'empty or a placeholder'],
  [[TEXT, '--untestable', 'TBD'], 'empty or a placeholder'],
  [[TEXT, '--verify', ''], 'verify command is empty'],
  [[TEXT, '--part-of', 'F-1'], 'reopen F-1'],
  [[TEXT, '--part-of', 'F-9'], 'No feature matches'],
])('add %j is refused, and nothing is written', (args, message) => {
  const repo = project([passing('F-1')]);
  expect(repo.gate('add', ...args)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
  expect(repo.git('status', '--short')).toBe('');
});

test('with several lists, add asks which', () => {
  const repo = project([feature('F-1')], {
    'harness-gate.json': { commands: {}, featureLists: [LIST, 'api.json'] },
    'api.json': [feature('API-1')],
  });
  expect(repo.gate('add', TEXT).stderr).toContain('--list');
  expect(repo.report('add', TEXT, '--list', 'api.json').id).toBe('API-2');
});

test('after a milestone, add keeps the old shape and numbers on', () => {
  const repo = project([{ id: 'T-08', title: 'Log in', status: 'done', evidence: 'Logged in as two users.' }]);
  follow(repo, repo.gate('archive', '--finished'));
  repo.gate('add', TEXT);
  expect(featuresIn(repo)).toEqual([{ id: 'T-09', title: TEXT, status: 'pending', evidence: '' }]);
});

test('six commands at once all reach the list', async () => {
  const repo = project([feature('F-1'), feature('F-2')]);
  const adds = ['a', 'b', 'c', 'd'].map((name) => [repo, 'add', `Export ${name}`]);
  const blocks = ['F-1', 'F-2'].map((id) => [repo, 'block', id, '--reason', 'Needs a key']);
  expect((await atOnce([...adds, ...blocks])).map(({ code }) => code)).toEqual([0, 0, 0, 0, 0, 0]);
  expect(featuresIn(repo).map(({ id }) => id)).toEqual(['F-1', 'F-2', 'F-3', 'F-4', 'F-5', 'F-6']);
  expect(repo.report('status').blocked).toHaveLength(2);
});

test('the lock of a command that was killed holds nobody up', () => {
  const repo = project();
  repo.run('sh', ['-c', 'mkdir .harness-gate.lock && touch -t 202001010000 .harness-gate.lock']);
  expect(repo.gate('add', TEXT).code).toBe(0);
  expect(repo.run('ls', ['-a']).out).not.toContain('.lock');
});

test("passes of neighbouring features merge with git's own line merge", () => {
  const repo = project([]);
  const ids = ['a', 'b', 'c'].map((name) => repo.report('add', `Export ${name}`).id);
  repo.commit('Plan');
  for (const id of ids) {
    repo.git('switch', '-qc', id, 'main');
    expect(repo.gate('pass', id, '--evidence', 'Exported a chat and opened the file.').code).toBe(0);
    repo.commit(id);
  }
  repo.git('switch', '-q', 'main');
  for (const id of ids) repo.git('merge', '--no-edit', id);
  expect(repo.report('status').passing).toBe(3);
});

test("add follows Task Master's tags, tasks and subtasks", () => {
  const file = '.taskmaster/tasks/tasks.json';
  const task = (id, more) => ({
    id,
    title: `Task ${id}`,
    testStrategy: 'Run it',
    status: 'pending',
    dependencies: [],
    ...more,
  });
  const master = { tasks: [task(1, { subtasks: [task(1), task(2)] })], metadata: {} };
  const repo = project([], { [LIST]: '', [file]: { master, pond: { tasks: [task(1), task(2), task(3)] } } });
  repo.commit('Use one list', { [LIST]: null });
  const parents = [[], ['--part-of', '1.2'], ['--part-of', 'pond/3']];
  expect(parents.map((flags) => repo.report('add', TEXT, '--step', STEP, ...flags).id)).toEqual(['2', '1.3', 'pond/4']);
  const added = (id, more) => task(id, { title: TEXT, testStrategy: STEP, ...more });
  expect(JSON.parse(repo.read(file))).toEqual({
    master: {
      tasks: [task(1, { subtasks: [task(1), task(2, { dependencies: [3] }), added(3)] }), added(2, { subtasks: [] })],
      metadata: {},
    },
    pond: { tasks: [task(1), task(2), task(3, { dependencies: [4] }), added(4)] },
  });
  repo.stage();
  expect(repo.report('check').findings).toEqual([]);
});
