import { expect, test } from 'vitest';
import { handoffMatcher, mainHandoff } from '../../src/handoff/find.ts';

test.each([
  ['session-handoff.md', true],
  ['HANDOFF.md', true],
  ['hand-off.json', true],
  ['claude-progress.txt', true],
  ['progress/current.md', true],
  ['progress/2026/monday.txt', true],
  ['ralph/progress.txt', true],
  ['ralph/progress/current.md', true],
  ['docs/progress.md', false],
  ['progress.ts', false],
  ['progress/chart.png', false],
  ['README.md', false],
  ['ralph/progress.json', false],
])('beside the list ralph/progress.json, %s is a handoff: %s', async (path, expected) => {
  expect((await handoffMatcher(undefined, ['ralph/progress.json']))(path)).toBe(expected);
});

test.each([
  ['NOTES.md', true],
  ['shifts/2026/monday.md', true],
  ['shifts/monday.txt', false],
  ['session-handoff.md', false],
])('where the config names files, %s is a handoff: %s', async (path, expected) => {
  expect((await handoffMatcher(['NOTES.md', 'shifts/**/*.md'], []))(path)).toBe(expected);
});

test('the main handoff is a handoff, else a current file, else a log, else JSON', () => {
  const order = ['session-handoff.md', 'progress/current.md', 'progress.txt', 'progress/monday.md', 'handoff.json'];
  expect(order.map((_, skipped) => mainHandoff(order.slice(skipped).reverse()))).toEqual(order);
});
