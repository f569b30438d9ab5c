import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { sandboxAllowsCommits } from '../../src/agents/codex-sandbox.ts';
import { workTreeAt } from '../../src/agents/work-trees.ts';
import { project, repoAt, tempFolder } from '../support/repo.ts';
import { answerTo, fire, gated } from './support.ts';

const NOTE = { 'session-handoff.md': '# Handoff\n\nThe parser reads numbers. Strings come next.\n' };
const start = (repo, fields) => answerTo(repo, 'claude', 'SessionStart', { source: 'startup', ...fields });
const stop = (repo, fields) => answerTo(repo, 'claude', 'Stop', { stop_hook_active: false, ...fields }).reason;

function started() {
  const repo = gated();
  start(repo);
  return repo;
}

test('uncommitted work and a stale handoff are both named', () => {
  const repo = started();
  repo.write({ 'src/app.js': 'work' });
  expect(stop(repo)).toMatch(/Write in session-handoff\.md.*\n- Commit your changes.*: src\/app\.js\n/);
});

test('committed work needs only the handoff, and a refreshed block is not one', () => {
  const repo = started();
  repo.write({ 'app.js': 'work' });
  repo.gate('handoff');
  repo.commit('F-2: work');
  const reason = stop(repo);
  expect(reason).toContain('Write in session-handoff.md');
  expect(reason).not.toContain('Commit your changes');
});

test('a shift that is committed and handed off ends, on that turn and later ones', () => {
  const repo = started();
  repo.commit('F-2: work', { 'app.js': 'work', ...NOTE });
  expect(stop(repo)).toBeUndefined();
  repo.commit('F-2: polish', { 'app.js': 'better work' });
  expect(stop(repo)).toBeUndefined();
});

test("what was uncommitted before the session is not the agent's, until it writes there", () => {
  const repo = gated();
  repo.write({ 'draft.js': 'theirs', 'notes/idea.txt': 'theirs', 'AGENTS.md': null, ...NOTE });
  start(repo);
  expect(stop(repo)).toBeUndefined();
  repo.write({ 'draft.js': 'theirs and mine' });
  expect(stop(repo)).toMatch(/Write in session-handoff\.md.*\n.*undo them: draft\.js\n/);
});

test("older commits that a checkout brings are not the agent's", () => {
  const repo = gated();
  repo.git('checkout', '-qb', 'theirs');
  repo.stage({ 'app.js': 'theirs' });
  repo.run('git', ['commit', '-qnm', 'F-2: theirs'], { env: { GIT_COMMITTER_DATE: '2020-01-01T00:00:00Z' } });
  repo.git('checkout', '-q', 'main');
  start(repo);
  repo.git('merge', '-q', '--ff-only', 'theirs');
  expect(repo.read('app.js')).toBe('theirs');
  expect(stop(repo)).toBeUndefined();
});

test('a compaction keeps the count, and another session has its own', () => {
  const repo = started();
  repo.write({ 'app.js': 'work' });
  expect(start(repo, { source: 'compact' }).hookSpecificOutput.additionalContext).toContain('Uncommitted: app.js');
  start(repo, { session_id: '../../two' });
  expect(stop(repo, { session_id: '../../two' })).toBeUndefined();
  expect(stop(repo)).toContain('app.js');
  expect(repo.git('status', '--porcelain')).toBe('?? app.js');
});

test('it never loops, even if the agent keeps writing and does not say that it was sent back', () => {
  const repo = started();
  const sentBack = [1, 2, 3, 4].map((turn) => {
    repo.write({ [`file-${turn}.js`]: 'work' });
    return stop(repo) !== undefined;
  });
  expect(sentBack).toEqual([true, false, true, false]);
});

test('it does not repeat itself about work that has not changed', () => {
  const repo = started();
  repo.write({ 'app.js': 'work' });
  expect(stop(repo)).toBeDefined();
  expect(stop(repo, { stop_hook_active: true })).toBeUndefined();
  expect(stop(repo)).toBeUndefined();
});

test.each([
  ['claude', 'SessionStart', 'Stop', { stop_hook_active: true }],
  ['cursor', 'sessionStart', 'stop', { status: 'completed', loop_count: 1 }],
  ['cursor', 'sessionStart', 'stop', { status: 'aborted', loop_count: 0 }],
])('%s, begun by %s, may %s with %j', (agent, startEvent, stopEvent, fields) => {
  const repo = gated([agent]);
  answerTo(repo, agent, startEvent);
  repo.write({ 'app.js': 'work' });
  expect(answerTo(repo, agent, stopEvent, fields)).toEqual({});
});

