// What init recognises in a project's files.
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { DEFAULT_POLICY } from '../../src/gate/policy/policy.ts';
import { handoffElsewhere, listElsewhere } from '../../src/install/elsewhere.ts';
import { generatedFiles } from '../../src/install/generated-files.ts';
import { planPrepare } from '../../src/install/hooks/prepare.ts';
import { findPackage } from '../../src/install/package.ts';
import { Plan } from '../../src/install/plan.ts';
import { commandsOf, detectToolchains } from '../../src/install/toolchains.ts';
import { feature, repoAt, tempFolder } from '../support/repo.ts';

function planWith(files) {
  const root = tempFolder();
  repoAt(root).write(files);
  return new Plan({ root, commonDir: join(root, '.git') });
}

async function toolchainsOf(files) {
  const plan = planWith(files);
  return detectToolchains(plan, Object.keys(files), await findPackage(plan));
}

const scripts = (scripts, more = {}) => ({ 'package.json': { scripts, ...more } });

describe('commands', () => {
  const check = scripts({ check: 'tsc', test: 'vitest', build: 'vite build' });
  test.each([
    ['npm', { ...check, 'package-lock.json': {} }, ['npm run check', 'npm run build'], /setup-node.*npm ci/],
    ['pnpm', { ...check, 'pnpm-lock.yaml': '' }, ['pnpm run check', 'pnpm run build'], /action-setup.*pnpm install/],
    ['yarn', scripts({ test: 'jest' }, { packageManager: 'yarn@4.5.0' }), ['yarn run test'], /corepack.*yarn install/],
    ['bun', { ...scripts({ lint: 'oxlint' }), 'bun.lock': '' }, ['bun run lint'], /setup-bun.*bun install/],
    ['unfit scripts', scripts({ lint: 'eslint --fix', test: 'jest --watch' }), [], /npm install/],
    ['unit tests', scripts({ test: 'jest --watch', 'test:unit': 'jest' }), ['npm run test:unit'], /npm install/],
    ['Make over Go', { Makefile: 'build := x\ntest: a\n', 'go.mod': '' }, ['make test'], /setup-go/],
    ['Cargo', { 'Cargo.toml': '' }, ['cargo test', 'cargo build'], /cargo/],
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
    [
      'Maven',
      { 'pom.xml': '<java.version>1.8</java.version>' },
      ['mvn --batch-mode test'],
      /"target\/surefire.*"java-version":"8"/,
    ],
    [
      'Maven modules a folder down',
      { 'api/pom.xml': '', 'api/mvnw': '', 'api/core/pom.xml': '' },
      ['cd api && sh mvnw --batch-mode test'],
      /"api\/\*\*\/target/,
    ],
    [
      'Gradle',
      { 'build.gradle.kts': 'kotlin { jvmToolchain(17) }' },
      ['gradle cleanTest test'],
      /"build\/test-results.*"17"/,
    ],
    ["an app's Android build", { ...scripts({ test: 'jest' }), 'android/build.gradle': '' }, ['npm run test'], /node/],
  ])('%s', async (_toolchain, files, commands, rest) => {
    const toolchains = await toolchainsOf(files);
    expect(Object.values(commandsOf(toolchains))).toEqual(commands);
    expect(JSON.stringify(toolchains)).toMatch(rest);
  });

  test.each([
    [{ 'e2e:ui': 'playwright test --ui', pw: 'playwright test' }, 'npm run pw'],
    [{ 'test:integration': 'vitest run integration' }, 'npm run test:integration'],
    [{ e2e: 'cypress open' }, undefined],
    [{ test: 'playwright test' }, undefined],
  ])('the end-to-end script of %j is %s', async (given, expected) => {
    expect((await toolchainsOf(scripts(given)))[0].endToEnd).toBe(expected);
  });
});

const OURS = 'harness-gate husky || exit 0';
const YARN = { packageManager: 'yarn@4.5.0' };
test.each([
  [{ prepare: `(${OURS}) && tsc` }, {}, { prepare: `(${OURS}) && tsc` }],
  [{ prepare: `(${OURS}) && husky` }, {}, { prepare: `(${OURS}) && husky && (${OURS})` }],
  [{ prepare: 'simple-git-hooks;' }, {}, { prepare: `simple-git-hooks && (${OURS})` }],
  [{}, { ...YARN, private: true }, { postinstall: OURS }],
  [{ postinstall: 'husky' }, YARN, { postinstall: `husky && (${OURS})` }],
  [{}, YARN, {}],
])('an install with the scripts %j and %j turns the hooks on last', async (given, more, expected) => {
  const plan = planWith(scripts(given, more));
  planPrepare(plan, await findPackage(plan));
  await plan.apply();
  expect(JSON.parse(plan.read('package.json')).scripts).toEqual(expected);
});

describe('a list that is kept elsewhere', () => {
  const list = [feature('F-1')];
  const tasks = [{ title: 'Log in', status: 'todo' }];
  const found = async (files) => (await listElsewhere(planWith(files), DEFAULT_POLICY, Object.keys(files)))?.path;

  test.each([
    [{ '.agent/feature_list.json': list }, '.agent/feature_list.json'],
    [{ 'features.json': tasks, 'src/tasks.json': tasks }, 'features.json'],
    [{ 'plan/tasks.json': list, 'plan/archive/prd.json': list }, 'plan/tasks.json'],
    [{ 'test/fixtures/feature_list.json': list, 'prd.example.json': list, 'templates/prd.json': list }, undefined],
    [{ 'docs/features.json': { features: [{ title: 'A page about a feature' }] } }, undefined],
    [{ 'map.features.json': { features: [{ type: 'Feature', geometry: {} }] } }, undefined],
    [{ '.vscode/tasks.json': { tasks: [{ label: 'build' }] }, 'specs/login/tasks.md': '- [ ] T1\n' }, undefined],
  ])('%j is %s', async (files, path) => expect(await found(files)).toBe(path));

  test.each([
    [{ 'a/prd.json': list, 'b/prd.json': list }, 'a/prd.json, b/prd.json may be'],
    [{ 'data/tasks.json': tasks }, 'data/tasks.json may be'],
    [{ 'plan/feature_list.json': '[{' }, 'plan/feature_list.json may be'],
    [{ 'docs/feature-list.yaml': '- id: 1\n' }, 'is YAML, which is not supported'],
  ])('%j is asked about', (files, message) => expect(found(files)).rejects.toThrow(message));
});

test.each([
  [['docs/progress.md', 'docs/HANDOFF.md'], 'docs/HANDOFF.md'],
  [['a/b/handoff.md', 'memory-bank/progress.md'], 'memory-bank/progress.md'],
  [['docs/components/progress.md', 'docs/progress-bar.md', 'templates/handoff.md', 'a/b/c/progress.md'], undefined],
])('the handoff among %j is %s', (files, expected) => expect(handoffElsewhere(files)).toBe(expected));

test('generated files are told from build output, dependencies and stray source', () => {
  const protobufs = [1, 2, 3, 4, 5, 6].map((n) => `api/v${n}_pb2.py`);
  const others = ['dist/', 'node_modules/', '.env', 'src/feature.js', 'src/generated', '.next/'];
  expect(generatedFiles([...others, '.svelte-kit/', 'src/routeTree.gen.ts', ...protobufs])).toEqual([
    '.svelte-kit',
    'src/routeTree.gen.ts',
    '**/*_pb2.py',
  ]);
});
