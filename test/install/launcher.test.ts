// The ways in which hooks go silently off.
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { project, repoAt, tempFolder } from '../support/repo.ts';
import { cheat, expectGuarded, install, pathWith, succeeded } from './support.ts';

const KINDS = [
  ['plain hooks', {}, '.git/hooks'],
  ['husky', { 'package.json': {} }, '.husky'],
];

test.each(KINDS)('%s fire in a new worktree, after git clean, and above an exit 0', (_kind, files, folder) => {
  const repo = project(undefined, files);
  install(repo);
  const worktree = repoAt(join(tempFolder(), 'a worktree'));
  repo.git('worktree', 'add', '-q', '--detach', worktree.root);
  expectGuarded(worktree);
  repo.git('clean', '-qfdx');
  appendFileSync(join(repo.root, folder, 'pre-commit'), 'exit 0\n');
  expectGuarded(repo);
});

test.each(KINDS)("%s fire from an editor's git, which has neither npx nor node", (_kind, files) => {
  const repo = project(undefined, { ...files, 'harness-gate.json': { commands: { check: 'node --version' } } });
  install(repo);
  const options = { env: { PATH: pathWith(repo, 'git', 'sh', 'dirname', 'basename') } };
  expectGuarded(repo, options);
  repo.stage({ 'app.js': '' });
  succeeded(repo.run('git', ['commit', '-m', 'F-1: start'], options));
});

test('hooks fire in a submodule, whose .git is a file', () => {
  const outer = project();
  outer.git('-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', project().root, 'inner');
  const inner = repoAt(join(outer.root, 'inner'));
  install(inner);
  expectGuarded(inner);
});

test('hooks survive a checkout with core.autocrlf', () => {
  const repo = project(undefined, { 'package.json': {} });
  install(repo);
  repo.git('config', 'core.autocrlf', 'true');
  const worktree = repoAt(join(tempFolder(), 'linked'));
  repo.git('worktree', 'add', '-q', worktree.root);
  expect(worktree.read('.husky/pre-commit')).toContain('\r\n');
  expectGuarded(worktree);
});

test('a gate that cannot be found refuses and says how to install it, but does not block an agent', () => {
  const repo = project();
  install(repo);
  repo.write({ '.git/harness-gate-paths': null });
  const { code, out } = cheat(repo, { env: { PATH: pathWith(repo, 'git', 'node') } });
  expect(out).toContain('npm install');
  expect(code).not.toBe(0);
  const withoutNode = { env: { PATH: pathWith(repo, 'git', 'sh') } };
  expect(cheat(repo, withoutNode).out).toContain('Node is not on PATH');
  expect(repo.run('sh', ['.harness-gate/run', 'agent', 'claude'], withoutNode).code).toBe(1);
});

test('untracked hooks let a branch from before the gate be, but not a deleted launcher', () => {
  const repo = project();
  repo.git('branch', 'old');
  install(repo);
  repo.write({ '.harness-gate/run': null });
  expect(cheat(repo).code).not.toBe(0);
  repo.git('switch', '-q', 'old');
  succeeded(cheat(repo));
});

test('the launcher works from any folder and keeps it', () => {
  const repo = project(undefined, { 'docs/other.json': [{ id: 'X', description: 'Other', passes: false }] });
  install(repo);
  for (const launcher of ['../.harness-gate/run', join(repo.root, '.harness-gate/run')]) {
    const { stdout } = repo.run('sh', [launcher, 'doctor', '--list', 'other.json'], { cwd: 'docs' });
    expect(stdout).toContain('docs/other.json loads');
  }
});

test("removing the gate's line from a tracked hook is a finding", () => {
  const repo = project(undefined, { 'package.json': {} });
  install(repo);
  repo.stage({ '.husky/commit-msg': 'true\n' });
  expect(repo.run('git', ['commit', '-m', 'Tidy']).out).toContain('gate-intact');
});