test('if it cannot keep its record, it does not send the agent back', () => {
  const repo = started();
  repo.write({ 'app.js': 'work', '.git/harness-gate': null });
  repo.write({ '.git/harness-gate': 'a file in place of the folder' });
  expect(JSON.parse(fire(repo, 'claude', 'Stop').stdout)).toEqual({ systemMessage: expect.any(String) });
  expect(start(repo).hookSpecificOutput.additionalContext).toContain('Next: F-2');
});

test('a list that the agent broke is named', () => {
  const repo = started();
  repo.write({ 'feature_list.json': '{"features": [' });
  expect(stop(repo)).toMatch(/feature_list\.json:1 .*\n {4}Fix: repair it/);
});

test('it follows the agent into a work tree that it makes, and never asks to commit that work tree', () => {
  const repo = started();
  const linked = repoAt(join(repo.root, '.claude/worktrees/pond'));
  repo.git('worktree', 'add', '-q', linked.root);
  expect(stop(repo)).toBeUndefined();
  linked.write({ 'app.js': 'work' });
  expect(stop(repo, { cwd: linked.root })).toContain('undo them: app.js\n');
});

test("in another work tree, only what changes after the agent's first write there is its own", () => {
  const repo = started();
  const [read, written] = ['read', 'written'].map((name) => repoAt(join(tempFolder(), name)));
  for (const other of [read, written]) {
    repo.git('worktree', 'add', '-q', other.root);
    other.write({ 'theirs.js': 'by another agent' });
  }
  const before = (tool_name, tool_input) => answerTo(repo, 'claude', 'PreToolUse', { tool_name, tool_input });
  before('Bash', { command: `git -C ${read.root} diff` });
  before('Write', { file_path: join(written.root, 'app.js'), content: 'work' });
  for (const other of [read, written]) other.write({ 'app.js': 'work' });
  const reason = stop(repo);
  expect(reason).toMatch(/In \S+written:\n.*\n.*undo them: app\.js\n/);
  expect(reason).not.toContain(read.root);
});

test.each([
  [{ type: 'workspace-write' }, false],
  [{ type: 'workspace-write', writable_roots: ['.'] }, false],
  [{ type: 'workspace-write', writable_roots: ['.git'] }, true],
  [{ type: 'danger-full-access' }, true],
])("in Codex's sandbox %j, a commit is asked for: %s", (policy, isAsked) => {
  const repo = gated(['codex']);
  const sandbox_policy = { ...policy, writable_roots: policy.writable_roots?.map((path) => join(repo.root, path)) };
  const turns = [{ type: 'read-only' }, sandbox_policy].map((sandbox_policy) => ({
    type: 'turn_context',
    payload: { sandbox_policy },
  }));
  const transcript_path = join(tempFolder(), 'rollout.jsonl');
  writeFileSync(transcript_path, turns.map((turn) => `${JSON.stringify(turn)}\n`).join(''));
  answerTo(repo, 'codex', 'SessionStart');
  repo.write({ 'app.js': 'work' });
  const { reason } = answerTo(repo, 'codex', 'Stop', { transcript_path });
  expect(reason).toContain('Write in session-handoff.md');
  expect([/commit (?:it|your)/i.test(reason), reason.includes('--add-dir')]).toEqual([isAsked, !isAsked]);
});

test('it works before the first commit', () => {
  const repo = gated();
  repo.git('checkout', '-q', '--orphan', 'fresh');
  start(repo);
  repo.commit('Start', { 'app.js': 'work' });
  expect(stop(repo)).toContain('Write in session-handoff.md');
});

test("in a linked work tree, Codex's sandbox must also open that work tree's own git folder", () => {
  const repo = project();
  const linked = join(tempFolder(), 'linked');
  repo.git('worktree', 'add', '-q', linked);
  const allows = (...folders) => {
    const sandbox_policy = { type: 'workspace-write', writable_roots: folders.map((path) => join(repo.root, path)) };
    repo.write({ 'rollout.jsonl': JSON.stringify({ type: 'turn_context', payload: { sandbox_policy } }) });
    return sandboxAllowsCommits({ transcript_path: join(repo.root, 'rollout.jsonl') }, workTreeAt(linked));
  };
  expect([allows('.git'), allows('.git', '.git/worktrees/linked')]).toEqual([false, true]);
  expect(sandboxAllowsCommits({ transcript_path: null }, workTreeAt(linked))).toBeUndefined();
});
