import { describe, expect, test } from 'vitest';
import { featuresIn, listOf } from '../support/lists.ts';
import { feature } from '../support/repo.ts';
import { json, unnamed, withStatus } from '../support/tables.ts';

const [a, b] = [feature('A'), feature('B')];
const keyed = { A: unnamed('Send'), B: unnamed('Edit') };
const parts = [{ name: 'Write the form' }];

describe('containers', () => {
  test.each(
    Object.entries({
      'a bare array': [a, b],
      ...Object.fromEntries(
        ['features', 'userStories', 'stories', 'tests', 'tasks'].map((key) => [
          key,
          { project: 'Chat', [key]: [a, b] },
        ]),
      ),
      'an array under another key': { project: { name: 'Chat', status: 'active' }, items: [a, b] },
      'groups in an array': {
        phases: [{ name: 'One', status: 'done', features: [a] }, { name: 'Two', tasks: [b] }, { features: [] }],
      },
      'groups in an object': { categories: { ui: { features: [a] }, api: { stories: [b] } } },
      'groups at the top': { phase1: { name: 'One', status: 'active', tasks: [a] }, phase2: { tasks: [b] } },
      'groups in a bare array': [
        { name: 'One', status: 'done', features: [a] },
        { category: 'api', tests: [b] },
      ],
      'groups under features': {
        features: [
          { category: 'ui', features: [a] },
          { category: 'api', features: [b] },
        ],
      },
      'groups in groups': { releases: [{ phases: [{ features: [a] }, { features: [b] }] }] },
      'arrays by category': { features: { ui: [a], api: [b] } },
      'arrays by category, at the top': { ui: [a], api: [b] },
      'groups beside an empty container': { features: [], phases: [{ features: [a, b] }] },
      'an object keyed by ID': { $schema: 'list.json', meta: { name: 'Chat' }, ...keyed },
      'an object keyed by ID, under features': { features: { _comment: 'Keep sorted', ...keyed } },
      'features beside commands under tests': { tests: ['npm test'], tasks: [a, b] },
      'features beside other objects under tests': { tests: [{ run: 'npm test' }], tasks: [a, b] },
      'features with tasks of their own': { features: [{ ...a, tasks: [feature('A.1')] }, b] },
      'keyed features with tasks of their own': { ...keyed, A: { ...keyed.A, tasks: [feature('A.1')] } },
      'keyed features with a status and tests of their own': { A: withStatus('A', 'todo', { tests: parts }), B: b },
      'features under another key with tests of their own': { items: [{ ...a, tests: parts }, b] },
    }),
  )('%s', async (_name, value) => {
    expect((await featuresIn(value)).map(({ id }) => id)).toEqual(['A', 'B']);
  });

  test.each([
    [[]],
    [{}],
    [{ features: [] }],
    [{ project: 'Chat', wishes: [] }],
    [{ rules: ['Be brief'], tasks: [] }],
    [{ phases: [{ name: 'One', tasks: [] }] }],
    [{ features: [], template: a }],
    [{ userStories: [], removed: [a] }],
  ])('%j is an empty list', async (value) => expect(await featuresIn(value)).toEqual([]));

  test.each([
    'null',
    '12',
    '"text"',
    '{"name": "Chat"}',
    '{"name": "chat", "version": "1.0.0", "scripts": {}, "keywords": []}',
    '{"name": "chat", "dependencies": {}}',
    '{"commands": {}}',
    '{"features": "none", "tags": []}',
    '{"features": ["Send"], "tags": []}',
  ])('%s is no list', async (text) => {
    expect((await listOf(text)).cause).toContain('holds no features');
  });
});

const read = async (entry) => (await featuresIn([entry]))[0];

describe('fields', () => {
  test.each(['description', 'desc', 'title', 'name', 'behavior', 'user_visible_behavior'])(
    '%s is text',
    async (key) => {
      expect((await read({ [key]: ' Send\n a message ' })).texts).toEqual(['Send a message']);
    },
  );

  test.each([
    'steps',
    'verification',
    'verification_steps',
    'acceptance',
    'acceptanceCriteria',
    'acceptance_criteria',
    'done_criteria',
  ])('%s holds criteria, and no command', async (key) => {
    expect(await read({ [key]: ['Open', { see: 'Sent', passed: true }] })).toMatchObject({
      criteria: ['Open', 'Sent'],
      verify: undefined,
    });
    expect(await read({ [key]: 'npm test' })).toMatchObject({ criteria: ['npm test'], verify: undefined });
  });

  test.each(['verify', 'verify_cmd', 'verification_command'])('%s is a command when it is a string', async (key) => {
    expect((await read({ [key]: ' npm test ' })).verify).toBe('npm test');
    for (const other of [['npm test'], true, ' ', null]) expect((await read({ [key]: other })).verify).toBeUndefined();
  });

  test.each(['dependencies', 'depends_on', 'dependsOn'])('%s holds dependencies', async (key) => {
    expect((await read({ [key]: ['A', 2] })).dependencies).toEqual(['A', '2']);
    expect((await read({ [key]: 'A' })).dependencies).toEqual(['A']);
    expect((await read({ [key]: null })).dependencies).toEqual([]);
  });

  test('the label is the ID, or else the position across groups', async () => {
    const features = await featuresIn({ phases: [{ features: [a, feature(0)] }, { features: [unnamed('Send')] }] });
    expect(features.map(({ id, label }) => [id, label])).toEqual([
      ['A', 'A'],
      ['0', '0'],
      [undefined, '3'],
    ]);
  });

  test('an ID of its own beats its key', async () => {
    expect((await featuresIn({ features: { send: a } }))[0].id).toBe('A');
  });
});

describe('files as they are saved', () => {
  const value = [
    feature('F-1', { description: 'Café menu' }),
    feature('功能-2', { description: 'Отправить رسالة 🚀' }),
  ];
  const clean = json(value);

  test.each(
    Object.entries({
      'a BOM': `\ufeff${clean}`,
      CRLF: clean.replaceAll('\n', '\r\n'),
      CR: clean.replaceAll('\n', '\r'),
      tabs: clean.replaceAll('  ', '\t'),
      'one line': JSON.stringify(value),
      'escapes for all but ASCII': clean.replace(
        /[^\n -~]/g,
        (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
      ),
    }),
  )('with %s, a list reads the same', async (_name, text) => {
    expect(await featuresIn(text)).toEqual(await featuresIn(clean));
  });

  const latin = json(value.slice(0, 1));
  test.each([
    ['UTF-16LE', Buffer.from(`\ufeff${clean}`, 'utf16le'), 'UTF-16'],
    ['UTF-16BE', Buffer.from(`\ufeff${clean}`, 'utf16le').swap16(), 'UTF-16'],
    ['UTF-16 with no BOM', Buffer.from(json([a]), 'utf16le'), 'UTF-16'],
    ['Latin-1', Buffer.from(latin, 'latin1'), 'legacy code page'],
    ['curly quotes', latin.replace('"id"', '“id”'), 'straight double quotes'],
    ['a Windows path', latin.replace('menu', 'C:\\menu'), 'backslash'],
    ['a cut-off file', latin.slice(0, -3), 'a "]" is missing'],
  ])('%s is refused by name', async (_name, content, cause) => {
    expect((await listOf(content)).cause).toContain(cause);
  });
});

test('a feature that is as in the previous version is the same object, and one that moved is not', async () => {
  const previous = await listOf([a, b, feature('C')]);
  const next = await listOf([a, feature('C'), { ...b, passes: true }], undefined, previous);
  expect(next.features.map((one) => previous.features.includes(one))).toEqual([true, false, false]);
});
