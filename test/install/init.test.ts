import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { feature, project, scratch } from '../support/repo.ts';
import { everyFile, expectGuarded, install, succeeded } from './support.ts';

const configOf = (repo) => JSON.parse(repo.read('harness-gate.json'));
const workflowOf = (repo) => parse(repo.read('.github/workflows/harness-gate.yml'));

test('an empty repository gets a list, a complete handoff and an init.sh that readies a clone', () => {
  const repo = scratch();
  expect(install(repo).out).toContain('--action');
  expect(JSON.parse(repo.read('feature_list.json'))).toEqual({ features: [] });
  const { commands, handoff } = configOf(repo);
  expect(commands).toEqual({});
  expect(handoff.sections).toHaveLength(5);
  repo.write({ 'session-handoff.md': `${repo.read('session-handoff.md')}\n- \`make\`\n` });
  repo.git('commit', '-qam', 'Add to the handoff');

  repo.write({ '.git/hooks': null });
  succeeded(repo.run('./init.sh'));
  expect(repo.report('doctor').ok).toBe(true);
  expect(repo.git('status', '--porcelain')).toBe('');
});

test('it adopts a list and a handoff, and changes only the bytes that IDs need', () => {
  const repo = scratch();
  const entry = (status) => `\t{\r\n\t\t"title": "Ist ${status}",\r\n\t\t"status": "${status}"\r\n\t}`;
  const list = `\ufeff[\r\n${['Verified', 'spec ready', 'pending'].map(entry).join(',\r\n')}\r\n]`;
  const agents = '# Rules\r\n\r\nBe brief.\r\n';
  repo.commit('Start', { 'docs/prd.json': list, 'progress.txt': 'Day one\n', 'CLAUDE.md': agents });
  install(repo);
  expect(repo.read('docs/prd.json').match(/F00\d/g)).toEqual(['F001', 'F002', 'F003']);
  expect(repo.read('docs/prd.json').replace(/"id": "F00\d",\r\n\t\t/g, '')).toBe(list);
  expect(configOf(repo)).toEqual({ statuses: { passing: ['Verified'], open: ['spec ready'] }, commands: {} });
  expect(repo.git('ls-files')).not.toMatch(/feature_list|session-handoff|init\.sh/);
  expect(repo.read('CLAUDE.md').startsWith(agents)).toBe(true);
  for (const file of ['CLAUDE.md', 'AGENTS.md']) expect(repo.read(file)).toMatch(/docs\/prd\.json.*progress\.txt/);
});

test('--no-ids leaves the list alone, and --list is recorded for the hooks', () => {
  const repo = scratch();
  repo.commit('Start', { 'plan/work.json': [{ description: 'Log in', passes: false }] });
  install(repo, '--no-ids', '--list', 'plan/work.json');
  expect(repo.read('plan/work.json')).not.toContain('"id"');
  expect(configOf(repo).featureLists).toEqual(['plan/work.json']);
});

test.each([
  ['plain hooks', {}],
  ['husky', { 'package.json': {} }],
])('with %s, a dry run and a second run change nothing, and a later --agent commits cleanly', (_kind, files) => {
  const repo = project(undefined, files);
  const before = everyFile(repo);
  expect(succeeded(repo.gate('init', '--dry-run', '--agent', 'claude')).out).toContain('.claude/settings.json');
  expect(everyFile(repo)).toEqual(before);

  const config = repo.read('harness-gate.json');
  install(repo);
  expect(repo.read('harness-gate.json')).toBe(config);
  const installed = everyFile(repo);
  expect(repo.gate('init').out).toContain('Nothing to change');
  expect(everyFile(repo)).toEqual(installed);

  repo.commit('Allow tests', { '.claude/settings.json': { permissions: { allow: ['Bash(npm test)'] } } });
  install(repo, '--agent', 'claude', '--agent', 'cursor');
  expect(Object.keys(JSON.parse(repo.read('.claude/settings.json')))).toEqual(['permissions', 'hooks']);
  expect(repo.read('.cursor/hooks.json')).toContain('agent cursor');
  expectGuarded(repo);
});

test('"prepare" keeps what it did, and the rest of package.json keeps its bytes', () => {
  const text = (prepare) => `{\r\n\t"files": ["a", "b"],\r\n\t"scripts": { "prepare": "${prepare}" }\r\n}`;
  const repo = project(undefined, { 'package.json': text('echo built') });
  install(repo);
  expect(repo.read('package.json')).toBe(text('echo built && (harness-gate husky || exit 0)'));
  expect(succeeded(repo.run('npm', ['run', '--silent', 'prepare'])).stdout).toBe('built\n');
});

