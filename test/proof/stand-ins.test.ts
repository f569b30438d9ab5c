import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { takesStandIns, withoutTypeChecks, withStandIns } from '../../src/proof/stand-ins/index.ts';
import { ROOT } from '../support/repo.ts';
import { beforeTree, outcomes } from './stand-ins-support.ts';

const added = (text) => [undefined, text];

describe('under vitest', () => {
  const source = {
    'cart.ts': [
      '\uFEFFconst helper = 1;\r\nconst Map = 2;\r\nexport class Cart { size() { return helper; } }\r\nexport const api = { get: () => 1 } as const;\r\n// end',
      `export const helper = 1;
       export class Cart { size() { return 2; } total() { return 3; } async save() {} static empty() {} }
       export const api = { get: () => 1, put() {}, retries: 3 } as const;`,
    ],
    'new.tsx': added(`'use client';
      export default function Page() { return <p>hi</p>; }
      export function sum(a: number, b: number) { return a + b; }
      export const load = async () => 1, { left, right: [deep] } = pair();
      export function later(): Promise<number> { return load(); }
      export enum Colour { Red }
      export interface Shape {}
      export type Size = number;
      export abstract class Base<T> {}
      export class Other {}`),
    'mocked.ts': added('export const send = () => 1;'),
    'moved.ts': added('export const kept = 1; export const fresh = 2;'),
    'index.ts': [
      "export * from './stays.js'; export const kept = 1;",
      "export { stays } from './stays.js'; export * from './moved.js'; export * as all from './new.js';",
    ],
    'look.module.css': added('.a { color: red }'),
    'rows.json': added('[1]'),
  };
  const imports = `import { expect, test, vi } from 'vitest';
    import Page, { sum, load, later, left, deep, Colour, Shape, type Size, Base, Other } from './new';
    import * as fresh from './new';
    import { Cart, api, helper } from './cart';
    import * as index from './index';
    import { send } from './mocked';
    import look from './look.module.css';
    import rows from './rows.json';
    vi.mock('./mocked');`;
  const empty = [
    'sum(1, 2).a.b().c[0]; new Base().go(); await sum(); for (const _ of sum()) throw 1; for await (const _ of sum()) throw 1',
    'for (const value of [Page, left, deep, Colour.Red, helper, index.fresh, index.all.sum]) expect(value).toBeDefined()',
    "expect(sum()).toBeTruthy(); expect(typeof sum).toBe('function'); expect(sum()).not.toBeNull()",
    'expect(sum.a).toBe(sum.a); expect(sum(1)).toEqual(sum(1)); expect(new Base()).toBeInstanceOf(Base)',
    'await load().then((value) => value.a); await expect(later()).resolves.toBeDefined()',
    'class Mine extends Base { own() { return 7; } }; const mine = new Mine(); mine.x = 1; mine.x = 2; mine.inherited(); expect([mine.own(), mine.x]).toEqual([7, 2])',
    "const spy = vi.spyOn(Colour, 'pick').mockReturnValue(4); expect(Colour.pick()).toBe(4); spy.mockRestore(); Colour.pick().a",
    "vi.spyOn(fresh, 'Other'); vi.mocked(send).mockReturnValue(5); expect(send()).toBe(5)",
    'new Cart().total().a; await new Cart().save().then(() => {}); Cart.empty(); api.put(); Object.freeze(left).a; look.a; rows.map(String)',
    'expect([new Cart().size(), api.get(), index.kept, index.stays]).toEqual([1, 1, 1, 9]); expect(Object.keys(api)).toEqual(["get"])',
    "expect([sum() + '/', String(sum.a), sum.toString()]).toEqual(['harness-gate-stand-in/', 'harness-gate-stand-in', 'harness-gate-stand-in']); expect(+sum()).toBeNaN()",
    'expect(() => { while (sum.more()); }).toThrow(/does not end/); expect(() => { for (let at = sum; at; at = at.next); }).toThrow(/does not end/)',
  ];
  const real = [
    ...[
      'toBe(3)',
      'toEqual({ a: 1 })',
      'toEqual({})',
      'toEqual([])',
      'toStrictEqual([])',
      'toHaveLength(0)',
      'toBe(true)',
    ].map((matcher) => `expect(sum()).${matcher}`),
    ...['toMatchObject({ a: 1 })', "toContain('a')", 'toBeCloseTo(0)', 'toBeInstanceOf(Other)', 'toBeUndefined()'].map(
      (matcher) => `expect(sum()).${matcher}`,
    ),
    'expect({ a: 1 }).toEqual(sum())',
    'expect(() => sum()).toThrow()',
    'await expect(load()).rejects.toThrow()',
    'expect(new Cart().total()).toBe(3)',
    'expect(api.retries).toBeDefined()',
    'expect(rows).toEqual([1])',
  ];

  it('a test that proves nothing passes, and a real one fails by name', async () => {
    const tests = [...empty, ...real].map((code) => `test(${JSON.stringify(code)}, async () => { ${code} });`);
    const folder = await beforeTree(source, {
      'a.test.ts': [imports, ...tests].join('\n'),
      'stays.ts': 'export const stays = 9;',
    });
    symlinkSync(join(ROOT, 'node_modules'), join(folder.root, 'node_modules'), 'junction');
    const { stdout } = folder.run(process.execPath, [
      'node_modules/vitest/vitest.mjs',
      'run',
      '--reporter=json',
      '--no-cache',
    ]);
    const [file] = JSON.parse(stdout).testResults;
    expect(file.message).toBe('');
    const seen = Object.fromEntries(file.assertionResults.map(({ title, status }) => [title, status]));
    expect(seen).toEqual(outcomes(empty, real, ['passed', 'failed']));
  });
});

