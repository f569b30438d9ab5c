import { describe, expect, test } from 'vitest';
import { pairFeatures } from '../../src/features/pair.ts';
import { featureNamed, nextFeature } from '../../src/features/select.ts';
import { featuresIn } from '../support/lists.ts';
import { feature, passing } from '../support/repo.ts';
import { unnamed, withStatus } from '../support/tables.ts';

const [send, edit, search] = ['Send', 'Edit', 'Search'].map((text) => unnamed(text));
const stepped = (text, step) => unnamed(text, { steps: [step] });

// For each later feature, the 1-based position of its earlier version, or 0 if it is new.
test.each([
  [
    'by ID before text',
    [
      { ...send, id: 1 },
      { ...edit, id: 2 },
    ],
    [
      { ...send, id: 2 },
      { ...edit, id: 1 },
    ],
    [2, 1],
  ],
  ['never across two IDs', [{ ...send, id: 1 }], [{ ...send, id: 2 }], [0]],
  [
    'by text within a shared ID',
    [
      { ...send, id: 1 },
      { ...edit, id: 1 },
    ],
    [
      { ...edit, id: 1 },
      { ...send, id: 1 },
    ],
    [2, 1],
  ],
  [
    'by text before criteria',
    [stepped('Send', 'a'), stepped('Edit', 'b')],
    [stepped('Edit', 'a'), stepped('Send', 'b')],
    [2, 1],
  ],
  [
    'by criteria among equal texts',
    [stepped('Send', 'a'), stepped('Send', 'b')],
    [stepped('Send', 'b'), stepped('Send', 'a')],
    [2, 1],
  ],
  ['by state among equal definitions', [send, { ...send, passes: true }], [{ ...send, passes: true }, send], [2, 1]],
  [
    'by criteria before order',
    [stepped('Send', 'a'), stepped('Edit', 'b')],
    [stepped('Amend', 'b'), stepped('Post', 'a')],
    [2, 1],
  ],
  ['by place', [send, edit, search], [send, unnamed('Amend'), search], [1, 2, 3]],
  ['by order, once the rest is paired', [send, edit], [unnamed('Log in'), unnamed('Amend'), send], [0, 2, 1]],
  [
    'by text when IDs are given',
    [send, edit],
    [
      { ...edit, id: 1 },
      { ...send, id: 2 },
    ],
    [2, 1],
  ],
])('versions are paired %s', async (_name, earlier, later, origins) => {
  const [before, after] = [await featuresIn(earlier), await featuresIn(later)];
  const { pairs } = pairFeatures(before, after);
  expect(after.map((one) => before.indexOf(pairs.find((pair) => pair.after === one)?.before) + 1)).toEqual(origins);
});

describe('naming a feature in a command', () => {
  const entries = [feature('F-1'), feature(7), unnamed('Send a message'), unnamed('Send'), unnamed('Edit a message')];
  const named = async (name) => featureNamed(await featuresIn(entries), name).label;

  test.each([
    ['f-1', 'F-1'],
    ['7', '7'],
    ['Feature #7', '7'],
    ['send', '4'],
    ['EDIT  a', '5'],
  ])('"%s" is %s', async (name, label) => {
    expect(await named(name)).toBe(label);
  });

  test.each([
    ['a message', 'matches several'],
    ['3', 'No feature matches'],
    ['F-1 works', 'No feature matches'],
  ])('"%s" is refused', async (name, cause) => {
    await expect(named(name)).rejects.toThrow(cause);
  });
});

const ranked = (...priorities) => priorities.map((priority, index) => feature('ABC'[index], { priority }));

test.each([
  ['the first open one', [passing('A'), feature('B'), feature('C')], 'B'],
  ['one in progress', [feature('A', { priority: 1 }), withStatus('B', 'in progress')], 'B'],
  ['not blocked or waiting', [withStatus('A', 'blocked'), feature('B', { depends_on: ['C'] }), feature('C')], 'C'],
  ['the lowest number', ranked(10, 2.5, 3), 'B'],
  ['P0 before P1', ranked('P1', 'p0'), 'B'],
  ['critical before high before low', ranked('low', 'High', 'critical'), 'C'],
  ['any priority before an unreadable one', ranked(undefined, { toString: 1 }, 'low'), 'C'],
  ['none once all pass', [passing('A')], undefined],
])('the next feature is %s', async (_name, entries, id) => {
  expect(nextFeature(await featuresIn(entries))?.id).toBe(id);
});
