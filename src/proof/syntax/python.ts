import { isBrackets, isMark, isWord, lexerFor, splitAt, type Token, tokenTree } from './tokens.ts';

/** One statement. If it opens a block, as `def` and `if` do, `tokens` ends before the colon and `body` is the block. */
export interface Statement {
  tokens: Token[];
  decorators: Token[][];
  body: Statement[];
}

export const isPython = (path: string): boolean => /\.py$/i.test(path);

const quoted = (quote: string): string =>
  String.raw`${quote}{3}(?:\\[^]|[^\\])*?${quote}{3}|${quote}(?!${quote}{2})(?:\\[^]|[^\\\n${quote}])*${quote}`;

// A line break is a mark that carries the indentation of the next line.
const lexer = lexerFor(
  new RegExp(
    [
      String.raw`(?<skip>[^\S\n]+|#[^\n]*|\\\n)`,
      `(?<string>[rRbBuUfFtT]{0,2}(?:${quoted('"')}|${quoted("'")}))`,
      String.raw`(?<word>(?:\d[\d_]*\.?|\.\d)[\d_]*(?:[eE][-+]?\d+)?\w*|\p{ID_Continue}+)`,
      String.raw`(?<mark>\n[ \t]*|->|(?:\*\*|//|<<|>>|[-+*/%&|^@<>=!:])=|[^"'])`,
    ].join('|'),
    'uy',
  ),
);

const BLOCK_WORDS = new Set('async class def elif else except finally for if try while with'.split(' '));
const isLineBreak = (item: Token): boolean => item.kind === 'mark' && item.text.startsWith('\n');

function withoutLineBreaks(item: Token): Token {
  if (item.kind !== 'brackets') return item;
  return { ...item, items: item.items.filter((inner) => !isLineBreak(inner)).map(withoutLineBreaks) };
}

function linesOf(items: readonly Token[]): { indent: number; tokens: Token[] }[] {
  const lines = [{ indent: 0, tokens: [] as Token[] }];
  for (const item of items) {
    if (isLineBreak(item)) lines.push({ indent: item.text.length - 1, tokens: [] });
    else lines.at(-1)?.tokens.push(withoutLineBreaks(item));
  }
  return lines.filter((line) => line.tokens.length);
}

const simpleStatements = (tokens: readonly Token[]): Statement[] =>
  splitAt(tokens, ';').map((part) => ({ tokens: part, decorators: [], body: [] }));

/** The statements of a Python file, nested by indentation. Undefined if a string or a bracket is left open. */
export function parsePython(text: string): Statement[] | undefined {
  const items = tokenTree(text, lexer);
  if (!items) return undefined;
  const top: Statement[] = [];
  const blocks: { indent: number; body: Statement[] }[] = [];
  let decorators: Token[][] = [];
  for (const { indent, tokens } of linesOf(items)) {
    while (indent <= (blocks.at(-1)?.indent ?? -1)) blocks.pop();
    const siblings = blocks.at(-1)?.body ?? top;
    const opensBlock = BLOCK_WORDS.has(tokens[0]?.text ?? '') || isMark(tokens.at(-1), ':');
    const colon = opensBlock ? tokens.findIndex((item) => isMark(item, ':')) : -1;
    if (isMark(tokens[0], '@')) decorators.push(tokens.slice(1));
    else if (colon < 0) for (const statement of simpleStatements(tokens)) siblings.push(statement);
    else {
      const body = simpleStatements(tokens.slice(colon + 1));
      siblings.push({ tokens: tokens.slice(0, colon), decorators, body });
      blocks.push({ indent, body });
      decorators = [];
    }
  }
  return top;
}

export interface Definition {
  kind: 'def' | 'async def' | 'class';
  name: string;
  /** The parameters of a function, or the bases of a class. */
  parameters: Token[];
}

export function definitionIn({ tokens }: Statement): Definition | undefined {
  const isAsync = isWord(tokens[0], 'async');
  const [keyword, name, ...rest] = isAsync ? tokens.slice(1) : tokens;
  if (!name || !(isWord(keyword, 'def') || isWord(keyword, 'class'))) return undefined;
  const kind = isAsync ? 'async def' : isWord(keyword, 'def') ? 'def' : 'class';
  return { kind, name: name.text, parameters: rest.find((item) => isBrackets(item, '('))?.items ?? [] };
}

/** The statements that run in one scope: those given, and those in their `if`, `try`, `with` and loop blocks. */
export function inScope(statements: readonly Statement[]): Statement[] {
  return statements.flatMap((statement) =>
    definitionIn(statement) ? statement : [statement, ...inScope(statement.body)],
  );
}

function targetNames(target: readonly Token[]): string[] {
  return splitAt(target, ',').flatMap((part) => {
    const [only, ...rest] = part.filter((item) => !isMark(item, '*'));
    if (!only || rest.length) return [];
    return only.kind === 'word' ? only.text : targetNames(only.items);
  });
}

/** The names that `a = b = 1`, `a, b = pair`, `a: int = 1`, `a += 1` or `type A = int` assigns. */
export function assignedNames({ tokens }: Statement): string[] {
  const [first, second] = tokens;
  if (isWord(first, 'type') && second?.kind === 'word') return [second.text];
  if (first?.kind === 'word' && (isMark(second, ':') || isMark(second, '+='))) return [first.text];
  return splitAt(tokens, '=').slice(0, -1).flatMap(targetNames);
}