test('it says which of its files git ignores', () => {
  const repo = project(undefined, { '.gitignore': '.claude\n' });
  expect(repo.gate('init', '--agent', 'claude').out).toContain('git add -f .claude/settings.json');
});

test.each([
  ['a broken list', { 'feature_list.json': '[{' }, [], 'feature_list.json:1'],
  ['two lists', { 'feature_list.json': [], 'feature-list.json': [] }, [], 'could each be'],
  ['a list that is not there', {}, ['--list', 'nope.json'], 'nope.json'],
  ['a config typo', { 'harness-gate.json': { comands: {} } }, [], 'comands'],
  ['a broken package.json', { 'package.json': '{' }, [], 'package.json'],
  ['a broken lefthook.yml', { 'lefthook.yml': 'a: [' }, [], 'lefthook.yml'],
  ['broken agent settings', { '.claude/settings.json': '{' }, ['--agent', 'claude'], 'settings.json'],
  ['an unknown agent', {}, ['--agent', 'nobody'], 'claude'],
  ['an Action with no ref', {}, ['--action', 'org/gate'], '<owner>/<repo>@<ref>'],
])('%s stops it before it writes anything', (_case, files, flags, cause) => {
  const repo = scratch();
  repo.write(files);
  const before = everyFile(repo);
  const { code, stderr } = repo.gate('init', ...flags);
  expect(stderr).toContain(cause);
  expect(code).toBe(2);
  expect(everyFile(repo)).toEqual(before);
});

describe('commands and the workflow', () => {
  const scripts = (scripts, more = {}) => ({ 'package.json': { scripts, ...more } });
  const check = scripts({ check: 'tsc', test: 'vitest', build: 'vite build' });
  test.each([
    ['npm', { ...check, 'package-lock.json': {} }, ['npm run check', 'npm run build'], /setup-node.*npm ci/],
    ['pnpm', { ...check, 'pnpm-lock.yaml': '' }, ['pnpm run check', 'pnpm run build'], /action-setup.*pnpm install/],
    ['yarn', scripts({ test: 'jest' }, { packageManager: 'yarn@4.5.0' }), ['yarn run test'], /corepack.*yarn install/],
    ['bun', { ...scripts({ lint: 'oxlint' }), 'bun.lock': '' }, ['bun run lint'], /setup-bun.*bun install/],
    ['unfit scripts', scripts({ lint: 'eslint --fix', test: 'jest --watch' }), [], /npm install/],
    ['Make over Go', { Makefile: 'build := x\ntest: a\n', 'go.mod': '' }, ['make test'], /setup-go/],
    ['Cargo', { 'Cargo.toml': '' }, ['cargo test', 'cargo build'], /checkout/],
    ['Go', { 'go.mod': '' }, ['go vet ./...', 'go test ./...'], /setup-go/],
    ['pip', { 'requirements.txt': '', 'tests/test_a.py': '' }, ['python3 -m pytest'], /requirements.txt pytest/],
    [
      'uv',
      { 'pyproject.toml': '[tool.ruff]', 'uv.lock': '' },
      ['uv run python -m ruff check .'],
      /install uv.*uv sync/,
    ],
    [
      'npm beside Cargo',
      { ...scripts({ test: 'jest' }), 'Cargo.toml': '' },
      ['npm run test', 'cargo test', 'cargo build'],
      /node/,
    ],
  ])('%s', (_toolchain, files, commands, setUp) => {
    const repo = scratch();
    repo.write(files);
    succeeded(repo.gate('init'));
    expect(Object.values(configOf(repo).commands)).toEqual(commands);
    expect(JSON.stringify(workflowOf(repo).jobs)).toMatch(setUp);
  });

  test('the workflow follows the default branch and --action, and is never rewritten', () => {
    const repo = project([feature('F-1')]);
    repo.git('branch', '-m', 'trunk');
    install(repo, '--action', 'acme/gate@v2');
    expect(repo.gate('init', '--action', 'acme/gate@v3').out).toContain('left alone');
    const { on, permissions, jobs } = workflowOf(repo);
    expect(on).toEqual({
      pull_request: { types: ['opened', 'synchronize', 'reopened', 'edited'] },
      merge_group: null,
      push: { branches: ['trunk'] },
    });
    expect(permissions).toEqual({ contents: 'read', 'pull-requests': 'read' });
    expect(jobs['harness-gate'].steps.at(-1)).toEqual({ id: 'harness-gate', uses: 'acme/gate@v2' });
  });
});
