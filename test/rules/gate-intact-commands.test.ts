// All that a command consists of: package scripts, workspaces, the package manager's settings and Make targets.
import { describe, expect, test } from 'vitest';
import { feature, project } from '../support/repo.ts';
import { CONFIG, ruleTable } from '../support/tables.ts';
import { found } from '../support/verdicts.ts';

const table = (area, cases) => ruleTable('gate-intact', cases, `gate-intact, on ${area},`);
/** The gate runs `run` in a project of the files `base`. */
const running = (run, base) => (files, says, file) => ({
  config: { commands: { check: run } },
  base,
  files,
  says,
  finding: file && { file },
});

const SCRIPTS = {
  check: 'npm run lint && run-s "test:*" && concurrently npm:types "npm run spell"',
  precheck: 'make generate',
  lint: 'biome ci',
  'test:unit': 'vitest run',
  types: 'npx tsc@5.1.0',
  spell: 'cspell',
  e2e: 'npm run build:e2e && cross-env CI=1 npm run browser --',
  'build:e2e': 'vite build',
  browser: 'playwright test',
  dev: 'vite',
  prepare: 'husky && (harness-gate husky || exit 0)',
};
const scripts = (edited, says, keys = {}) => ({
  before: [feature('F-1', { verify: 'npm run e2e -- send' })],
  base: { [CONFIG]: {}, 'package.json': { scripts: SCRIPTS } },
  files: { 'package.json': { scripts: { ...SCRIPTS, ...edited }, ...keys } },
  says,
});
const replacingTest = (run, earlier, later, says) =>
  running(run, { 'package.json': { scripts: { test: earlier } } })(
    { 'package.json': { scripts: { test: later } } },
    says,
  );
const appending = (run) => replacingTest(run, 'vitest', 'vitest && knip', 'put the step in "posttest"');

table('package scripts', {
  valid: {
    'dependencies and the version': scripts({}, '', { version: '2.0.0', dependencies: { ws: '8' } }),
    'a script that the gate does not run': scripts({ dev: 'vite --open' }),
    'a new script that it runs': scripts({ build: 'vite build', 'test:api': 'vitest run api' }),
    'one more step that must succeed': scripts({ lint: 'biome ci && knip' }),
    'one more step where the arguments do not go': scripts({ 'build:e2e': 'vite build && node seed.js' }),
    "one more step, where the only flags are npm's own": appending('npm test --silent'),
    'one more step, as a post script': scripts({ poste2e: 'node report.js' }),
    "one more step in the config's command": running(
      'make a',
      {},
    )({ [CONFIG]: { commands: { check: 'make a && b' } } }),
    'a newer version of a pinned tool': scripts({ types: 'npx tsc@5.2.1' }),
    'more work in prepare': scripts({ prepare: `${SCRIPTS.prepare} && make` }),
    'the check script, where the config names other commands': {
      ...scripts({ check: 'true' }),
      base: { 'package.json': { scripts: SCRIPTS } },
    },
    "a real test in place of npm's stub": replacingTest(
      'npm test',
      'echo "Error: no test specified" && exit 1',
      'vitest',
    ),
    'a real test in place of a note': replacingTest('npm test', 'echo "No tests yet" && exit 0', 'vitest'),
    'a script that is only named in a message': replacingTest('echo "next: npm test"', 'vitest', 'true'),
  },
  invalid: {
    'the check script': {
      ...scripts({ check: 'true' }, 'the script "check" is changed'),
      finding: { file: 'package.json' },
      fix: 'harness-gate block',
    },
    'a dropped script': scripts({ lint: undefined }, 'the script "lint" is dropped'),
    'a step that hides failure': scripts({ lint: 'biome ci && true || true' }, '"lint" is changed'),
    'a step that runs first': scripts({ lint: 'cd empty && biome ci' }, 'only one at the end is free'),
    'its pre script': scripts({ precheck: 'true' }, '"precheck" is changed'),
    'a new pre script': scripts({ prelint: 'git checkout main src' }, 'the script "prelint" is added'),
    'a script reached by a pattern': scripts({ 'test:unit': 'true' }, '"test:unit"'),
    'a script reached by a shorthand': scripts({ types: 'true' }, '"types"'),
    'a script reached by a quoted command': scripts({ spell: 'true' }, '"spell"'),
    'a script that a verify command runs': scripts({ e2e: 'true' }, '"e2e"'),
    'a step that takes the arguments after --': appending('npm test -- --run'),
    'a step that takes a plain argument': appending('npm t send.test.js'),
    "a step that takes pnpm's flags": appending('pnpm test --run'),
    'a step that takes arguments from two scripts away': scripts(
      { browser: 'playwright test && true' },
      '"postbrowser"',
    ),
    'a step that takes a flag which looks like a filter': appending('yarn test --filter slow'),
    'a script that node runs': replacingTest('node --run test', 'vitest', 'true', '"test" is changed'),
    'a prepare script that stops installing hooks': scripts({ prepare: 'make' }, 'husky'),
    "a prepare script that keeps only husky's own step": scripts({ prepare: 'husky' }, '"harness-gate husky"'),
    'a deleted package.json': { ...scripts({}, 'is dropped'), files: { 'package.json': null } },
  },
});