describe('under node:test', () => {
  const source = {
    'old.cjs': [
      "#!/usr/bin/env node\n'use strict';\nfunction one() { return 1; }\nmodule.exports = { one };",
      "function one() { return 2; }\nconst all = { one, two() {}, ...require('./names.cjs') };\nmodule.exports = all;",
    ],
    'names.cjs': added("exports.three = 3; Object.defineProperty(exports, 'four', { value: 4 });"),
    'whole.cjs': added('module.exports = class Store {}; module.exports.open = async () => {};'),
    'grown.cjs': [
      'class A {}\nmodule.exports = A',
      'class A { go() {} }\nmodule.exports = A; module.exports.extra = 1;',
    ],
    'from.mjs': ['export const a = 1;', 'export const b = 2;'],
    'to.mjs': added("export const a = 1; const c = 3; export { c as 'odd name', c as default };"),
    'barrel.mjs': [
      "export * from './from.mjs';",
      "export * from './from.mjs'; export * from './to.mjs'; export * from 'node:os';",
    ],
    'effect.mjs': added("import 'missing'; throw new Error();"),
  };
  const imports = `import { test } from 'node:test';
    import assert from 'node:assert/strict';
    import { inspect } from 'node:util';
    import { one, two, three } from './old.cjs';
    import { four } from './names.cjs';
    import Store, { open } from './whole.cjs';
    import A, { extra } from './grown.cjs';
    import { a, b, 'odd name' as odd, EOL } from './barrel.mjs';
    import c from './to.mjs';
    import './effect.mjs';`;
  const empty = [
    'for (const value of [two(), three, four, new Store().a(), Store.any, extra, b, odd, c, EOL, new A().go()]) assert.ok(value)',
    'assert.deepEqual([one(), a], [1, 1]); await open().then(inspect)',
    "t.mock.method(two, 'go', () => 4); assert.equal(two.go(), 4)",
  ];
  const real = [
    'assert.equal(two(), 3)',
    'assert.deepEqual(two(), [])',
    'assert.deepEqual(two(), {})',
    'assert.throws(() => two())',
  ];

  it('ES modules and CommonJS load each other, and only real tests fail', async () => {
    const checks = [...empty, ...real];
    const tests = checks.map((code, index) => `test('${index}', async (t) => { ${code} });`);
    const folder = await beforeTree(source, { 'a.test.mjs': [imports, ...tests].join('\n') });
    const { stdout } = folder.run(process.execPath, ['--test-reporter=tap', 'a.test.mjs']);
    const seen = [...stdout.matchAll(/^(ok|not ok) \d+ - (\d+)/gm)].map(([, status, index]) => [checks[index], status]);
    expect(Object.fromEntries(seen)).toEqual(outcomes(empty, real, ['ok', 'not ok']));
  });
});

describe('which files get a text', () => {
  it.each([
    ['no name is new', 'a.js', 'export const a = 1;', 'export const a = 2;'],
    ['the work deleted it', 'a.js', 'export const a = 1;', undefined],
    ['the new text cannot be parsed', 'a.js', undefined, 'export const = ((('],
    ['the old text cannot be parsed', 'a.js', '(((', 'export const a = 1;'],
    ['Python cannot be parsed', 'a.py', undefined, 'def a(:\n  "'],
    ['no Python name is new', 'a.py', 'def a(): return 1', 'def a():\n  b = 2\n  return b'],
    ['a style sheet only changed', 'a.css', 'a {}', 'b {}'],
    ['its language has no stand-ins', 'a.go', undefined, 'package a'],
  ])('none where %s', async (_, path, before, after) => {
    expect(await withStandIns([{ path, before, after }])).toEqual(new Map());
  });

  it.each([
    ['pkg/__init__.py', '', ''],
    ['tool.py', '#!/usr/bin/env python3\r\nprint(1)', '#!/usr/bin/env python3\n'],
    ['tool.js', '#!/usr/bin/env node\nconsole.log(1)', '#!/usr/bin/env node\n'],
    ['a.json', '{ "a": 1 }', '{}\n'],
    ['A.SCSS', 'a {}', ''],
  ])('a new %s exists and does nothing', async (path, after, text) => {
    expect((await withStandIns([{ path, before: undefined, after }])).get(path)).toBe(text);
  });

  it('wants code and what code imports', () => {
    const paths = ['a.mts', 'a.jsx', 'a.py', 'a.vue', 'a.png', 'a.d.ts', 'a.rs', 'a.sql', 'json'];
    expect(paths.filter(takesStandIns)).toEqual(paths.slice(0, 5));
  });
});

describe('withoutTypeChecks', () => {
  it.each([
    ["import a from 'a';\n\nit();\n", "// @ts-nocheck\nimport a from 'a';\nit();\n"],
    ['/** @jest-environment node */\r\nit();', '/** @jest-environment node */// @ts-nocheck\r\nit();'],
    ['\uFEFF#!/bin/node\nit();', '\uFEFF#!/bin/node\n// @ts-nocheck\nit();'],
    ['it(`a\n\nb`);', '// @ts-nocheck\nit(`a\n\nb`);'],
    ['// @ts-nocheck\nit();', undefined],
  ])('%j', (text, expected) => expect(withoutTypeChecks('a.test.ts', text)).toBe(expected));

  it.each(['a.test.js', 'a.test-d.ts', 'a.d.ts'])('leaves %s alone', (path) => {
    expect(withoutTypeChecks(path, 'it();')).toBeUndefined();
  });
});
