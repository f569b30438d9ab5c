import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CLI, feature, passing, repoAt, tempFolder } from '../support/repo.ts';
import { list, waiver } from '../support/verdicts.ts';
import { finish, workTrees } from './support.ts';

const elsewhere = (repo) => repo.report('status').elsewhere.map(({ id, state, branch }) => `${id} ${state} ${branch}`);

test('status follows a branch as it moves on, goes back and is merged', () => {
  const { main, agents } = workTrees(1);
  const [one] = agents;
  finish(one, 'F-1');
  expect(elsewhere(main)).toEqual(['F-1 passing agent-1']);
  finish(one, 'F-2');
  expect(elsewhere(main)).toEqual(['F-1 passing agent-1', 'F-2 passing agent-1']);
  main.git('merge', '-q', 'agent-1~1');
  expect(elsewhere(main)).toEqual(['F-2 passing agent-1']);
  one.git('reset', '-q', '--hard', 'HEAD~1');
  one.commit('F-2: start again', { 'draft.js': '' });
  expect(elsewhere(main)).toEqual([]);
});

test('what a branch has only merged from here is not its work', () => {
  const { main, agents } = workTrees(1);
  const [one] = agents;
  one.commit('F-3: start', { 'draft.js': '' });
  main.commit('Block F-1', list(feature('F-1', { blocked_reason: 'Needs a key' }), feature('F-2'), feature('F-3')));
  one.git('merge', '-q', '--no-edit', 'main');
  finish(one, 'F-3');
  main.commit('Unblock F-1', list(feature('F-1'), feature('F-2'), feature('F-3')));
  expect(elsewhere(main)).toEqual(['F-3 passing agent-1']);
});

test('what one work tree has found out about a branch does not depend on its own list or status words', () => {
  const { main, agents } = workTrees(2);
  const [one, two] = agents;
  one.commit('F-1: build it', list(passing('F-1'), feature('F-2', { passes: undefined, status: 'shipped' })));
  two.write(list(passing('F-1'), feature('F-2')));
  expect(elsewhere(two)).toEqual([]);
  expect(elsewhere(main)).toEqual(['F-1 passing agent-1']);
  main.write({ 'harness-gate.json': { statuses: { passing: ['shipped'] } } });
  expect(elsewhere(main)).toEqual(['F-1 passing agent-1', 'F-2 passing agent-1']);
});

test('a branch is compared once for all work trees, and again if that was lost', () => {
  const { main, agents } = workTrees(3);
  finish(agents[0], 'F-1');
  finish(agents[1], 'F-2');
  const readers = (repo) =>
    repo.run(process.execPath, [CLI, 'status'], { env: { HARNESS_GATE_DEBUG: '1' } }).stderr.match(/git cat-file/g);
  expect([readers(main).length, readers(agents[2]).length]).toEqual([2, 1]);
  const folder = '.git/harness-gate/branches';
  for (const name of readdirSync(join(main.root, folder))) main.write({ [`${folder}/${name}`]: '' });
  expect(elsewhere(main).toSorted()).toEqual(['F-1 passing agent-1', 'F-2 passing agent-2']);
});

test.each(['blob:none', 'tree:0'])('in a partial clone (%s) status downloads nothing, and claim does', (filter) => {
  const { main, agents } = workTrees(1);
  finish(agents[0], 'F-1');
  main.git('config', 'uploadpack.allowFilter', 'true');
  const clone = repoAt(tempFolder());
  clone.git('clone', '-q', `--filter=${filter}`, `file://${main.root}`, '.');
  clone.git('branch', 'agent-1', 'origin/agent-1');
  clone.git('worktree', 'add', '-q', '--detach', join(tempFolder(), 'other'));
  const before = clone.git('count-objects', '-v');
  expect(clone.report('status')).toMatchObject({ next: { id: 'F-1' }, elsewhere: [] });
  expect(clone.git('count-objects', '-v')).toBe(before);
  expect(clone.report('claim').id).toBe('F-2');
  expect(elsewhere(clone)).toEqual(['F-1 passing agent-1']);
});

test('a work tree whose branch has no commit yet sees the other branches', () => {
  const { main, agents } = workTrees(1);
  finish(agents[0], 'F-1');
  main.git('checkout', '-q', '--orphan', 'fresh');
  expect(elsewhere(main)).toEqual(['F-1 passing agent-1']);
});

test('in a clone without old trees, status shows a waiver and a handoff, and downloads nothing', () => {
  const { main } = workTrees(0);
  main.commit('Waive it', { ...waiver('evidence'), 'progress.md': 'The parser is next.\n' });
  main.commit('F-1: start', { 'draft.js': '' });
  main.git('config', 'uploadpack.allowFilter', 'true');
  const clone = repoAt(tempFolder());
  clone.git('clone', '-q', '--filter=tree:0', `file://${main.root}`, '.');
  const before = clone.git('count-objects', '-v');
  expect(clone.report('status')).toMatchObject({
    waivers: [{ rule: 'evidence' }],
    handoff: { file: expect.any(String) },
  });
  expect(clone.git('count-objects', '-v')).toBe(before);
});
