import { describe, expect, test } from 'vitest';
import { feature, passing } from '../support/repo.ts';
import { asJson, merge, resolved } from './support.ts';

const [a, b, c, d] = ['A', 'B', 'C', 'D'].map((id) => feature(id));
const proof = (...tests) => ({ proof: { level: 'proven', tests } });
const unnamed = (description, extra = {}) => ({ description, passes: false, ...extra });
const staged = (status, extra = {}) => ({ id: 'A', title: 'Send', status, ...extra });
const groups = (ui, api) => ({
  phases: [{ name: 'ui', features: ui }, api && { name: 'api', features: api }].filter(Boolean),
});

describe('merges cleanly, whichever side is ours', () => {
  test.each(
    Object.entries({
      'a pass with its record, and a note': [
        [a],
        [passing('A', proof('t'))],
        [{ ...a, note: 'n' }],
        [passing('A', { ...proof('t'), note: 'n' })],
      ],
      'a reopening takes the record with it': [
        [passing('A', proof('t'))],
        [a],
        [passing('A', { ...proof('t'), owner: 'x' })],
        [{ ...a, owner: 'x' }],
      ],
      'a pass outranks work in progress': [
        [staged('todo')],
        [staged('done', { evidence: 'ran it' })],
        [staged('in_progress')],
        [staged('done', { evidence: 'ran it' })],
      ],
      'a reordering and a pass': [
        [a, b],
        [b, a],
        [passing('A'), b, c],
        [b, passing('A'), c],
      ],
      'a removal and an addition after it': [[a, b], [a], [a, b, c], [a, c]],
      'the same addition': [[a], [a, b], [a, b, c], [a, b, c]],
      'a move to another group and a pass': [
        groups([a, b], [c]),
        groups([b], [c, a]),
        groups([passing('A'), b], [c]),
        groups([b], [c, passing('A')]),
      ],
      'a dissolved group and a pass in it': [
        groups([a], [c]),
        groups([a, c]),
        groups([a], [passing('C')]),
        groups([a, passing('C')]),
      ],
      'new IDs and a pass': [
        [unnamed('Send')],
        [{ id: 'F1', ...unnamed('Send') }],
        [unnamed('Send', { passes: true })],
        [{ id: 'F1', ...unnamed('Send', { passes: true }) }],
      ],
      'two stamps, of which the later is true': [
        { updated: '2030-01-01', features: [a] },
        { updated: '2030-01-03', features: [a] },
        { updated: '2030-01-02', features: [a, b] },
        { updated: '2030-01-03', features: [a, b] },
      ],
      'a file that both sides added': ['', { features: [a] }, { features: [a, b] }, { features: [a, b] }],
    }),
  )('%s', async (_name, [base, one, other, expected]) => {
    for (const merged of [await merge(base, one, other), await merge(base, other, one)]) {
      expect(merged.conflicts).toEqual([]);
      expect(JSON.parse(merged.text)).toEqual(expected);
    }
  });

  test('what both sides append comes in the order ours, theirs', async () => {
    const split = (...ids) => [{ ...a, dependencies: ids }, ...ids.map((id) => feature(id))];
    expect((await merge([a], split('B'), split('C'))).text).toBe(asJson(split('B', 'C')));
  });
});

describe('keeps the formatting', () => {
  test('of every byte that neither side changed', async () => {
    const list = (first, second, more = '') =>
      `\uFEFF{ "n" : 12345678901234567890, "e": "\\u00e9",\r\n\t"features":[\r\n\t\t{"id":"A", "title":"x", "passes":${first}},\r\n\r\n\t\t{ "id": "B", "title": "y", "v": 1.0, "passes": ${second} }${more}\r\n\t]}`;
    const added = ',\r\n\t\t{"id":"C","title":"z","passes":false}';
    const { text } = await merge(list(false, false), list(true, false), list(false, true, added));
    expect(text).toBe(list(true, true, added));
  });

  test('that one side gave the whole file', async () => {
    const restyled = (value) => JSON.stringify(value, null, '\t').replaceAll('\n', '\r\n');
    const { text } = await merge([a, b], [passing('A', proof('t')), b, c], restyled([a, passing('B')]));
    expect(text).toBe(restyled([passing('A', proof('t')), passing('B'), c]));
  });
});

