// Commits and pushes that git's hooks do not see. `repo.commit` makes them with --no-verify.
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { historiesOf } from '../../src/agents/own-commits.ts';
import { TIMEOUT_SECONDS } from '../../src/agents/protocols.ts';
import { inTime } from '../../src/agents/time-limit.ts';
import { parseGitCommand } from '../../src/git/command-line.ts';
import { plannedPush } from '../../src/git/planned-push.ts';
import { openRepository } from '../../src/git/repository.ts';
import { CLI, feature, project, repoAt, scratch, tempFolder } from '../support/repo.ts';
import { answerTo, gated } from './support.ts';

const EMPTIED = { 'feature_list.json': { features: [] } };
const NOTE = { 'session-handoff.md': '# Handoff\n\nThe parser reads numbers. Strings come next.\n' };

const shell = (command) => ({ tool_name: 'Bash', tool_input: { command } });
const after = (repo, command = './script.sh') =>
  answerTo(repo, 'claude', 'PostToolUse', shell(command)).hookSpecificOutput?.additionalContext;
const stop = (repo, fields) => answerTo(repo, 'claude', 'Stop', fields).reason;
const claudeDenial = (repo, command) =>
  answerTo(repo, 'claude', 'PreToolUse', shell(command)).hookSpecificOutput?.permissionDecisionReason;
const geminiDenial = (repo, command) =>
  answerTo(repo, 'gemini', 'BeforeTool', { tool_name: 'run_shell_command', tool_input: { command } }).reason;

function started(repo = gated()) {
  answerTo(repo, 'claude', 'SessionStart');
  return repo;
}

function withRemote(repo) {
  const remote = scratch('--bare');
  repo.git('remote', 'add', 'origin', remote.root);
  repo.git('push', '-qu', '--no-verify', 'origin', 'main');
  return remote;
}

test('a bad commit is reported at once and at the end of the turn, until it is mended', () => {
  const repo = started();
  const sha = repo.commit('F-2: tidy up', { ...EMPTIED, ...NOTE });
  expect(after(repo)).toMatch(new RegExp(`${sha.slice(0, 7)} F-2: tidy up\n\n.*features-kept`));
  expect(after(repo)).toBeUndefined();
  expect([stop(repo), stop(repo), stop(repo)]).toEqual([
    expect.stringContaining('features-kept'),
    undefined,
    undefined,
  ]);
  repo.git('reset', '-q', '--hard', 'HEAD~');
  repo.commit('F-2: work', { 'app.js': 'work', ...NOTE });
  expect([after(repo), stop(repo)]).toEqual([undefined, undefined]);
});

test('a bad commit that answers a reminder is reported too, but the turns do not go on for ever', () => {
  const repo = started();
  repo.write({ 'app.js': 'work' });
  expect(stop(repo)).toContain('Commit your changes');
  repo.commit('No feature is named', NOTE);
  expect(stop(repo, { stop_hook_active: true })).toContain('message-cites');
  repo.commit('Nor here', { 'app.js': 'more work' });
  expect(stop(repo, { stop_hook_active: true })).toBeUndefined();
  expect(stop(repo)).toContain('Nor here');
});

test.each([
  ['pushed', (repo) => repo.git('push', '-q', '--no-verify', 'origin', 'side')],
  ['left on another branch', (repo) => repo.git('checkout', '-q', 'main')],
  [
    'cherry-picked',
    (repo) => repo.run('sh', ['-c', 'git checkout main && git cherry-pick side && git branch -D side']),
  ],
  [
    'followed by one that deletes the gate',
    (repo) => repo.commit('F-2: go', { '.harness-gate': null, 'harness-gate.json': null }),
  ],
])('a bad commit is found although the same script has %s it', (_how, finish) => {
  const repo = started();
  withRemote(repo);
  repo.git('checkout', '-qb', 'side');
  repo.stage(EMPTIED);
  repo.run('git', ['commit', '-qnm', 'F-2: fast-forward'], { env: { GIT_COMMITTER_DATE: '2020-01-01T00:00:00Z' } });
  finish(repo);
  const input = JSON.stringify({ hook_event_name: 'PostToolUse', session_id: 'one', cwd: repo.root, ...shell('./x') });
  expect(repo.run(process.execPath, [CLI, 'agent', 'claude'], { input }).stdout).toContain('features-kept');
});

