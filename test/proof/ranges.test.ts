import { expect, test } from 'vitest';
import { pullRequest, runAction } from '../action/github.ts';
import { feature } from '../support/repo.ts';
import { chat, errorsIn, HONEST, nodeTests, SEARCH, SEARCHES, SEND, WORDS } from './support.ts';

const FILE = 'test/send.test.js';
const RECORD = { level: 'proven', tests: [`${FILE} > F-1 sends`] };

function onWork(options) {
  const repo = chat(options);
  repo.git('checkout', '-qb', 'work');
  return repo;
}

function forge(repo, files) {
  repo.edit('F-1', { passes: true, evidence: WORDS, proof: RECORD });
  repo.note();
  repo.commit('F-1: send', files);
}

const inBothModes = (repo) =>
  [[], ['-m', 'F-1 and F-2']].map((flags) => errorsIn(repo.report('check', 'main..work', ...flags)));

test('each pass of a range is seen on its own commit, and nothing is answered from memory', () => {
  const repo = onWork();
  repo.finish('F-1', HONEST);
  repo.finish('F-2', { 'src/chat.js': SEND + SEARCH, 'test/search.test.js': nodeTests({ 'F-2 searches': SEARCHES }) });
  repo.runs();
  expect(errorsIn(repo.report('check', 'main..work'))).toEqual([]);
  expect(repo.runs()).toHaveLength(4);
  expect(errorsIn(repo.report('check', 'main..work', '-m', 'F-1 and F-2'))).toEqual([]);
});

test("a later feature's tests do not prove an earlier pass", () => {
  const repo = onWork({ features: [feature('F-1', { verify: 'node --test' }), feature('F-2')] });
  repo.edit('F-1', { passes: true, evidence: WORDS, proof: { level: 'tested', tests: [] } });
  repo.note();
  repo.commit('F-1: nothing much', { 'src/empty.js': '' });
  repo.finish('F-2', { 'src/chat.js': SEARCH, 'test/search.test.js': nodeTests({ searches: SEARCHES }) });
  expect(inBothModes(repo)).toEqual([['fails-first F-1'], ['fails-first F-1']]);
});

test('a test that a later commit of the range empties is noticed', () => {
  const repo = onWork();
  repo.finish('F-1', HONEST);
  repo.commit('F-2: tidy', { [FILE]: nodeTests({ 'F-1 sends': '' }) });
  expect(inBothModes(repo)).toEqual([['proof-kept F-1'], ['proof-kept F-1']]);
});

test('what a merge brings in is not proven again', () => {
  const repo = chat();
  repo.git('branch', 'work');
  repo.finish('F-1', HONEST);
  repo.git('checkout', '-q', 'work');
  repo.commit('F-2: start', { 'src/search.js': SEARCH });
  repo.git('merge', '-q', '--no-commit', 'main');
  repo.runs();
  expect(repo.errors('Merge main')).toEqual([]);
  expect(repo.runs()).toEqual(['test']);
  repo.commit('Merge main');
  expect(repo.report('check', 'main..work').findings.map(({ rule }) => rule)).toEqual(['handoff-current']);
});

test('audit runs nothing, and reports a missing and a removed record', () => {
  const repo = chat();
  forge(repo, {});
  repo.edit('F-1', { proof: undefined });
  repo.edit('F-2', { passes: true, evidence: WORDS });
  repo.note();
  repo.commit('F-2: search');
  expect(errorsIn(repo.report('audit'))).toEqual(['proof-required F-2', 'proof-kept F-1']);
  expect(repo.runs()).toEqual([]);
});

test('check --verify also runs the verify commands of older passes', () => {
  const repo = chat({
    features: [feature('F-1', { verify: 'grep -q send src/chat.js' }), feature('F-2')],
    commands: { lint: 'true' },
  });
  repo.finish('F-1', { 'src/chat.js': SEND });
  repo.commit('F-2: rewrite', { 'src/chat.js': SEARCH });
  expect(errorsIn(repo.report('check', 'HEAD'))).toEqual([]);
  expect(errorsIn(repo.report('check', 'HEAD', '--verify'))).toEqual(['feature-verified F-1']);
});

test.each([
  ['commits', HONEST, []],
  ['commits', { ...HONEST, [FILE]: nodeTests({ 'F-1 sends': '' }) }, ['fails-first F-1']],
  ['squash', { ...HONEST, [FILE]: nodeTests({ 'F-1 sends': '' }) }, ['fails-first F-1']],
])('the Action sees a record for itself, in the mode %s', async (mode, files, errors) => {
  const repo = onWork();
  forge(repo, files);
  repo.git('checkout', '-q', 'main');
  repo.commit('F-2: meanwhile', { 'src/search.js': SEARCH });
  const event = pullRequest(repo, { title: 'F-1: send' });
  const { report } = await runAction(repo, event, { inputs: { mode } });
  expect(errorsIn(report)).toEqual(errors);
});

test('a merge queue only runs the tests forward', async () => {
  const repo = onWork();
  repo.finish('F-1', HONEST);
  repo.runs();
  const [base_sha, head_sha] = repo.git('rev-parse', 'main', 'work').split('\n');
  const event = {
    name: 'merge_group',
    ref: 'refs/heads/work',
    sha: head_sha,
    payload: { merge_group: { base_sha, head_sha } },
  };
  expect((await runAction(repo, event)).report.ok).toBe(true);
  expect(repo.runs()).toEqual(['test']);
});
