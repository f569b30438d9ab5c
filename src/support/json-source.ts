// Positions in JSON text. Loaded only when there is something to point at.
import { type JSONVisitor, printParseErrorCode, visit } from 'jsonc-parser';
import type { DuplicateKey, Unreadable } from './content.ts';
import type { JsonPath } from './json.ts';
import { LIMITS, TOO_DEEP } from './limits.ts';

const SYNTAX_CAUSES: Record<string, string> = {
  CommaExpected: 'a comma is missing',
  ColonExpected: 'a colon is missing',
  CloseBraceExpected: 'a "}" is missing',
  CloseBracketExpected: 'a "]" is missing',
  EndOfFileExpected: 'text follows the end of the document',
  InvalidCommentToken: 'JSON has no comments',
  InvalidCharacter: 'a string holds a raw tab or control character',
  InvalidEscapeCharacter: 'a backslash in a string must be doubled',
  InvalidSymbol: 'text is not in straight double quotes',
  PropertyNameExpected: 'a key is missing, or a comma is left over',
  UnexpectedEndOfString: 'a string is not closed on its line',
  ValueExpected: 'a value is missing, or a comma is left over',
};

/** Thrown by a callback, which has no other way to end a visit. */
const STOP = Symbol('stop');

function visitUntilStopped(text: string, visitor: JSONVisitor): void {
  try {
    visit(text, visitor, { disallowComments: true });
  } catch (error) {
    if (error !== STOP) throw error;
  }
}

export function syntaxError(text: string): Unreadable {
  if (text.trim() === '') return { cause: 'is empty' };
  if (text.includes('\0')) return { cause: 'is not UTF-8 text (it holds NUL bytes, as UTF-16 does)' };
  let found: Unreadable = { cause: 'is not valid JSON' };
  let depth = 0;
  const stop = (reason: Unreadable): never => {
    found = reason;
    throw STOP;
  };
  const enter = (): void => void (++depth > LIMITS.nesting && stop(TOO_DEEP));
  const leave = (): void => void depth--;
  visitUntilStopped(text, {
    onObjectBegin: enter,
    onArrayBegin: enter,
    onObjectEnd: leave,
    onArrayEnd: leave,
    onError: (code, offset, _length, line) => {
      const cause = text.startsWith('<<<<<<<', offset)
        ? 'it holds merge conflict markers'
        : (SYNTAX_CAUSES[printParseErrorCode(code)] ?? 'a value is malformed');
      stop({ cause: `is not valid JSON: ${cause}`, line: line + 1 });
    },
  });
  return found;
}

const MOST_DUPLICATES = 10_000;

export function duplicateKeys(text: string): DuplicateKey[] {
  const duplicates: DuplicateKey[] = [];
  const open: Set<string>[] = [];
  visitUntilStopped(text, {
    onObjectBegin: () => void open.push(new Set()),
    onObjectEnd: () => void open.pop(),
    onObjectProperty: (key, _offset, _length, line, _column, path) => {
      if (open.at(-1)?.has(key)) duplicates.push({ at: [...path(), key], line: line + 1 });
      if (duplicates.length === MOST_DUPLICATES) throw STOP;
      open.at(-1)?.add(key);
    },
  });
  return duplicates;
}

interface Wanted {
  line?: number;
  children: Map<string, Wanted>;
}

/** The line of each path, or of its nearest parent that exists. One pass, however many paths. */
export function linesOf(text: string, paths: readonly JsonPath[]): number[] {
  const root: Wanted = { children: new Map() };
  const trails = paths.map((path) => {
    let node = root;
    return path.map((step) => {
      const child: Wanted = node.children.get(String(step)) ?? { children: new Map() };
      node.children.set(String(step), child);
      node = child;
      return child;
    });
  });
  let unfound = new Set(trails.flat()).size;
  // The open objects and arrays, each with the key or index that its next value has.
  const open: { node: Wanted | undefined; step: string | number }[] = [];
  const mark = (line: number): Wanted | undefined => {
    const parent = open.at(-1);
    const node = parent ? parent.node?.children.get(String(parent.step)) : root;
    if (node && !node.line) {
      node.line = line + 1;
      if (node !== root && --unfound === 0) throw STOP;
    }
    return node;
  };
  const value = (line: number): Wanted | undefined => {
    const node = mark(line);
    const parent = open.at(-1);
    if (typeof parent?.step === 'number') parent.step++;
    return node;
  };
  visitUntilStopped(text, {
    onObjectBegin: (_offset, _length, line) => void open.push({ node: value(line), step: '' }),
    onArrayBegin: (_offset, _length, line) => void open.push({ node: value(line), step: 0 }),
    onObjectEnd: () => void open.pop(),
    onArrayEnd: () => void open.pop(),
    onLiteralValue: (_value, _offset, _length, line) => void value(line),
    onObjectProperty: (key, _offset, _length, line) => {
      (open.at(-1) as (typeof open)[number]).step = key;
      mark(line);
    },
  });
  return trails.map((trail) => trail.findLast((node) => node.line)?.line ?? root.line ?? 1);
}
