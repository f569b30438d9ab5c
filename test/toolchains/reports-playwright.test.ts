import { expect, test } from 'vitest';
import { SEES_NO_PROBES, workspace } from '../proof/reports-support.ts';
import { chromiumOptions, TOOL_MODULES } from './tools.ts';

const file = (body) => `const { expect, test } = require('@playwright/test');\n${body}`;
const project = (files, config = {}) =>
  workspace({ 'playwright.config.js': `module.exports = ${JSON.stringify(config)};`, ...files }, TOOL_MODULES);
const PASSES = { 'a.spec.js': file(`test('F-1 a', () => {});`) };

test('tells tests from files and from tests that count for nothing, once for all projects', async () => {
  const { outcomes, unloaded, states } = await project(
    {
      'e2e/all.spec.js': file(`test.describe('outer', () => {
          test('fails in one project', ({}, info) => expect(info.project.name).toBe('one'));
          test.skip('skipped', () => {});
          test.fixme('fixme', () => {});
          test.fail('expected to fail', () => expect(1).toBe(2));
          test('skips itself', () => test.skip());
          test('retried', ({}, info) => expect(info.retry).toBe(1));
        });
        test('starts a runner', () => {
          expect(${SEES_NO_PROBES}).toBe(true);
          require('node:child_process').execSync('node --test nested.js');
        });`),
      'nested.js': `require('node:test')('nested', () => {});`,
      'e2e/set-up.spec.js': file(
        `test.beforeAll(() => { throw new Error(); }); test('one', () => {}); test('two', () => {});`,
      ),
    },
    {
      testDir: 'e2e',
      retries: 1,
      projects: [{ name: 'one' }, { name: 'two', grep: undefined, testMatch: 'all.spec.js' }],
    },
  ).collect('playwright test');
  expect(outcomes).toEqual({
    'e2e/all.spec.js > outer > fails in one project': 'failed',
    'e2e/all.spec.js > outer > skipped': 'skipped',
    'e2e/all.spec.js > outer > fixme': 'skipped',
    'e2e/all.spec.js > outer > expected to fail': 'skipped',
    'e2e/all.spec.js > outer > skips itself': 'skipped',
    'e2e/all.spec.js > outer > retried': 'passed',
    'e2e/all.spec.js > starts a runner': 'passed',
  });
  expect([unloaded, states]).toEqual([['e2e/set-up.spec.js'], ['playwright']]);
});

test('reports a test in a browser', async () => {
  const { outcomes } = await project(
    {
      'a.spec.js': file(
        `test('F-1', async ({ page }) => { await page.setContent('<b>hi</b>'); await expect(page.getByText('hi')).toBeVisible(); });`,
      ),
    },
    { use: { launchOptions: chromiumOptions() } },
  ).collect('npx playwright test');
  expect(outcomes).toEqual({ 'a.spec.js > F-1': 'passed' });
});

test("leaves the user's reporters as they are", async () => {
  const folder = project(PASSES, { reporter: [['junit', { outputFile: 'own.xml' }]] });
  const { states } = await folder.collectUnseen(
    'playwright test && playwright test --reporter=dot && playwright test --list',
  );
  expect(states).toEqual(['playwright', 'playwright']);
});

test('reports a filter that matches nothing, and a file that does not load', async () => {
  const folder = project({ ...PASSES, 'broken.spec.js': `require('./missing.js');` });
  expect((await folder.collect('playwright test a.spec -g F-9; playwright test')).reports).toMatchObject([
    { complete: true, tests: [] },
    { complete: true, tests: [], unloaded: ['broken.spec.js'] },
  ]);
});

test("narrows a before-run within the user's filter, and goes on after a failure", async () => {
  const fails = file(`test('one', () => expect(1).toBe(2));\ntest('two', () => expect(1).toBe(2));`);
  const folder = project({
    '(a).spec.js': fails,
    'other.spec.js': fails,
    'broken.spec.js': `require('./missing.js');`,
  });
  const only = [{ runner: 'playwright', file: '(a).spec.js', titles: ['one'] }];
  const { reports } = await folder.collect('playwright test other && playwright test -x; playwright test spec.js:3', {
    only,
  });
  expect(reports.map(({ tests }) => tests.map(({ file, titles }) => `${file} ${titles}`))).toEqual([
    [],
    ['(a).spec.js one', '(a).spec.js two'],
    ['(a).spec.js two'],
  ]);
});