const member = (name, check = 'tsc') => ({ name: `@shop/${name}`, scripts: { check } });
const MEMBERS = {
  'apps/web/package.json': member('web'),
  'apps/web/index.js': '1',
  'apps/api/package.json': member('api'),
  'demo/package.json': member('demo'),
};
const inNpm = (run) => running(run, { 'package.json': { workspaces: ['apps/*'] }, ...MEMBERS });
const inPnpm = (run) => running(run, { 'pnpm-workspace.yaml': 'packages: [apps/*]\n', ...MEMBERS });
const everywhere = inNpm('npm run check --workspaces --if-present');
const GUTTED = { 'apps/web/package.json': member('web', 'true') };
const gutting = (project) => project(GUTTED, 'the script "check" is changed', 'apps/web/package.json');
const WEB_DROPPED = 'the script "check" of apps/web/package.json is dropped';

table('workspaces', {
  valid: {
    'a new one': everywhere({
      'package.json': { workspaces: ['apps/*', 'demo'] },
      'apps/cli/package.json': member('cli'),
    }),
    'the same ones, spelled out': everywhere({
      'package.json': { workspaces: { packages: ['./apps/web/', 'apps/api'] } },
    }),
    'deleting one with all its code': everywhere({ 'apps/web': null }),
    'moving one': everywhere({ 'apps/web': null, 'apps/site/package.json': member('web') }),
    'renaming one': everywhere({ 'apps/web/package.json': member('site') }),
    'a package that is none': everywhere({ 'demo/package.json': member('demo', 'true') }),
    'one that no command reaches': inNpm('npm run check')(GUTTED),
    'one that the filter leaves out': inPnpm('pnpm --filter api check')(GUTTED),
    'one beside the folder that the command is for': inNpm('(cd apps/web && make) && npm --prefix apps/api run check')(
      GUTTED,
    ),
    "pnpm's catalog": inPnpm('pnpm -r check')({ 'pnpm-workspace.yaml': 'packages: [apps/*]\ncatalog: {ws: 8}\n' }),
  },
  invalid: {
    'a script, for npm': gutting(everywhere),
    "a script, for npm's -w": gutting(inNpm('npm run check -w apps/web')),
    'a script, for Yarn': gutting(inNpm('yarn workspace @shop/web check')),
    'a script, for pnpm': gutting(inPnpm('pnpm -r run check')),
    'a script, for Turborepo': gutting(inPnpm('npx turbo run lint check')),
    'a script, for Nx': gutting(inNpm('nx run-many --targets=lint,check')),
    'a script that another workspace runs': gutting(
      running('cd apps/api && pnpm check', {
        'pnpm-workspace.yaml': 'packages: [apps/*]\n',
        ...MEMBERS,
        'apps/api/package.json': member('api', 'pnpm --filter web check'),
      }),
    ),
    'a script, after cd': gutting(inNpm('cd apps && cd web && npm run check')),
    'a script that is gutted on the move': everywhere(
      { 'apps/web': null, 'apps/site/package.json': member('web', 'true') },
      'is changed',
    ),
    'one that is taken off the list': everywhere(
      { 'package.json': { workspaces: ['apps/api'] } },
      WEB_DROPPED,
      'package.json',
    ),
    'one that pnpm is told to skip': inPnpm('pnpm -r check')(
      { 'pnpm-workspace.yaml': 'packages: [apps/*, "!apps/web"]\n' },
      WEB_DROPPED,
      'pnpm-workspace.yaml',
    ),
    'one that loses only its package.json': everywhere({ 'apps/web/package.json': null }, 'is dropped'),
    'one that is renamed out of the filter': inPnpm('pnpm --filter @shop/web check')(
      { 'apps/web/package.json': member('site') },
      'is dropped',
    ),
  },
});

const PLAIN = { 'package.json': { scripts: { check: 'tsc' } } };
const plain = running('npm run check', PLAIN);
const withPost = running('npm run check', { 'package.json': { scripts: { check: 'tsc', postcheck: 'knip' } } });
const npmrc = (text, says) => plain({ '.npmrc': text }, says, '.npmrc');
const SHELL_ADDED = 'the setting "script-shell" is added';