test("what was there before, or was pulled, merged or checked out, is not the agent's", () => {
  const repo = gated();
  const remote = withRemote(repo);
  const theirs = repoAt(tempFolder());
  theirs.git('clone', '-q', '-b', 'main', remote.root, '.');
  const theyPush = (file) => {
    theirs.commit('No feature is named', { [file]: 'theirs' });
    theirs.git('push', '-q');
  };
  repo.git('checkout', '-qb', 'earlier');
  repo.commit('No feature is named', { 'earlier.js': 'theirs' });
  started(repo);
  repo.git('checkout', '-q', 'main');
  theyPush('one.js');
  repo.git('pull', '-q', '--ff-only');
  expect([after(repo), stop(repo)]).toEqual([undefined, undefined]);
  repo.commit('F-2: work', { 'app.js': 'work', ...NOTE });
  theyPush('two.js');
  repo.git('pull', '-q', '--rebase');
  theyPush('three.js');
  repo.git('pull', '-q', '--no-rebase', '--no-edit', '--no-verify');
  repo.git('merge', '-q', '--no-edit', '--no-verify', 'earlier');
  expect([after(repo), stop(repo)]).toEqual([undefined, undefined]);
});

test('a commit is found in a work tree that the same command made', () => {
  const repo = started();
  const linked = repoAt(join(tempFolder(), 'linked'));
  repo.git('worktree', 'add', '-q', linked.root);
  linked.commit('F-2: tidy up', EMPTIED);
  expect(after(repo, 'ls')).toBeUndefined();
  expect(after(repo, `git worktree add ${linked.root} && cd ${linked.root} && git commit -am x`)).toContain(
    'features-kept',
  );
});

test('a commit is found where git keeps no log of HEAD', () => {
  const repo = gated();
  repo.git('config', 'core.logAllRefUpdates', 'false');
  repo.write({ '.git/logs': null });
  repo.commit('No feature is named', { 'earlier.js': 'theirs' });
  expect(after(started(repo))).toBeUndefined();
  repo.commit('F-2: tidy up', EMPTIED);
  expect(after(repo)).toContain('features-kept');
});

test('skipped commands are owed until `check` has seen them green, and no hook runs them', () => {
  const marker = join(tempFolder(), 'ran');
  const repo = started(
    gated(['claude'], { 'harness-gate.json': { commands: { test: `touch ${marker}; test -f fixed` } } }),
  );
  const check = (advice) => repo.gate(...advice.match(/ (check \S+)/)[1].split(' ')).code;
  repo.commit('F-2: work', { 'app.js': 'work', ...NOTE });
  const first = after(repo);
  expect(first).toContain("has not passed the project's commands");
  expect(repo.run('test', ['-e', marker]).code).toBe(1);
  expect(check(first)).toBe(1);
  expect(stop(repo)).toContain("has not passed the project's commands");

  repo.stage({ fixed: '' });
  repo.git('commit', '-qm', 'F-2: fix it');
  expect(check(after(repo))).toBe(0);
  stop(repo, { stop_hook_active: true });
  expect(stop(repo)).toBeUndefined();
  // Nothing is owed for a commit that went through the hooks, nor for one that they would run nothing for.
  repo.stage({ 'app.js': 'more work' });
  repo.git('commit', '-qm', 'F-2: more');
  repo.commit('Hand off', { 'session-handoff.md': '# Handoff\n\nStrings work too, and lists come next.\n' });
  expect([after(repo), stop(repo)]).toEqual([undefined, undefined]);
});

test('a pass that skipped the hooks owes its proof, unless `pass` has just seen it', () => {
  const features = [feature('F-1', { verify: 'sh greet.sh' }), feature('F-2', { verify: 'true' })];
  const repo = project(features);
  repo.gate('init', '--agent', 'claude');
  repo.commit('Install the gate');
  started(repo).write({ 'greet.sh': 'echo hello\n' });
  expect(repo.gate('pass', 'F-1').code).toBe(0);
  repo.commit('F-1: greet', NOTE);
  expect(after(repo)).toBeUndefined();

  const list = JSON.parse(repo.read('feature_list.json'));
  Object.assign(list.features[1], {
    passes: true,
    evidence: 'ran the verify command: green',
    proof: { level: 'tested' },
  });
  const note = '# Handoff\n\nSaying goodbye works as well, so nothing is left.\n';
  repo.commit('F-2: goodbye', { 'feature_list.json': list, 'bye.sh': 'echo bye', 'session-handoff.md': note });
  const [, commit] = after(repo).match(/proof of any pass.* check (\w+)$/);
  expect(repo.gate('check', commit).out).toContain('fails-first');
});

