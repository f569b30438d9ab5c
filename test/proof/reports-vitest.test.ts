import { describe, expect, test } from 'vitest';
import { SEES_NO_PROBES, workspace } from './reports-support.ts';

const file = (body) => `import { beforeAll, describe, expect, it } from 'vitest';\n${body}`;
const config = (settings) => `export default { cacheDir: '.cache', test: ${JSON.stringify(settings)} };`;
const PASSES = file(`it('F-1 a', () => {});`);

const project = (files) => workspace({ 'vitest.config.mjs': config({}), ...files });

describe('vitest', () => {
  test('tells tests from files and from tests that count for nothing', async () => {
    const { outcomes, unloaded, states } = await project({
      'test/all.test.js': file(`import { execSync } from 'node:child_process';
          let tries = 0;
          describe('outer', () => {
            describe('inner', () => it.each([1])('case %i', () => {}));
            it('fails', () => expect(1).toBe(2));
            it.skip('skipped', () => {});
            it.todo('todo');
            it.fails('expected to fail', () => expect(1).toBe(2));
            it('skips itself', (context) => context.skip());
            it('retried', { retry: 1 }, () => expect(++tries).toBe(2));
          });
          it('starts a runner', () => { expect(${SEES_NO_PROBES}).toBe(true); execSync('node --test nested.cjs'); }, 60_000);`),
      'nested.cjs': `require('node:test')('nested', () => {});`,
      'test/broken.test.js': `import './missing.js';`,
      'test/set-up.test.js': file(
        `describe('suite', () => { beforeAll(() => { throw new Error(); }); it('never runs', () => {}); });`,
      ),
    }).collect('vitest run');
    expect(outcomes).toEqual({
      'test/all.test.js > outer > inner > case 1': 'passed',
      'test/all.test.js > outer > fails': 'failed',
      'test/all.test.js > outer > skipped': 'skipped',
      'test/all.test.js > outer > todo': 'skipped',
      'test/all.test.js > outer > expected to fail': 'skipped',
      'test/all.test.js > outer > skips itself': 'skipped',
      'test/all.test.js > outer > retried': 'passed',
      'test/all.test.js > starts a runner': 'passed',
    });
    expect(unloaded).toEqual(['test/broken.test.js', 'test/set-up.test.js']);
    expect(states).toEqual(['vitest']);
  });

  test("leaves the user's reporters as they are", async () => {
    const folder = project({ 'a.test.js': PASSES, 'vitest.config.mjs': config({ reporters: ['tap'] }) });
    const { states, output } = await folder.collectUnseen('vitest run && vitest run --reporter=tap-flat');
    expect(output).toContain('TAP version');
    expect(states).toEqual(['vitest', 'vitest']);
  });

  test("does not start Node's module loader before a preload such as Plug'n'Play's has run", async () => {
    const folder = project({
      'later.cjs': `if (require('node:worker_threads').isMainThread) console.log(process.moduleLoadList.filter((name) => name.includes('esm/translators')));`,
    });
    await folder.collectUnseen('NODE_OPTIONS="--require ./later.cjs" vitest --version');
  });

  test('reports a run with no tests, and nothing for a command that runs none', async () => {
    const run = 'vitest --version; vitest run -t F-9; vitest run nowhere';
    const { reports } = await project({ 'a.test.js': PASSES }).collect(run);
    expect(reports).toMatchObject([
      { complete: true, tests: [{ outcome: 'skipped' }] },
      { complete: true, tests: [] },
    ]);
  });

  test('narrows a before-run, and goes on after a failure', async () => {
    const { outcomes, states } = await project({
      'vitest.config.mjs': config({ bail: 1 }),
      'a.test.js': file(`it('one', () => expect(1).toBe(2)); it('two', () => expect(1).toBe(2));`),
      'other/a.test.js': file(`it('other', () => expect(1).toBe(2));`),
    }).collect('vitest run other && vitest run', {
      only: [{ runner: 'vitest', file: 'a.test.js', titles: ['one'] }],
    });
    expect(outcomes).toEqual({ 'a.test.js > one': 'failed', 'a.test.js > two': 'failed' });
    expect(states).toEqual(['vitest', 'vitest']);
  });

  test("takes vitest's own word over its JUnit file", async () => {
    const { outcomes, states } = await project({
      'a.test.js': file(`describe('F-1', () => it.fails('fails', () => expect(1).toBe(2)));`),
    }).collect('vitest run --reporter=junit --outputFile=junit.xml', { junit: ['junit.xml'] });
    expect([outcomes, states]).toEqual([{ 'a.test.js > F-1 > fails': 'skipped' }, ['vitest']]);
  });
});
