import { expect, test } from 'vitest';
import { SEES_NO_PROBES, workspace } from '../proof/reports-support.ts';
import { TOOL_MODULES } from './tools.ts';

const project = (files, jest = {}) => workspace({ 'package.json': { jest }, ...files }, TOOL_MODULES);
const PASSES = { 'a.test.js': `it('F-1 a', () => {});` };

test.each(['--runInBand', '--maxWorkers=2 --workerIdleMemoryLimit=1GB'])(
  'tells tests from files and from tests that count for nothing, with %s',
  async (flags) => {
    const { outcomes, unloaded, states } = await project({
      'all.test.js': `jest.retryTimes(1);
        let tries = 0;
        describe('outer', () => {
          describe('inner', () => { it.each([1])('case %i', () => {}); });
          it('fails', () => expect(1).toBe(2));
          it.skip('skipped', () => {});
          it.todo('todo');
          it.failing('expected to fail', () => expect(1).toBe(2));
          it('retried', () => expect(++tries).toBe(2));
        });
        it('starts a runner', () => {
          expect(${SEES_NO_PROBES}).toBe(true);
          require('node:child_process').execSync('node --test nested.js');
        });`,
      'nested.js': `require('node:test')('nested', () => {});`,
      'broken.test.js': `require('./missing.js');`,
      // Spelled in two parts, as vitest would obey it too.
      'environment.test.js': `/** ${'@'}jest-environment missing */ it('never runs', () => {});`,
      'empty.test.js': '',
      'set-up.test.js': `describe('suite', () => { beforeAll(() => { throw new Error(); }); it('never runs', () => {}); });`,
    }).collect(`jest ${flags}`);
    expect(outcomes).toEqual({
      'all.test.js > outer > inner > case 1': 'passed',
      'all.test.js > outer > fails': 'failed',
      'all.test.js > outer > skipped': 'skipped',
      'all.test.js > outer > todo': 'skipped',
      'all.test.js > outer > expected to fail': 'skipped',
      'all.test.js > outer > retried': 'passed',
      'all.test.js > starts a runner': 'passed',
    });
    expect(unloaded).toEqual(['broken', 'empty', 'environment', 'set-up'].map((name) => `${name}.test.js`));
    expect(states).toEqual(['jest']);
  },
);

test("leaves the user's reporters and environment as they are", async () => {
  const { states, output } = await project(
    {
      ...PASSES,
      'reporter.js': `module.exports = class { onRunComplete() { console.log('own reporter'); } };`,
      'own.js': `module.exports = class extends require('jest-environment-node').default {
        handleTestEvent({ name }) { if (name === 'run_start') process.stdout.write('own environment'); }
      };`,
    },
    { reporters: ['./reporter.js'], testEnvironment: './own.js' },
  ).collectUnseen('jest --coverage && jest --reporters=default', (output) => output.replace(/, estimated.*/, ''));
  expect(output).toContain('own environmentown reporter');
  expect(states).toEqual(['jest', 'jest']);
});

test('reports under ts-jest, and when a script replaces NODE_OPTIONS', async () => {
  const { outcomes } = await project(
    {
      'a.test.ts': `import { it } from '@jest/globals';\nconst title: string = 'F-1';\nit(title, () => {});`,
      'tsconfig.json': {},
    },
    { preset: 'ts-jest' },
  ).collect('NODE_OPTIONS=--experimental-vm-modules npx jest');
  expect(outcomes).toEqual({ 'a.test.ts > F-1': 'passed' });
});

test('reports a run with no tests, and nothing for a command that runs none', async () => {
  const { reports } = await project(PASSES).collect('jest --listTests; jest -t F-9; jest nowhere');
  expect(reports).toMatchObject([
    { complete: true, tests: [{ outcome: 'skipped' }] },
    { complete: true, tests: [] },
  ]);
});

test('is incomplete if a test ends the process', async () => {
  const { states } = await project({ 'a.test.js': `it('exits', () => process.exit(0));` }).collect('jest');
  expect(states).toEqual(['jest, incomplete']);
});

test('narrows a before-run, goes on after a failure, and ignores coverage', async () => {
  const fails = `it('fails', () => expect(1).toBe(2));`;
  const { outcomes, states } = await project(
    { 'a.test.js': fails, 'b.test.js': fails, 'other.test.js': fails, 'app.js': 'exports.a = () => 1;' },
    { bail: 1, collectCoverageFrom: ['app.js'], collectCoverage: true, coverageThreshold: { global: { lines: 100 } } },
  ).collect('jest other --coverage && jest -i', {
    only: ['a', 'b'].map((name) => ({ runner: 'jest', file: `${name}.test.js`, titles: ['fails'] })),
  });
  expect(outcomes).toEqual({ 'a.test.js > fails': 'failed', 'b.test.js > fails': 'failed' });
  expect(states).toEqual(['jest', 'jest']);
});
