import { chmodSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { withGate } from '../../src/gate/history/context.ts';
import { checkProject } from '../../src/install/doctor/project.ts';
import { checkWorkflow } from '../../src/install/doctor/workflow.ts';
import { Plan } from '../../src/install/plan.ts';
import { copyOf, project, ROOT } from '../support/repo.ts';
import { everyFile, expectGuarded, succeeded, writeScript } from './support.ts';

const WORKFLOW = '.github/workflows/harness-gate.yml';

const healthy = () =>
  copyOf('healthy', () => {
    const repo = project(undefined, {
      'package.json': { scripts: { check: 'node --version' } },
      'harness-gate.json': {},
      '.husky/pre-commit': 'echo ran >>.git/theirs\n',
    });
    succeeded(repo.gate('init', '--action', 'acme/gate@v1', '--agent', 'gemini', '--agent', 'claude'));
    repo.commit('Install harness-gate');
    return repo;
  });

const useHuskyAlone = (repo) => repo.run(process.execPath, [join(ROOT, 'node_modules/husky/bin.js')]);
const edit = (path, from, to) => (repo) => repo.write({ [path]: repo.read(path).replace(from, to) });
const write = (files) => (repo) => repo.write(files);
const commands = (check) => write({ 'harness-gate.json': { commands: { check } } });

test("all is well after init, and the probe runs nobody else's hook and changes nothing", () => {
  const repo = healthy();
  const before = everyFile(repo);
  const { ok, checks } = repo.report('doctor');
  expect(checks.filter(({ level }) => level !== 'ok')).toEqual([]);
  expect(checks.map(({ name }) => name)).toEqual(
    expect.arrayContaining(['pre-push', 'commands', 'workflow', 'gemini']),
  );
  expect(ok).toBe(true);
  expect(everyFile(repo)).toEqual(before);
});

test.each([
  ['a fresh clone', write({ '.git/hooks': null })],
  [
    'a tool that rewrote core.hooksPath',
    (repo) => {
      writeScript(repo, '.tool/hooks/pre-commit', '#!/bin/sh\n');
      repo.git('config', 'core.hooksPath', '.tool/hooks');
    },
  ],
  ['a hook that is not executable', (repo) => chmodSync(join(repo.root, '.git/hooks/pre-commit'), 0o644)],
  ['a hook that was overwritten', write({ '.git/hooks/pre-commit': 'true\n' })],
  ['a missing dispatcher', write({ '.git/hooks/harness-gate/dispatch': null })],
  ['a missing launcher', write({ '.harness-gate/run': null })],
])('it finds %s, and the init that it names repairs it', (_fault, spoil) => {
  const repo = healthy();
  spoil(repo);
  const { code, stdout } = repo.gate('doctor');
  expect(stdout).toMatch(/✖ (?:pre-commit|launcher): .*\n {2}Fix: run .* init/);
  expect(code).toBe(1);
  succeeded(repo.gate('init'));
  succeeded(repo.gate('doctor'));
  expectGuarded(repo);
});

test.each([
  ['pre-commit', 'error', 'without calling', (repo) => Object.assign(repo.env, { HUSKY: '0' })],
  ['commit-msg', 'error', 'without calling', edit('.git/hooks/commit-msg', '\n', '\nexit 0\n')],
  [
    'pre-push',
    'error',
    'would not stop',
    write({ '.git/hooks/pre-push': '#!/bin/sh\nsh .harness-gate/run hook pre-push || true' }),
  ],
  ['worktrees', 'warning', 'new worktree', useHuskyAlone],
  ['claude', 'warning', 'newer hooks', edit('.claude/settings.json', /\|PowerShell/, '')],
  ['merges', 'warning', 'not set up', write({ '.git/info/attributes': null })],
  ['claude', 'error', 'switches hooks off', edit('.claude/settings.json', '{', '{"disableAllHooks": true,')],
])('%s, %s: %s', (name, level, message, spoil) => {
  const repo = healthy();
  spoil(repo);
  const { ok, checks } = repo.report('doctor');
  expect(checks).toContainEqual({ name, level, message: expect.stringContaining(message), fix: expect.any(String) });
  expect(ok).toBe(level !== 'error');
});

test('a wrapper that reaches the gate is no error, and init leaves it alone', () => {
  const repo = healthy();
  renameSync(join(repo.root, '.git/hooks/pre-commit'), join(repo.root, '.git/hooks/pre-commit-user'));
  const wrapper = '#!/bin/sh\n"$0-user" "$@"\n';
  writeScript(repo, '.git/hooks/pre-commit', wrapper);
  succeeded(repo.gate('doctor'));
  succeeded(repo.gate('init'));
  expect(repo.read('.git/hooks/pre-commit')).toBe(wrapper);
  expectGuarded(repo);
});

// These need no hook to be started, so they run in this process.
test.each([
  ['config', 'error', 'comands', write({ 'harness-gate.json': { comands: {} } })],
  ['list', 'error', 'feature_list.json:1', write({ 'feature_list.json': '{' })],
  ['commands', 'error', 'cannot find no-such-tool', commands('CI=1 no-such-tool --all')],
  ['commands', 'error', 'no script "lint"', commands('npm run lint')],
  ['commands', 'error', 'There are none', write({ 'package.json': {} })],
  ['workflow', 'error', 'No workflow', write({ [WORKFLOW]: null })],
  ['workflow', 'error', 'does not run on pull requests', edit(WORKFLOW, 'pull_request:', 'pull_request_target:')],
  ['workflow', 'error', 'by their paths', edit(WORKFLOW, 'types:', 'paths: [src]\n    types:')],
  ['workflow', 'error', 'synchronize', edit(WORKFLOW, '- synchronize', '')],
  ['workflow', 'error', 'continue-on-error', edit(WORKFLOW, 'steps:', 'continue-on-error: true\n    steps:')],
  ['workflow', 'error', 'can skip', edit(WORKFLOW, 'steps:', 'if: false\n    steps:')],
  ['workflow', 'warning', 'merge queue', edit(WORKFLOW, 'merge_group:', '')],
  ['workflow', 'warning', 'pushes to main', edit(WORKFLOW, '- main', '- master')],
])('%s, %s: %s', async (name, level, message, spoil) => {
  const repo = healthy();
  spoil(repo);
  const checks = await withGate({ cwd: repo.root }, async (gate) => {
    const plan = new Plan(gate.repo);
    return name === 'workflow' ? checkWorkflow(gate, plan) : (await checkProject(gate, plan)).checks;
  });
  expect(checks).toContainEqual({ name, level, message: expect.stringContaining(message), fix: expect.any(String) });
  expect(checks.some((check) => check.level === 'error')).toBe(level === 'error');
});
