import { expect, test } from 'vitest';
import { feature } from '../support/repo.ts';
import { chat, proven, SEND, WORDS } from './support.ts';

const BROKEN = { 'src/chat.js': SEND.replace('sent', 'lost') };
const work = (repo, count, name) =>
  Array.from({ length: count }, (_, index) => repo.commit(`F-2: step ${index}`, { [`src/${name}${index}.js`]: '' }));

test('names the commit that broke a feature in few runs, and leaves HEAD and the work tree alone', () => {
  const repo = proven({ commands: { lint: 'true', test: 'node --test' } });
  const lastGood = work(repo, 5, 'early').at(-1);
  const commit = repo.commit('F-2: reword', BROKEN);
  const head = work(repo, 9, 'late').at(-1);
  repo.write({ 'src/draft.js': 'unsaved' });
  repo.runs();
  expect(repo.report('bisect', 'F-1')).toMatchObject({
    id: 'F-1',
    commit,
    lastGood,
    tests: ['test/send.test.js > F-1 sends'],
  });
  expect(repo.runs()).toEqual(['lint', 'test', 'test', 'test', 'test', 'test']);
  expect(repo.git('rev-parse', 'HEAD')).toBe(head);
  expect(repo.git('status', '--short')).toBe('?? src/draft.js');
});

test('follows a merged branch, and passes over a commit that does not load', () => {
  const repo = proven();
  repo.git('checkout', '-qb', 'side');
  repo.commit('F-2: half done', { 'src/chat.js': 'export const = ;' });
  const lastGood = repo.commit('F-2: mend', { 'src/chat.js': SEND });
  const commit = repo.commit('F-2: reword', BROKEN);
  repo.git('checkout', '-q', 'main');
  work(repo, 2, 'main');
  repo.git('merge', '-q', '--no-edit', 'side');
  expect(repo.report('bisect', 'F-1')).toMatchObject({ commit, lastGood, untold: [] });
});

test('uses a verify command, also once the feature has been reopened', () => {
  const repo = chat({
    features: [feature('F-1', { verify: "grep -q 'sent ' src/chat.js" }), feature('F-2')],
    commands: {},
  });
  repo.finish('F-1', { 'src/chat.js': SEND });
  const lastGood = repo.git('rev-parse', 'HEAD');
  const commit = repo.commit('F-2: reword', BROKEN);
  repo.gate('reopen', 'F-1', '--reason', 'Nothing is sent.');
  repo.commit('Reopen F-1');
  expect(repo.report('bisect', 'F-1')).toMatchObject({ commit, lastGood });
});

test('says when there is no commit to name', () => {
  const repo = proven({
    features: [feature('F-1'), feature('F-2'), feature('F-3', { passes: true, evidence: WORDS })],
  });
  expect(repo.gate('bisect', 'F-1')).toMatchObject({ code: 1, out: expect.stringContaining('works at HEAD') });
  expect(repo.gate('bisect', 'F-2')).toMatchObject({ code: 2, out: expect.stringContaining('never passed') });
  expect(repo.gate('bisect', 'F-3')).toMatchObject({
    code: 2,
    out: expect.stringContaining('no test that gave a result'),
  });
});
