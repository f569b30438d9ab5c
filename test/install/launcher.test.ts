// How the launcher finds the gate, Node and the project's tools.
import { mkdirSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { CLI, project, repoAt, tempFolder } from '../support/repo.ts';
import { cheat, expectGuarded, gated, install, pathWith, succeeded, worktreeOf, writeScript } from './support.ts';

test.each([
  ['plain hooks', {}],
  ['husky', { 'package.json': {}, '.husky/pre-commit': 'some-pm lint\n' }],
])("with %s, an editor's git finds the Node and the package manager that init saw", (_kind, files) => {
  const repo = project(undefined, { ...files, 'harness-gate.json': { commands: { check: 'some-pm && node -v' } } });
  const home = repoAt(tempFolder());
  writeScript(home, 'my tools/some-pm', '#!/bin/sh\n');
  repo.env.PATH = `${home.root}/my tools:${repo.env.PATH}`;
  install(repo);
  repo.env.PATH = pathWith(repo, 'git', 'sh', 'dirname', 'basename');
  // An install from that editor forgets nothing.
  succeeded(repo.gate('husky'));
  expectGuarded(repo);
  repo.stage({ 'app.js': '' });
  succeeded(repo.run('git', ['commit', '-m', 'F-1: start']));
});

test('a gate that cannot be found refuses and says how to install it, but does not block an agent', () => {
  const repo = gated();
  repo.write({ '.git/harness-gate-paths': null });
  const { code, out } = cheat(repo, { env: { PATH: pathWith(repo, 'git', 'node') } });
  expect(out).toContain('npm install');
  expect(code).not.toBe(0);
  const withoutNode = { env: { PATH: pathWith(repo, 'git', 'sh') } };
  expect(cheat(repo, withoutNode).out).toContain('Node is not on PATH');
  const { stdout } = succeeded(repo.run('sh', ['.harness-gate/run', 'agent', 'claude'], withoutNode));
  expect(JSON.parse(stdout).systemMessage).toContain('Node is not on PATH');
});

test("it finds a gate that Yarn Plug'n'Play has unpacked, also from a linked worktree", () => {
  const repo = gated('husky');
  repo.write({ '.git/harness-gate-paths': null, '.git/info/exclude': '.yarn\n' });
  const unpacked = join(repo.root, '.yarn/unplugged/harness-gate-file-1a2b/node_modules/harness-gate');
  mkdirSync(unpacked, { recursive: true });
  symlinkSync(dirname(CLI), join(unpacked, 'dist'));
  expectGuarded(repo);
  expectGuarded(worktreeOf(repo));
});

test('it works from any folder and keeps it', () => {
  const repo = gated();
  repo.write({ 'docs/other.json': [{ id: 'X', description: 'Other', passes: false }] });
  for (const launcher of ['../.harness-gate/run', join(repo.root, '.harness-gate/run')]) {
    const { stdout } = repo.run('sh', [launcher, 'doctor', '--list', 'other.json'], { cwd: 'docs' });
    expect(stdout).toContain('docs/other.json loads');
  }
});
