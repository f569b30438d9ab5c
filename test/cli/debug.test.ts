import { expect, test } from 'vitest';
import { CLI, project } from '../support/repo.ts';

const debugging = (repo, ...args) => repo.run(process.execPath, [CLI, ...args], { env: { HARNESS_GATE_DEBUG: '1' } });

test('HARNESS_GATE_DEBUG shows each git call and each command, and keeps them out of the report', () => {
  const repo = project(undefined, { 'harness-gate.json': { commands: { check: 'echo checked' } } });
  repo.stage({ 'app.js': '' });
  const { stdout, stderr } = debugging(repo, 'check', '--format', 'json');
  expect(stderr).toMatch(/\] git .*write-tree/);
  expect(stderr).toContain('] run "echo checked"');
  expect(JSON.parse(stdout).ok).toBe(true);
});

test('an error has a stack trace only when debugging', () => {
  const repo = project();
  expect(debugging(repo, 'check', 'nowhere').stderr).toMatch(/\n +at .*src.git.commits\.ts:\d+/);
  expect(repo.gate('check', 'nowhere').stderr).not.toMatch(/\n +at /);
});