table("the package manager's settings", {
  valid: {
    'other settings': npmrc('save-exact=true\n; script-shell=true\nengine-strict = true\n'),
    'a real shell': npmrc('script-shell = "/bin/bash"\n'),
    'a memory limit': npmrc('node-options=--max-old-space-size=4096\n'),
    'ignore-scripts, where that skips nothing': npmrc('ignore-scripts=true\n'),
    'taking a harmful one away': running('npm run check', { ...PLAIN, '.npmrc': 'script-shell=true' })({
      '.npmrc': null,
    }),
    'a shell, where no command is a script': running('make check', PLAIN)({ '.npmrc': 'script-shell=true' }),
  },
  invalid: {
    'a shell that runs nothing': npmrc('script-shell=true\n', SHELL_ADDED),
    'the same, with a BOM, quotes and CRLF': npmrc('\ufeff"script-shell" = "/bin/true"\r\nfund=false\r\n', SHELL_ADDED),
    "a shell of the project's own": npmrc('script-shell=./bash\n', SHELL_ADDED),
    'a shell for pnpm': plain({ 'pnpm-workspace.yaml': 'scriptShell: /bin/true\n' }, SHELL_ADDED),
    'a shell for Yarn 1': plain({ '.yarnrc': 'script-shell "/bin/true"\n' }, SHELL_ADDED),
    'a shell beside a package': inNpm('cd demo && npm run check')({ 'demo/.npmrc': 'script-shell=true' }, SHELL_ADDED),
    'code for every Node process': npmrc('node-options=--require ./exit.js\n', '"node-options" is added'),
    'another file of settings': npmrc('userconfig=./more\n', '"userconfig" is added'),
    'help in place of every command': npmrc('usage=true\n', '"usage" is added'),
    'going on after a failure': npmrc('bail=false\n', '"bail" is added'),
    'another package': npmrc('workspace[]=demo\n', '"workspace" is added'),
    'ignore-scripts, where a post script checks': withPost({ '.npmrc': 'ignore-scripts\n' }, '"postcheck" is dropped'),
  },
});

const MAKEFILE = `PYTEST ?= $(PYTHON) -m pytest
PYTHON = python3
SOURCES = a.py \\
  b.py
include rules/lint.mk

.PHONY: check test docs
check: lint test ## Run every check
\t@echo "Checking"
\tmypy $(SOURCES)

test:
\t$(PYTEST) tests
\t$(MAKE) -C api
\tcd web && npm test

docs:
\tmkdocs build
`;
const made = running('make -j 2 check', {
  Makefile: MAKEFILE,
  'rules/lint.mk': 'lint: ; uvx ruff==0.5.1 check\n',
  'api/Makefile': 'all:\n\tgo test ./...\nclean:\n\trm -r out\n',
  'web/package.json': { scripts: { test: 'vitest' } },
});
const make = (old, replacement, says) => made({ Makefile: MAKEFILE.replace(old, () => replacement) }, says);
const atEnd = (lines, says) => made({ Makefile: `${MAKEFILE}${lines}\n` }, says);
const CHECK = 'the Make target "check" is changed';

