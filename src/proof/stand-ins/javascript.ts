import { posix } from 'node:path';
import { isTypeScript, parseJavaScript } from '../syntax/javascript.ts';
import { type Outline, outlineOf } from './javascript-outline.ts';
import { javaScriptRuntime, RUNTIME } from './javascript-runtime.ts';
import { type SourceChange, shebangOf } from './source-change.ts';
import { withoutTypeChecks } from './type-checks.ts';

/** The outlines of the changed files on one side of the work, by their path without its extension. */
type Outlines = ReadonlyMap<string, Outline>;

/** What a file offers with the work and did not offer before it. */
interface Additions {
  values: string[];
  types: string[];
  stars: string[];
  methods: [owner: string, name: string][];
}

const quote = JSON.stringify;
// TypeScript imports `./a.ts` as `./a.js` or `./a`, so modules are compared without their extensions.
const moduleOf = (path: string): string => path.replace(/\.[cm]?[jt]sx?$/i, '');

function resolve(from: string, specifier: string, outlines: Outlines): string | undefined {
  if (!specifier.startsWith('.')) return undefined;
  const target = moduleOf(posix.join(posix.dirname(from), specifier));
  return [target, posix.join(target, 'index')].find((candidate) => outlines.has(candidate));
}

/** The names that a module exports, also through `export *` of other changed files. */
function exportedNames(module: string, outline: Outline, outlines: Outlines): Set<string> {
  const names = new Set(outline.values.keys());
  const reached = new Map([[module, outline]]);
  for (const [from, { stars, values }] of reached) {
    for (const name of values.keys()) if (name !== 'default') names.add(name);
    for (const specifier of stars) {
      const target = resolve(from, specifier, outlines);
      const next = target && outlines.get(target);
      if (next) reached.set(target, next);
    }
  }
  return names;
}

function additions(path: string, old: Outline | undefined, now: Outline, before: Outlines, after: Outlines): Additions {
  const module = moduleOf(path);
  const oldNames = old ? exportedNames(module, old, before) : new Set<string>();
  // Turning `export * from './a'` into `export { b } from './a'` adds nothing, and a stand-in would hide the old `b`.
  const wasPassedOn = (name: string): boolean => name !== 'default' && !!old?.stars.has(now.values.get(name) ?? '');
  return {
    values: [...exportedNames(module, now, after)].filter((name) => !oldNames.has(name) && !wasPassedOn(name)),
    types: isTypeScript(path) ? [...now.types].filter((name) => !old?.types.has(name) && !oldNames.has(name)) : [],
    // The names of a changed file are in `values` already. Those of any other module are unknown, so its line stays.
    stars: [...now.stars].filter((specifier) => !old?.stars.has(specifier) && !resolve(module, specifier, after)),
    methods: [...now.methods].flatMap(([owner, names]) => {
      const oldMethods = old?.methods.has(owner) && new Set(old.methods.get(owner));
      return oldMethods
        ? names.filter((name) => !oldMethods.has(name)).map((name): [string, string] => [owner, name])
        : [];
    }),
  };
}

const isIdentifier = (name: string): boolean => /^[\p{ID_Start}$_][\p{ID_Continue}$]*$/u.test(name);

function esmLines({ values, types, stars }: Additions): string[] {
  // Each stand-in gets a local name of its own, because the old code may use the exported name for something private.
  return [
    ...values.flatMap((name, index) => [
      `const ${RUNTIME}${index} = ${RUNTIME}.make(${quote(name)});`,
      `export { ${RUNTIME}${index} as ${isIdentifier(name) ? name : quote(name)} };`,
    ]),
    ...types.flatMap((name, index) =>
      values.includes(name) || !isIdentifier(name)
        ? []
        : [`type ${RUNTIME}Type${index} = any;`, `export type { ${RUNTIME}Type${index} as ${name} };`],
    ),
    ...stars.map((specifier) => `export * from ${quote(specifier)};`),
  ];
}

function commonJsLines({ values, stars }: Additions, replacesExports: boolean): string[] {
  // Node finds the names that an ES module may import from this file by looking for `module.exports.name =` in it.
  const assign = (key: string, value: string): string =>
    `if (${RUNTIME}.lacks(module.exports, ${key})) module.exports[${key}] = ${value};`;
  if (replacesExports) {
    const reassign = (name: string): string => `module.exports[${quote(name)}] = module.exports[${quote(name)}];`;
    return [`module.exports = ${RUNTIME}.make('default');`, ...values.map(reassign)];
  }
  return [
    ...values.map((name) => assign(quote(name), `${RUNTIME}.make(${quote(name)})`)),
    ...stars.map(
      (specifier) => `for (const key in require(${quote(specifier)})) ${assign('key', `${RUNTIME}.make(key)`)}`,
    ),
  ];
}

function addedCode(old: Outline | undefined, now: Outline, added: Additions): string {
  const lines = [
    ...((old?.format ?? now.format) === 'commonjs'
      ? commonJsLines(added, now.opaque && !old?.format)
      : esmLines(added)),
    ...added.methods.map(([owner, name]) => `${RUNTIME}.addMethod(${owner}, ${quote(name)});`),
  ];
  if (lines.length) return `\n;${javaScriptRuntime([...now.asyncNames])}\n${lines.join('\n')}\n`;
  return !old && now.format === 'esm' ? 'export {};\n' : '';
}

async function outlinesOf(changes: readonly SourceChange[], side: 'before' | 'after'): Promise<Map<string, Outline>> {
  const outlines = new Map<string, Outline>();
  for (const { path, [side]: text } of changes) {
    const program = text === undefined ? undefined : await parseJavaScript(path, text);
    if (program) outlines.set(path, outlineOf(program));
  }
  return outlines;
}

const byModule = (outlines: ReadonlyMap<string, Outline>): Outlines =>
  new Map([...outlines].map(([path, outline]) => [moduleOf(path), outline]));

/** The before-run's text for those JavaScript and TypeScript files that need more than to be put back. */
export async function javaScriptStandIns(changes: readonly SourceChange[]): Promise<Map<string, string>> {
  const [oldOutlines, newOutlines] = [await outlinesOf(changes, 'before'), await outlinesOf(changes, 'after')];
  const [oldModules, newModules] = [byModule(oldOutlines), byModule(newOutlines)];
  const texts = new Map<string, string>();
  for (const { path, before, after = '' } of changes) {
    const [old, now] = [oldOutlines.get(path), newOutlines.get(path)];
    let text = before;
    // If either version cannot be parsed, nobody can say which names are new, and the file is only put back.
    if (now && (old || before === undefined)) {
      const start = before ?? `${shebangOf(after)}${now.isClientComponent ? "'use client';\n" : ''}`;
      text = start + addedCode(old, now, additions(path, old, now, oldModules, newModules));
    }
    if (text === undefined) continue;
    text = withoutTypeChecks(path, text) ?? text;
    if (text !== before) texts.set(path, text);
  }
  return texts;
}
