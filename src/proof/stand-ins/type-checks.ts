import { isTypeScript } from '../syntax/javascript.ts';

const NO_CHECK = '// @ts-nocheck';
/** The `#!` line and a first block comment must stay first: jest reads `@jest-environment` only from there. */
const MUST_STAY_FIRST = /^\uFEFF?(?:#!.*\r?\n)?(?:\s*\/\*[\s\S]*?\*\/)?/;

export const isDeclarationFile = (path: string): boolean => /\.d\.[cm]?ts$/i.test(path);

/**
 * A TypeScript file, made to run although its types no longer fit: ts-jest and ts-node refuse a file with a type
 * error. Undefined if it needs no change.
 */
export function withoutTypeChecks(path: string, text: string): string | undefined {
  // In a `.test-d.ts` file the types are the test.
  if (!isTypeScript(path) || isDeclarationFile(path) || /-d\.[cm]?tsx?$/i.test(path)) return undefined;
  const head = MUST_STAY_FIRST.exec(text)?.[0] ?? '';
  const rest = text.slice(head.length);
  if (rest.trimStart().startsWith(NO_CHECK)) return undefined;
  if (/^[ \t]*\r?\n/.test(rest)) return `${head}${NO_CHECK}${rest}`;
  // The comment needs a line of its own. Dropping the first blank line, usually the one after the imports, gives the
  // tests their line numbers back. After a backtick or a backslash, a blank line could be part of a string.
  return `${head}${NO_CHECK}\n${rest.replace(/^([^`\\]*?\n)[ \t]*\r?\n/, '$1')}`;
}