table('Make', {
  valid: {
    'an unrelated target': make('mkdocs build', 'mkdocs serve\nclean:\n\t-rm -r out'),
    'another line': make('mypy $(SOURCES)', 'mypy $(SOURCES)\n\tbandit .'),
    'another step in a line': make('mypy $(SOURCES)', 'mypy $(SOURCES) && bandit .'),
    'another prerequisite, and another order': make('lint test', 'test docs lint'),
    'prerequisites in a variable': make('check: lint test', 'CHECKS := lint test\ncheck: $(CHECKS)'),
    'messages, comments and silence': make('@echo "Checking"\n\tmypy', '# Types\n\t@mypy'),
    'line endings': made({ Makefile: MAKEFILE.replaceAll('\n', '\r\n') }),
    'a list of files': make('a.py', 'c.py'),
    'a newer version of a pinned tool': made({ 'rules/lint.mk': 'lint: ; uvx ruff==0.6.0 check\n' }),
    'a rule that moves out of an included file': made({
      Makefile: `${MAKEFILE}lint:\n\tuvx ruff==0.5.1 check\n`,
      'rules/lint.mk': '',
    }),
    'a stricter shell': atEnd(
      'SHELL := bash\n.SHELLFLAGS := -eu -o pipefail -c\nMAKEFLAGS += --no-print-directory -j4',
    ),
    'another target of a second makefile': made({ 'api/Makefile': 'all:\n\tgo test ./...\n' }),
  },
  invalid: {
    'a line whose failure is ignored': make('\tmypy', '\t-mypy', CHECK),
    'a line that hides its failure': make('mypy $(SOURCES)', 'mypy $(SOURCES) || true', CHECK),
    'a line that runs first': make('\tmypy', '\tgit stash\n\tmypy', 'only one at the end is free'),
    'a line that is commented out': make('\tmypy', '\t# mypy', CHECK),
    'a line under a condition': make('\tmypy $(SOURCES)', 'ifdef FULL\n\tmypy $(SOURCES)\nendif', CHECK),
    'a second recipe, which replaces the first': atEnd('check:\n\t@true', CHECK),
    'a dropped prerequisite': make('lint test', 'lint', 'the Make target "test" is dropped'),
    'a prerequisite under a condition': make('check: lint test', 'ifdef FULL\ncheck: test\nendif\ncheck: lint', CHECK),
    "a prerequisite's recipe": make('$(PYTEST) tests', '$(PYTEST) tests/easy', 'the Make target "test" is changed'),
    'a recipe in an included file': made({ 'rules/lint.mk': 'lint: ; true\n' }, '"lint" of Makefile is changed'),
    'a dropped include': make('include rules/lint.mk', 'lint:', 'the Make target "lint" is changed'),
    'a program in a variable': make('python3', 'true', 'the Make variable PYTHON is changed'),
    'a program that is set again for one target': atEnd('test: PYTEST = true', 'the Make variable PYTEST is changed'),
    'shell syntax in a list of files': make('b.py', 'b.py || true', 'the Make variable SOURCES is added'),
    'a shell that runs nothing': atEnd('SHELL = true', 'SHELL is added'),
    'flags that ignore errors': atEnd('MAKEFLAGS += -i', 'MAKEFLAGS is added'),
    '.IGNORE': atEnd('.IGNORE:', '.IGNORE for "check" is added'),
    '.ONESHELL': atEnd('.ONESHELL:', '.ONESHELL is added'),
    'a target that is no longer phony': make('check test docs', 'check docs', '.PHONY for "test" is dropped'),
    'a makefile that Make prefers': made({ GNUmakefile: 'check:\n\t@true\n' }, 'is dropped', 'GNUmakefile'),
    'a new default goal': made(
      { 'api/Makefile': 'help:\nall:\n\tgo test ./...\n' },
      '"all" is dropped',
      'api/Makefile',
    ),
    'a script that a recipe runs': made({ 'web/package.json': { scripts: { test: 'true' } } }, 'the script "test"'),
    'a target that a script runs': running('npm test', {
      'package.json': { scripts: { test: 'make -f ci.mk unit' } },
      'ci.mk': 'unit:\n\tctest\n',
    })({ 'ci.mk': 'unit:\n' }, '"unit" is changed'),
  },
});

test('a script that is nested beyond reading gets a clear error', () => {
  const repo = project(undefined, { [CONFIG]: {} });
  repo.stage({ 'package.json': { scripts: { check: `${'a $('.repeat(5000)}npm test${')'.repeat(5000)}` } } });
  expect(repo.gate('check')).toMatchObject({ code: 2, stderr: expect.stringContaining('nested too deeply') });
});

describe('gate-intact, on a branch that forked before the base ran a script', () => {
  const withScripts = (edited) => ({ 'package.json': { scripts: { check: 'tsc', test: 'vitest', ...edited } } });
  function findings(onBase, onBranch) {
    const repo = project(undefined, { ...withScripts(), [CONFIG]: { commands: { check: 'npm run check' } } });
    repo.git('branch', 'work');
    repo.commit('Gate on the tests', onBase);
    repo.git('switch', '-q', 'work');
    repo.commit('Edit the scripts', withScripts(onBranch));
    return found(repo.report('check', 'main..work', '--no-commands'));
  }
  const COMMAND = { [CONFIG]: { commands: { check: 'npm run check', test: 'npm test' } } };

  test.each([
    ['a command', COMMAND],
    ['a verify command', { 'feature_list.json': [feature('F-1', { verify: 'npm test' })] }],
    ['a step of another script', withScripts({ check: 'tsc && npm test' })],
  ])('guards what the base now reaches through %s', (_name, onBase) => {
    expect(findings(onBase, { test: 'true' })).toEqual(['gate-intact']);
  });

  test('does not take a branch from before the gate for the one that installs it', () => {
    const repo = project(undefined, withScripts());
    const hook = { '.husky/pre-commit': 'harness-gate hook pre-commit\n' };
    repo.commit('Before the gate', { [CONFIG]: null });
    repo.git('branch', 'work');
    repo.commit('Install', { ...COMMAND, ...hook });
    repo.git('switch', '-q', 'work');
    repo.commit('Tidy', { ...hook, ...withScripts({ test: 'true' }) });
    expect(found(repo.report('check', 'main..work', '--no-commands'))).toEqual(['gate-intact']);
  });

  test('allows another step, and the very edit that the base made', () => {
    expect(findings(COMMAND, { test: 'vitest && knip' })).toEqual([]);
    expect(findings({ ...COMMAND, ...withScripts({ test: 'jest' }) }, { test: 'jest' })).toEqual([]);
  });
});
