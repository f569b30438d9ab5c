// The snapshot against real compilers, test runners and interpreters.
import { spawnSync } from 'node:child_process';
import { mkdirSync, realpathSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { ROOT, tempFolder } from '../support/repo.ts';
import { statuses, withCommands } from './support.ts';

const GOOD = 'export const sum = (a: number, b: number): number => a + b;\n';
const MISTYPED = GOOD.replace('): number', '): string');
const WRONG = GOOD.replace('+', '-');

describe.each([
  { layout: 'one package', folder: 'src', specifier: './sum.ts' },
  { layout: 'npm workspaces', folder: 'packages/lib', specifier: 'lib' },
])('tsc and vitest in $layout', ({ folder, specifier }) => {
  const source = `${folder}/sum.ts`;
  function typescriptProject() {
    const repo = withCommands(undefined, {
      files: {
        '.gitignore': 'node_modules\n',
        'package.json': { type: 'module', workspaces: ['packages/*'], scripts: { check: 'tsc', build: 'vitest run' } },
        'packages/lib/package.json': { name: 'lib', type: 'module', exports: './sum.ts' },
        'tsconfig.json': {
          compilerOptions: { module: 'preserve', noEmit: true, allowImportingTsExtensions: true, types: [] },
          files: ['src/main.ts'],
        },
        [source]: GOOD,
        'src/main.ts': `export { sum } from '${specifier}';\n`,
        'main.test.js':
          "import { expect, test } from 'vitest';\nimport { sum } from './src/main.ts';\n" +
          "test('adds', () => expect(sum(1, 2)).toBe(3));\n",
      },
    });
    const link = (target, name) => symlinkSync(target, join(repo.root, 'node_modules', name));
    mkdirSync(join(repo.root, 'node_modules/.bin'), { recursive: true });
    for (const name of ['vitest', '.bin/vitest', '.bin/tsc'])
      link(realpathSync(join(ROOT, 'node_modules', name)), name);
    link('../packages/lib', 'lib');
    return repo;
  }

  test.each([
    ['a staged type error with an unstaged fix fails', { [source]: MISTYPED }, { [source]: GOOD }, 'TS2322'],
    ['a staged bug with an unstaged fix fails', { [source]: WRONG }, { [source]: GOOD }, 'expected -1 to be 3'],
    [
      'a forgotten git add fails',
      { [source]: "export * from './new.ts';\n" },
      { [`${folder}/new.ts`]: GOOD },
      'TS2307',
    ],
    [
      'a good change with an unstaged bug passes',
      { [source]: `${GOOD}\n` },
      { [source]: WRONG },
      'Green: check, build',
    ],
  ])('%s', (name, staged, unstaged, shown) => {
    const repo = typescriptProject();
    repo.stage(staged);
    repo.write(unstaged);
    const { code, out } = repo.gate('check');
    expect(out).toContain(shown);
    expect(code).toBe(name.endsWith('passes') ? 0 : 1);
  });
});

describe('an editable Python install', () => {
  const SITE = 'lib/python3.12/site-packages';
  function pythonProject(check = 'true') {
    const files = { '.gitignore': '.venv\n', 'pyproject.toml': '', 'src/app/__init__.py': 'OK = True\n' };
    const repo = withCommands({ check }, { files });
    repo.stage({ 'src/app/__init__.py': 'OK = False\n' });
    return repo;
  }

  test.each([
    ['a .pth file', '_app.pth', (root) => `${root}/src\n`],
    ['a .pth file for the root', '_app.pth', (root) => `${root}\n`],
    ['a finder', '__editable___app_finder.py', (root) => `MAPPING = {'app': '${root}/src/app'}\n`],
    ['an egg link', 'app.egg-link', (root) => `${root}/src\n../`],
  ])('through %s refuses only while it could import something unstaged', (_, name, pointer) => {
    const repo = pythonProject();
    repo.write({ '.venv/pyvenv.cfg': '', [`.venv/${SITE}/${name}`]: pointer(repo.root), 'notes.txt': '' });
    expect(statuses(repo.report('check'))).toEqual(['green']);
    repo.stage({ 'app.txt': 'new' });
    repo.write({ 'src/app/__init__.py': 'OK = True\n', 'src/app/new/data.json': '' });
    const report = repo.report('check');
    expect([report.ok, statuses(report)]).toEqual([false, ['not-run']]);
    expect(report.findings[0].fix).toContain('git add -- src/app/__init__.py src/app/new/data.json');
  });

  test('is found in VIRTUAL_ENV, and only if it points to this repository', () => {
    const repo = pythonProject();
    repo.env.VIRTUAL_ENV = tempFolder();
    const pointer = join('..', repo.env.VIRTUAL_ENV.split('/').at(-1), SITE, 'app.pth');
    repo.write({ [pointer]: `${repo.root}/src`, 'src/app/__init__.py': 'OK = True\n' });
    expect(repo.gate('check').out).toContain('editable Python install');
    repo.write({ [pointer]: `${repo.root}-other/src` });
    expect(repo.gate('check').code).toBe(0);
  });

  test('is assumed behind poetry run', () => {
    const repo = pythonProject('poetry run pytest');
    repo.write({ 'src/app/__init__.py': 'OK = True\n' });
    expect(statuses(repo.report('check'))).toEqual(['not-run']);
  });

  test.skipIf(spawnSync('python3', ['-m', 'venv', '-h']).status !== 0)('is found through the python on PATH', () => {
    const repo = pythonProject('python3 -B -c "import app; assert app.OK"');
    const venv = tempFolder();
    repo.run('python3', ['-m', 'venv', '--without-pip', venv]);
    repo.env.PATH = `${venv}/bin:${repo.env.PATH}`;
    const install = 'import site, sys; open(site.getsitepackages()[0] + "/app.pth", "w").write(sys.argv[1])';
    repo.run('python3', ['-c', install, `${repo.root}/src`]);
    expect(repo.gate('check').out).toContain('AssertionError');
    repo.write({ 'src/app/__init__.py': 'OK = True\n' });
    expect(repo.gate('check').out).toContain('editable Python install');
    repo.stage();
    expect(repo.gate('check').code).toBe(0);
  });
});
