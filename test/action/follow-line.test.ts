import { expect, test } from 'vitest';
import { followLine } from '../../src/git/follow-line.ts';
import { openRepository } from '../../src/git/repository.ts';
import { scratch } from '../support/repo.ts';

test.each([
  ['lines added above', 'xyabcde', 5],
  ['lines added right below', 'abcxyde', 3],
  ['lines removed above and added below', 'cdexy', 1],
  ['the line rewritten', 'xabYde', 4],
  ['the line removed', 'abde', 2],
  ['everything removed', '', 1],
])('follows the third line with %s', async (_, letters, expected) => {
  const project = scratch();
  const commit = (text) => project.commit('Edit', { 'a file': [...text].map((letter) => `${letter}\n`).join('') });
  const commits = [commit('abcde'), commit(letters)];
  expect(await followLine(await openRepository(project.root), 'a file', 3, commits)).toBe(expected);
});