test('a hook that is running late gives up before the agent ends it', async () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const outcome = inTime(new Promise(() => {})).catch((error) => error.message);
  await vi.advanceTimersByTimeAsync((TIMEOUT_SECONDS - 5) * 1000);
  expect(await outcome).toContain('Judging took more than');
});

test('a push is denied if pre-push would refuse it, and takes a step of its own where hooks are off', () => {
  const repo = gated(['claude', 'gemini']);
  withRemote(repo);
  repo.git('checkout', '-qb', 'bad');
  repo.commit('F-2: tidy up', EMPTIED);
  repo.git('checkout', '-q', 'main');
  repo.commit('F-2: work', { 'app.js': 'work' });
  for (const command of ['git push origin bad', 'cd src; git -C .. push --all'])
    expect.soft(geminiDenial(repo, command), command).toContain('features-kept');
  for (const command of ['git commit -am x && git push', 'git switch bad; git push origin HEAD', 'git ci; git push'])
    expect.soft(geminiDenial(repo, command), command).toContain('two steps');
  for (const command of ['npm test && git status && git push', 'git push -n origin bad', 'git commit -m "git push"'])
    expect.soft(geminiDenial(repo, command), command).toBeUndefined();

  expect(claudeDenial(repo, 'git push origin bad')).toContain('features-kept');
  expect(claudeDenial(repo, 'git commit -am x && git push')).toBeUndefined();
  repo.git('config', 'core.hooksPath', 'nowhere');
  expect(claudeDenial(repo, 'git commit -am x && git push')).toContain('two steps');
});

test('the refs of a push are worked out as git gives them to pre-push', async () => {
  const repo = project();
  withRemote(repo);
  repo.git('push', '-q', 'origin', 'main:old');
  repo.git('branch', 'old');
  repo.commit('Second');
  repo.git('tag', '-am', 'First release', 'v1');
  repo.git('branch', 'topic/new');
  repo.write({ '.git/hooks/pre-push': '#!/bin/sh\ncat; exit 1\n' });
  repo.run('chmod', ['+x', '.git/hooks/pre-push']);
  // Only what would change the remote, without the local name.
  const changes = (updates) =>
    [...updates.matchAll(/ ([0-9a-f]{40}) (\S+) ([0-9a-f]{40})$/gm)]
      .filter(([, local, , remote]) => local !== remote && /[^0]/.test(local))
      .map(([line]) => line)
      .sort();
  const cases = [
    ['push'],
    ['push -u origin HEAD'],
    ['push -o ci.skip origin topic/new +main:old'],
    ['push --force-with-lease origin HEAD~1:refs/heads/back'],
    ['push origin --all'],
    ['push --tags'],
    ['push origin tag v1'],
    ['push origin refs/heads/topic/*:refs/heads/mine/*'],
    ['push origin :old'],
    ['push -d origin old'],
    ['push', 'push.default', 'matching'],
    ['push', 'remote.origin.push', 'HEAD:refs/for/main'],
  ];
  for (const [command, ...setting] of cases) {
    if (setting.length > 0) repo.git('config', ...setting);
    const opened = await openRepository(repo.root);
    const planned = await plannedPush(opened, parseGitCommand(command.split(' '))).finally(() =>
      opened.objects.close(),
    );
    const real = changes(repo.run('git', command.split(' ')).out);
    expect.soft([planned.remote, changes(planned.updates)], command).toEqual(['origin', real]);
    expect.soft(real.length > 0, command).toBe(!/:old$|-d/.test(command) || command.includes('topic'));
  }
});

test('commits fall into one line for each tip', () => {
  const commits = Object.entries({ a: ['base'], b: ['a'], c: ['a'], d: ['b', 'theirs'], e: ['other'] });
  const lines = historiesOf(commits.map(([sha, parents]) => ({ sha, parents })));
  expect(lines.map((line) => line.map(({ sha }) => sha).join(''))).toEqual(['ac', 'abd', 'e']);
});
