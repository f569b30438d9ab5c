import fc from 'fast-check';
import { expect, test } from 'vitest';
import { proofEdits } from '../../src/features/edit.ts';
import { editJson } from '../../src/support/json-edit.ts';
import { featuresIn } from '../support/lists.ts';

const LONG = `test/send.test.ts > ${'F-1 sends a message '.repeat(3)}`;

test.each([
  [
    'beside the evidence, with a short array on one line',
    '[\n  {\n    "passes": true,\n    "evidence": "x",\n    "id": 1\n  }\n]',
    ['a > b'],
    '[\n  {\n    "passes": true,\n    "evidence": "x",\n    "proof": {\n      "level": "proven",\n      "tests": ["a > b"]\n    },\n    "id": 1\n  }\n]',
  ],
  [
    'in the place of an old one, with a long array on several',
    '[\r\n\t{\r\n\t\t"proof": { "level": "tested" }\r\n\t}\r\n]',
    [LONG],
    `[\r\n\t{\r\n\t\t"proof": {\r\n\t\t\t"level": "proven",\r\n\t\t\t"tests": [\r\n\t\t\t\t"${LONG}"\r\n\t\t\t]\r\n\t\t}\r\n\t}\r\n]`,
  ],
  [
    'on the line of a one-line entry',
    '[{ "id": 1 }]',
    [],
    '[{ "id": 1, "proof": { "level": "proven", "tests": [] } }]',
  ],
  ['without spaces in a minified file', '[{"id":1}]', ['a'], '[{"id":1,"proof":{"level":"proven","tests":["a"]}}]'],
])('a record is written %s', async (_, before, tests, after) => {
  const [feature] = await featuresIn(before);
  expect(editJson(before, proofEdits(feature, { level: 'proven', tests }))).toBe(after);
});

test("a proof field that is the user's own is never overwritten", async () => {
  const [feature] = await featuresIn([{ id: 1, proof: { video: 'demo.mp4' } }]);
  expect(() => proofEdits(feature, { level: 'proven', tests: [] })).toThrow('of its own');
});

test('any mix of writes and removals gives the same value as doing them in memory', () => {
  const key = fc.constantFrom('a', 'b', 'c', 'd');
  const value = fc.jsonValue({ maxDepth: 2 }).map((any) => JSON.parse(JSON.stringify(any)));
  const changes = fc.dictionary(key, fc.option(value, { nil: undefined, freq: 2 }));
  fc.assert(
    fc.property(fc.dictionary(key, value), changes, fc.constantFrom(0, 2, '\t'), (entry, change, indent) => {
      const edits = Object.entries(change).map(([name, item]) => ({ at: [0, name], value: item }));
      const edited = editJson(JSON.stringify([{ id: 1, ...entry }], null, indent), edits);
      expect(JSON.parse(edited)).toEqual([{ id: 1, ...entry, ...change }]);
    }),
    { seed: 1, numRuns: 300 },
  );
});
