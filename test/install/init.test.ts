import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { feature, project, scratch } from '../support/repo.ts';
import { everyFile, expectGuarded, gated, install, succeeded } from './support.ts';

const configOf = (repo) => JSON.parse(repo.read('harness-gate.json'));
const workflowOf = (repo) => parse(repo.read('.github/workflows/harness-gate.yml'));

test('an empty repository gets a list, a complete handoff and an init.sh that readies a clone', () => {
  const repo = scratch();
  expect(install(repo).out).toContain('--action');
  expect(JSON.parse(repo.read('feature_list.json'))).toEqual({ features: [] });
  const { commands, handoff, proof } = configOf(repo);
  expect(commands).toEqual({});
  expect(proof).toEqual({ require: 'tested' });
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
  ['a Markdown list', { 'feature_list.md': '- [ ] Log in\n' }, [], 'not supported'],
  ['an unknown level', {}, ['--proof', 'sure'], 'proven'],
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

test('the workflow follows the default branch, the toolchain and --action, and is never rewritten', () => {
  const repo = project([feature('F-1')], { 'package.json': {}, 'package-lock.json': {} });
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
  expect(jobs['harness-gate'].steps.slice(-2)).toEqual([
    { run: 'npm ci' },
    { id: 'harness-gate', uses: 'acme/gate@v2' },
  ]);
});

test('a virtual environment from Windows gets a workflow that runs there', () => {
  const repo = scratch();
  repo.write({ 'requirements.txt': '', 'test_a.py': '', 'venv/Scripts/python.exe': '' });
  succeeded(repo.gate('init'));
  expect(configOf(repo)).toMatchObject({
    commands: { test: '"venv/Scripts/python" -m pytest' },
    snapshot: { include: ['venv'] },
  });
  expect(workflowOf(repo).jobs['harness-gate']['runs-on']).toBe('windows-latest');
});

test('Gemini gets the protocol in GEMINI.md, and a later init refreshes only the marked block', () => {
  const repo = gated();
  const outdated = repo.read('AGENTS.md').replace(/## Working[\s\S]*(?=<!--)/, 'Old advice\n');
  repo.write({ 'AGENTS.md': `# Ours\n\n${outdated}Be brief.\n` });
  install(repo, '--agent', 'gemini');
  expect(repo.read('AGENTS.md')).toBe(`# Ours\n\n${repo.read('GEMINI.md')}Be brief.\n`);
});

test('every command and flag that the protocol teaches exists', () => {
  const repo = gated();
  const taught = repo.read('AGENTS.md');
  const commands = ['status', 'bisect', 'reopen', 'claim', 'pass', 'add', 'block', 'archive'];
  const helps = commands.map((name) => {
    expect(taught).toMatch(new RegExp(`[\` ]${name}[\` ]`));
    const { stdout } = repo.gate(name, '--help');
    expect(stdout).toContain(`Usage: harness-gate ${name}`);
    return stdout;
  });
  for (const flag of taught.match(/--[a-z][a-z-]+/g)) expect(helps.join('')).toContain(flag);
});

test('beside a list it says how to require proof, and --proof raises the level with no waiver', () => {
  const repo = gated();
  expect(configOf(repo).proof).toBeUndefined();
  expect(repo.gate('init').out).toContain('init --proof tested');
  install(repo, '--proof', 'proven');
  expect(configOf(repo).proof).toEqual({ require: 'proven' });
  expect(repo.gate('init', '--proof', 'claimed', '--dry-run').out).toContain('needs a waiver');
});

test('it suggests an end-to-end script, and lends generated files to snapshots, also later with no waiver', () => {
  const repo = scratch();
  repo.write({
    'package.json': { scripts: { 'test:e2e': 'playwright test' } },
    '.gitignore': 'next-env.d.ts\ngenerated\nsecret.js\n',
    'next-env.d.ts': '',
    'src/secret.js': '',
    'src/app.js': '',
  });
  expect(install(repo).out).toContain('"proof": { "commands": { "e2e": "npm run test:e2e" } }');
  repo.write({ 'src/generated/client.js': '' });
  install(repo);
  expect(configOf(repo).snapshot.include).toEqual(['next-env.d.ts', 'src/generated']);
});

test('it adopts a list and a handoff that are kept elsewhere, and says what it makes of their states', () => {
  const repo = scratch();
  const features = ['done', 'Cancelled', 'superseded', 'deferred', undefined].map((status, id) => ({
    id,
    title: `Part ${id}`,
    status,
  }));
  repo.commit('Start', { 'plan/features.json': features, 'docs/progress.md': 'Day one\n' });
  expect(install(repo).out).toContain('1 feature with no state');
  expect(configOf(repo)).toEqual({
    featureLists: ['plan/features.json'],
    statuses: { retired: ['Cancelled', 'superseded'], open: ['deferred'] },
    handoff: { files: ['docs/progress.md'] },
    commands: {},
  });
  expect(repo.git('ls-files')).not.toMatch(/feature_list|session-handoff/);
  expect(repo.gate('init').out).toContain('Nothing to change');
});

test('--new-list starts a list beside a file that it asked about', () => {
  const repo = scratch();
  repo.write({ 'data/tasks.json': [{ title: 'Buy milk', status: 'todo' }] });
  expect(repo.gate('init').stderr).toContain('--new-list');
  succeeded(repo.gate('init', '--new-list'));
  expect(JSON.parse(repo.read('feature_list.json'))).toEqual({ features: [] });
});

test('it keeps the dependencies out of the commit that it suggests', () => {
  const repo = scratch();
  repo.write({ '.gitignore': 'dist', 'node_modules/harness-gate/README.md': 'The gate.\n' });
  succeeded(repo.gate('init'));
  expect(repo.read('.gitignore')).toBe('dist\nnode_modules\n');
  expect(repo.gate('init').out).toContain('Nothing to change');
});

test('it adds several settings to an empty config', () => {
  const repo = project([feature('F-1')], { 'harness-gate.json': '{}\n' });
  succeeded(repo.gate('init', '--proof', 'tested', '--list', 'feature_list.json'));
  expect(configOf(repo)).toMatchObject({ featureLists: ['feature_list.json'], proof: { require: 'tested' } });
});