describe('leaves a conflict that either side resolves, and merges the rest', () => {
  test.each(
    Object.entries({
      'Both sides added a feature with the ID A': [undefined, a, { ...a, description: 'Another' }],
      'passed on both sides': [a, passing('A', proof('t')), passing('A', { evidence: 'ran another test' })],
      'passed on one side and blocked on the other': [a, passing('A'), { ...a, blocked_reason: 'Needs an API key' }],
      'the other changed what it asks for': [a, passing('A', proof('t')), { ...a, steps: ['Also offline'] }],
      'reopened on one side': [passing('A'), a, passing('A', proof('t'))],
      'removed on one side': [a, undefined, passing('A')],
      '"proof" was changed in two': [
        passing('A', proof('t')),
        passing('A', proof('t', 'u')),
        passing('A', proof('t', 'v')),
      ],
      '"priority" was changed in two': [
        { ...a, priority: 1 },
        { ...a, priority: 2 },
        { ...a, priority: 3 },
      ],
      '"steps.0" was changed in two': [
        { ...a, steps: ['x'] },
        { ...a, steps: ['y'] },
        { ...a, steps: ['z'] },
      ],
    }),
  )('%s', async (message, [base, ours, theirs]) => {
    const list = (...features) => features.filter(Boolean);
    const { text, conflicts } = await merge(
      list(b, c, base),
      list(passing('B'), c, ours),
      list(b, passing('C'), theirs),
    );
    expect(conflicts).toEqual([{ message: expect.stringContaining(message), fix: expect.any(String) }]);
    expect(text.match(/^={7}$/gm)).toHaveLength(1);
    expect(resolved(text, 'ours')).toBe(asJson(list(passing('B'), passing('C'), ours)));
    expect(resolved(text, 'theirs')).toBe(asJson(list(passing('B'), passing('C'), theirs)));
  });

  test.each(
    Object.entries({
      'one key added to a keyed list': [
        { B: unnamed('b') },
        { B: unnamed('b'), A: unnamed('x') },
        { B: unnamed('b'), A: unnamed('y') },
      ],
      'a removed group with a pass in it': [groups([a], [c]), groups([a]), groups([a], [passing('C')])],
      'a field outside the features': [
        { name: 'x', features: [a] },
        { name: 'y', features: [a] },
        { name: 'z', features: [a] },
      ],
      'two orders': [
        [a, b, c],
        [b, a, c],
        [a, c, b],
      ],
    }),
  )('%s', async (_name, [base, ours, theirs]) => {
    const { text, conflicts } = await merge(base, ours, theirs);
    expect(conflicts).not.toEqual([]);
    expect([resolved(text, 'ours'), resolved(text, 'theirs')]).toEqual([asJson(ours), asJson(theirs)]);
  });
});

test.each(
  Object.entries({
    'lead back to it': [
      [a, b],
      [{ ...a, dependencies: ['B'] }, b],
      [a, { ...b, dependencies: ['A'] }],
    ],
    'depends on B, which is not in the list': [[a, b], [a], [a, b, { ...d, dependencies: ['B'] }]],
    'depends on a position': [
      [unnamed('a')],
      [unnamed('a'), unnamed('b')],
      [unnamed('a'), unnamed('c'), unnamed('d', { dependencies: [2] })],
    ],
  }),
)('stops a merge whose sides only clash together: %s', async (message, [base, ours, theirs]) => {
  expect((await merge(base, ours, theirs)).conflicts[0].message).toContain(message);
});

test.each([
  ['a broken list', '{"features": [', undefined],
  ['another JSON file', [a], 'package.json'],
  ['data that is named like a handoff', '10,20', 'progress-bar.txt'],
  ['another text file', 'text', 'README.md'],
])('leaves %s to git', async (_name, ours, path) => expect(await merge('[]', ours, '[ ]', path)).toBeUndefined());

test('one ID that the sides added at two places is one conflict, although git would merge it', async () => {
  const { text } = await merge([b, c], [a, b, c], [b, c, { ...a, description: 'Another' }]);
  expect(JSON.parse(resolved(text, 'theirs')).map(({ description }) => description)).toContain('Another');
  expect(text.match(/^={7}$/gm)).toHaveLength(1);
});
