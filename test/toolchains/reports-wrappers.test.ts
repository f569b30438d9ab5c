import { expect, test } from 'vitest';
import { workspace } from '../proof/reports-support.ts';
import { TOOL_MODULES } from './tools.ts';

const FILES = {
  'package.json': {
    name: 'app',
    packageManager: 'npm@10.0.0',
    scripts: { test: 'node --version && node --test', replaces: 'NODE_OPTIONS=--no-warnings node --test' },
  },
  'a.test.js': `require('node:test')('F-1', () => {});`,
  Makefile: 'test:\n\tnpm test\n',
};
const { packageManager: _, ...unpinned } = FILES['package.json'];
const PASSED = { 'a.test.js > F-1': 'passed' };

test.each(['make test', 'pnpm test', 'pnpm replaces'])('reports behind `%s`', async (run) => {
  const { outcomes } = await workspace({ ...FILES, 'package.json': unpinned }, TOOL_MODULES).collectUnseen(run);
  expect(outcomes).toEqual(PASSED);
});

test.each(['test', 'replaces'])('reports behind `yarn %s`', async (script) => {
  const yarn = `${TOOL_MODULES}/.bin/yarn`;
  const folder = workspace(
    {
      ...FILES,
      'package.json': unpinned,
      'yarn.lock': '',
      '.yarnrc.yml': 'enableTelemetry: false\nenableImmutableInstalls: false\n',
    },
    null,
  );
  expect(folder.plain(`${yarn} install`).status).toBe(0);
  expect((await folder.collectUnseen(`${yarn} ${script}`)).outcomes).toEqual(PASSED);
});

test.each(['', '--cache=local:rw'])('runs the tests that turbo has cached, with flags "%s"', async (flags) => {
  const folder = workspace(
    {
      'package.json': { name: 'root', packageManager: 'npm@10.0.0', workspaces: ['app'] },
      'package-lock.json': { lockfileVersion: 3, packages: {} },
      'turbo.json': { tasks: { test: {} } },
      '.gitignore': '.turbo\nnode_modules\n',
      'app/package.json': unpinned,
      'app/a.test.js': FILES['a.test.js'],
    },
    TOOL_MODULES,
  );
  const run = `TURBO_TELEMETRY_DISABLED=1 turbo run test --no-update-notifier ${flags}`;
  expect(folder.plain(`git init -q && ${run} && ${run}`).output).toContain('cache hit');
  const { outcomes, output } = await folder.collect(run);
  expect(outcomes, output).toEqual({ 'app/a.test.js > F-1': 'passed' });
});
