// The snapshot against a real compiler and test runner.
import { mkdirSync, realpathSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { ROOT } from '../support/repo.ts';
import { withCommands } from './support.ts';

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
