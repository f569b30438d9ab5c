import { describe, expect, test } from 'vitest';
import { SEES_NO_PROBES, workspace } from './reports-support.ts';

const file = (body) => `import { after, before, describe, it, test } from 'node:test';
import assert from 'node:assert';
${body}`;
const TWO_FILES = {
  'a.test.mjs': file(`test('F-1 a', () => {});`),
  'b.test.mjs': file(`test('F-2 b', () => assert.fail());`),
};

/** node:test changes between versions of Node, so these cases run on more than one. */
export function describeNodeTest(node) {
  describe('node:test', () => {
    test('tells tests from suites, files and tests that count for nothing', async () => {
      const { outcomes, unloaded, states } = await workspace({
        'test/all.test.mjs': file(`describe('outer', () => {
          describe('inner', () => it('says "é" <b>', () => {}));
          it('fails', () => assert.equal(1, 2));
          it.skip('skipped', () => {});
          it.todo('todo', () => {});
          it('todo that fails', { todo: true }, () => assert.fail());
          it('skips itself', (t) => t.skip());
        });
        describe('empty', () => {});
        test('parent', async (t) => { await t.test('child', () => {}); });
        test('hollow', async (t) => { await t.test('child', { skip: true }, () => {}); });`),
        'test/empty.test.mjs': file(''),
        'test/broken.test.mjs': `import './missing.mjs';`,
        'test/set-up.test.mjs': file(
          `describe('suite', () => { before(() => assert.fail()); it('never runs', () => {}); });`,
        ),
        'test/top-set-up.test.mjs': file(`before(() => assert.fail()); it('never runs', () => {});`),
        'test/exits.test.mjs': file(`test('exits', () => process.exit(0));`),
      }).collect(`${node} --test test/*.mjs`);
      expect(outcomes).toEqual({
        'test/all.test.mjs > outer > inner > says "é" <b>': 'passed',
        'test/all.test.mjs > outer > fails': 'failed',
        'test/all.test.mjs > outer > skipped': 'skipped',
        'test/all.test.mjs > outer > todo': 'skipped',
        'test/all.test.mjs > outer > todo that fails': 'skipped',
        'test/all.test.mjs > outer > skips itself': 'skipped',
        'test/all.test.mjs > parent': 'passed',
        'test/all.test.mjs > parent > child': 'passed',
        'test/all.test.mjs > hollow': 'skipped',
        'test/all.test.mjs > hollow > child': 'skipped',
      });
      expect(unloaded).toEqual(['broken', 'exits', 'set-up', 'top-set-up'].map((name) => `test/${name}.test.mjs`));
      expect(states).toEqual(['node:test']);
    });

    test.each([
      '--test',
      '--test --test-reporter=dot',
      '--test --test-reporter=spec --experimental-test-coverage',
      'a.test.mjs',
    ])('is not seen in the output of %s', async (flags) => {
      const { outcomes } = await workspace(TWO_FILES, null).collectUnseen(`${node} ${flags}`);
      expect(outcomes['a.test.mjs > F-1 a']).toBe('passed');
    });

    test('gives a report with no pass when a filter matches nothing', async () => {
      const { tests, states, status } = await workspace(TWO_FILES).collect(`${node} --test --test-name-pattern=F-9`);
      expect([status, states]).toEqual([0, ['node:test']]);
      expect(tests.filter(({ outcome }) => outcome !== 'skipped')).toEqual([]);
    });

    test('reports each start, and narrows each in a before-run', async () => {
      const folder = workspace({ ...TWO_FILES, 'a.test.mjs': file(`test('F-1 a', () => assert.fail());`) });
      const after = await folder.collect(`${node} --test a.test.mjs; ${node} --test b.test.mjs`);
      expect(after.states).toEqual(['node:test', 'node:test']);
      const only = after.reports[1].tests;
      const before = await folder.collect(`${node} --test a.test.mjs && ${node} a.test.mjs && ${node} --test`, {
        only,
      });
      expect(before.outcomes).toEqual({ 'b.test.mjs > F-2 b': 'failed' });
      expect(before.states).toEqual(['node:test', 'node:test', 'node:test']);
    });

    test('names the file of a test that a helper declares, or that another file imports', async () => {
      const folder = workspace({
        'helper.mjs': file('export const check = (title) => test(title, () => {});'),
        'a.test.mjs': `import { check } from './helper.mjs'; check('wrapped');`,
        'b.test.mjs': file(`test('imported', () => {});`),
        'index.mjs': `import './b.test.mjs';`,
      });
      const run = `${node} --test a.test.mjs index.mjs`;
      const { outcomes, tests } = await folder.collect(run);
      expect(outcomes).toEqual({ 'a.test.mjs > wrapped': 'passed', 'b.test.mjs > imported': 'passed' });
      expect((await folder.collect(run, { only: tests })).outcomes).toEqual(outcomes);
    });

    test('follows a script that calls run()', async () => {
      const { outcomes, states } = await workspace({
        ...TWO_FILES,
        'empty.test.mjs': '',
        'run.mjs': `import { run } from 'node:test'; run({ files: ['a.test.mjs', 'b.test.mjs', 'empty.test.mjs'] }).resume();`,
      }).collect(`${node} run.mjs`);
      expect(outcomes).toEqual({ 'a.test.mjs > F-1 a': 'passed', 'b.test.mjs > F-2 b': 'failed' });
      expect(states).toEqual(['node:test']);
    });

    test.each(['--test outer.mjs', 'outer.mjs'])('leaves out a runner that a test starts, with %s', async (flags) => {
      const { outcomes, states } = await workspace({
        ...TWO_FILES,
        'outer.mjs': file(`import { execSync } from 'node:child_process';
          test('outer', () => { assert(${SEES_NO_PROBES}); execSync('node --test a.test.mjs'); });`),
      }).collect(`${node} ${flags}`);
      expect([outcomes, states]).toEqual([{ 'outer.mjs > outer': 'passed' }, ['node:test']]);
    });

    test.each(['process.pid', 'process.ppid'])('is incomplete if %s is killed', async (pid) => {
      const folder = workspace({ 'a.test.mjs': file(`test('kills', () => { process.kill(${pid}, 'SIGKILL'); });`) });
      expect((await folder.collect(`${node} --test`)).states).toEqual(['node:test, incomplete']);
    });
  });
}
