import { describe, expect, test } from 'vitest';
import { readJunit } from '../../src/proof/reports/junit.ts';
import { workspace } from './reports-support.ts';

const suite = (cases) => `<?xml version="1.0"?>\n<testsuite name="app.SendTest" failures="0">${cases}</testsuite>`;
const ONE = suite('<testcase classname="app.SendTest" name="sends"/>');

describe('a case', () => {
  test.each([
    ['', '', 'passed'],
    ['', '<failure>\x1b[31mno&#27;[0m</failure>', 'failed'],
    ['', '<error type="NullPointerException"/>', 'failed'],
    ['', '<flakyFailure/>', 'passed'],
    ['', '<skipped/>', 'skipped'],
    ['', '<skipped type="todo"/><failure/>', 'skipped'],
    ['', '<properties><property name="fail" value=""/></properties>', 'skipped'],
    ['status="notrun"', '', 'skipped'],
    ['', '<system-out>&lt;failure/&gt;</system-out>', 'passed'],
  ])('with %j and %j is %s', async (attributes, inside, outcome) => {
    const report = await readJunit(
      suite(`<testcase classname="app.SendTest" name="a &amp; b" ${attributes}>${inside}</testcase>`),
      '/',
    );
    expect(report).toEqual({
      runner: 'junit',
      complete: true,
      tests: [{ file: undefined, titles: ['app.SendTest', 'a & b'], outcome, runner: 'junit' }],
      unloaded: [],
    });
  });

  test.each([
    ['name="test/a.test.js"', '', []],
    ['name="test/a.test.js"', '<failure/>', ['test/a.test.js']],
    ['name="tests.test_a"', '<error message="collection failure"/>', [undefined]],
    ['name="initializationError"', '<error/>', [undefined]],
    ['name="" classname="app.SendTest"', '<error/>', [undefined]],
    ['name="&quot;before all&quot; hook for x" file="test/a.test.js"', '<failure/>', ['test/a.test.js']],
  ])('with %s and %j is no test', async (attributes, inside, unloaded) => {
    const { root } = workspace({ 'test/a.test.js': '' }, null);
    const report = await readJunit(suite(`<testcase ${attributes}>${inside}</testcase>`), root);
    expect(report).toMatchObject({ tests: [], unloaded });
  });

  test('has titles and a file that do not depend on the folder', async () => {
    const { root } = workspace({ 'test/a.js': '' }, null);
    const text = `<testsuites><testsuite name="${root}/test/a.js"><testsuite name="outer">
      <testcase name="F-1" classname="outer" file="${root}/test/a.js" line="3"/></testsuite></testsuite></testsuites>`;
    expect((await readJunit(text, root)).tests).toMatchObject([{ file: 'test/a.js', titles: ['outer', 'F-1'] }]);
  });

  test.each([
    ['com.shop.CartTest$Empty', 'api/src/test/java/com/shop/CartTest.java'],
    ['tests.test_cart.TestEmpty', 'api/tests/test_cart.py'],
    ['test/cart.test.ts', 'api/test/cart.test.ts'],
  ])('of the class %s lies in %s', async (classname, file) => {
    const { root } = workspace({ [file]: '' }, null);
    const report = await readJunit(suite(`<testcase classname="${classname}" name="F-1"/>`), root, 'api/out/a.xml');
    expect(report.tests[0].file).toBe(file);
  });

  test('keeps its titles when its class gains a nested one', async () => {
    const text = '<testsuite name="shop.CartTest$Empty"><testcase classname="shop.CartTest" name="adds"/></testsuite>';
    expect((await readJunit(text, '/')).tests[0].titles).toEqual(['shop.CartTest', 'adds']);
  });

  test('does not take a title from the seed or time that names its run', async () => {
    const text = `<testsuites name="run 17"><testsuite name="app"><testcase name="F-1"/></testsuite></testsuites>`;
    expect((await readJunit(text, '/')).tests[0].titles).toEqual(['app', 'F-1']);
  });
});

test('a report that is cut short anywhere passes no test', async () => {
  for (let length = 0; length < ONE.length; length++) {
    expect(await readJunit(ONE.slice(0, length), '/')).toMatchObject({ complete: false, tests: [] });
  }
});

describe('the files', () => {
  const folder = () => workspace({ 'one.txt': `\ufeff${ONE}`, 'out/old.xml': ONE, 'a/out/old.xml': ONE }, null);

  test.each([
    ['true', ['**/out/*.xml'], 0],
    ['cp one.txt out/old.xml', ['out/*.xml'], 1],
    ['cp one.txt out/new.xml; cp one.txt a/out/new.xml', ['**/out/*.xml'], 2],
    ['cp one.txt out/new.xml; cp one.txt a/out/new.xml', ['**/out/*.xml', '!a/**'], 1],
    ['cp one.txt out/new.xml; echo log >out/new.txt', ['./out/', 'out/new.xml'], 1],
    ['cp one.txt out/new.junit', ['out/*.junit'], 1],
    ['mkdir new; cp one.txt new/results', ['new/results'], 1],
    ['rm -r out', ['out/*.xml'], 0],
  ])('`%s` with %j gives %i', async (run, junit, count) => {
    expect((await folder().collect(run, { junit })).states).toEqual(Array(count).fill('junit'));
  });

  test('an empty one is incomplete', async () => {
    expect((await folder().collect(': >out/old.xml', { junit: ['out/*.xml'] })).states).toEqual(['junit, incomplete']);
  });
});
