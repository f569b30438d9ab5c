import { describe, expect, test } from 'vitest';
import { citationReader } from '../../src/features/citations.ts';
import { realEvidence } from '../../src/features/evidence.ts';
import { problemsIn } from '../../src/features/problems.ts';
import { gainsText } from '../../src/handoff/gain.ts';
import { isFilled, sectionsOf } from '../../src/handoff/sections.ts';
import { LIMITS } from '../../src/support/limits.ts';
import { featuresIn, listOf } from '../support/lists.ts';
import { CLI, feature, passing, project } from '../support/repo.ts';
import { CONFIG, HANDOFF, LIST, verdictOn, WAIVER } from '../support/tables.ts';
import { withPassing } from '../support/verdicts.ts';

const padded = (text, size) => text.padEnd(size, ' ');

describe('file size', () => {
  test('a list of exactly the limit is read', async () => {
    expect(await featuresIn(padded(JSON.stringify([feature('F-1')]), LIMITS.fileBytes))).toHaveLength(1);
  });

  test.each([
    [LIST, 'list-valid'],
    [CONFIG, 'gate-intact'],
    [WAIVER, 'gate-intact'],
  ])('%s past it is a finding of %s', async (file, rule) => {
    const { findings } = await verdictOn({ files: { [file]: padded('{}', LIMITS.fileBytes + 1) } });
    expect(findings).toMatchObject([{ rule, file, message: expect.stringContaining('over the limit of 32 MB') }]);
  });

  test('a handoff past it is not taken as updated', async () => {
    const change = { after: [passing('F-1')], files: { [HANDOFF]: padded('Sent.', LIMITS.fileBytes + 1) } };
    await expect(verdictOn(change)).rejects.toThrow(`${HANDOFF} is over the limit of 32 MB`);
  });
});

test('the most features are read, in one chain of dependencies, and one more is refused', async () => {
  const chain = Array.from({ length: LIMITS.features }, (_, id) =>
    feature(id, { depends_on: (id + 1) % LIMITS.features }),
  );
  expect(problemsIn([await listOf(chain)])).toHaveLength(LIMITS.features);
  expect((await listOf([...chain, feature('F-1')])).cause).toBe('has 50001 features, over the limit of 50000');
});

test('a file of too many values is refused before it is parsed', async () => {
  const numbers = (count) => `{"features":[],"x":[${'0,'.repeat(count - 4)}0]}`;
  expect(await featuresIn(numbers(LIMITS.values))).toEqual([]);
  expect((await listOf(numbers(LIMITS.values + 1))).cause).toContain('than the limit of 1000000');
});

describe('nesting', () => {
  const nested = (depth) => '['.repeat(depth) + ']'.repeat(depth);

  test('a list at the limit is read', async () => {
    expect(await featuresIn(nested(LIMITS.nesting))).toEqual([]);
  });

  test.each([
    ['one level more', nested(LIMITS.nesting + 1)],
    ['half a million levels', nested(500_000)],
    ['half a million levels that never close', '{"a":'.repeat(500_000)],
  ])('%s is refused', async (_name, text) => {
    expect((await listOf(text)).cause).toBe('is nested deeper than the limit of 64 levels');
  });
});

test('a message of exactly the limit is read to its end, and one byte more is refused', async () => {
  const message = 'F-1'.padStart(LIMITS.messageBytes, 'word ').replace(/.F-1$/, ' F-1');
  const files = { 'src/send.js': '1' };
  expect((await verdictOn({ message, files })).findings).toEqual([]);
  await expect(verdictOn({ message: message.replace('w', 'é'), files })).rejects.toThrow('over the limit of 1 MB');
});

test.each(['F', 'Feature #'])('ranges of "%s" may span the limit in all, and no more', async (word) => {
  const half = LIMITS.citedInRanges / 2;
  const features = await featuresIn([1, 2, half].map((number) => feature(word === 'F' ? `F${number}` : number)));
  const read = citationReader(features);
  const range = (last) => `${word}1-${last}; `;
  expect(read(range(half).repeat(2)).cites(features[1])).toBe(true);
  expect(() => read(range(half).repeat(2) + range(2))).toThrow('more than the limit of 100000 IDs');
});

// In quadratic time, each of these would run for longer than a test may.
test.each([
  ['angle brackets', '<>'],
  ['combining marks', '\u0301\u0316'],
  ['spaces', ' \t'],
  ['backticks', '``'],
  ['digits and colons', '1:'],
])('a megabyte of %s is read', async (_name, pair) => {
  const text = `${pair.repeat(500_000)} F-1 works`;
  const features = await featuresIn([feature('F-1', { description: text })]);
  expect(citationReader(features)(text).citesAny()).toBe(true);
  expect(realEvidence(text)).toHaveLength(1);
  expect(gainsText('', text)).toBe(true);
  expect(isFilled(sectionsOf(`# Next\n${text}\nEdit.`, ['Next'])[0])).toBe(true);
});

test('a handoff of two million lines gets a verdict in a heap of 100 MB', () => {
  const repo = project(undefined, { 'harness-gate.json': { commands: {}, handoff: { sections: ['Next'] } } });
  repo.stage({ ...withPassing('F-1'), [HANDOFF]: `# Next\nShip it.\n${'ab\n'.repeat(2_000_000)}` });
  expect(repo.run(process.execPath, ['--max-old-space-size=100', CLI, 'check', '--message', 'F-1']).code).toBe(0);
});
