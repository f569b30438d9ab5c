/** A word, a string or a mark; or a pair of brackets, whose `text` is the opening one and whose `items` lie between. */
export interface Token {
  kind: 'word' | 'string' | 'mark' | 'brackets';
  text: string;
  items: Token[];
}

/** Reads one token at an offset. It gives no token for white space or a comment, and nothing at all for bad text. */
export type Lexer = (text: string, at: number) => { end: number; token?: Token } | undefined;

const CLOSERS: Record<string, string> = { '(': ')', '[': ']', '{': '}' };
/** Deeper brackets than this are not written by people, and would overflow the stack of whoever walks the tree. */
const MAX_DEPTH = 500;

export const token = (kind: Token['kind'], text: string, items: Token[] = []): Token => ({ kind, text, items });
export const isMark = (item: Token | undefined, text: string): boolean => item?.kind === 'mark' && item.text === text;
export const isWord = (item: Token | undefined, text: string): boolean => item?.kind === 'word' && item.text === text;
export const isBrackets = (item: Token | undefined, opener: string): item is Token & { kind: 'brackets' } =>
  item?.kind === 'brackets' && item.text === opener;

/** A lexer from a sticky pattern whose groups are named `skip`, `string`, `word` and `mark`. */
export function lexerFor(pattern: RegExp): Lexer {
  return (text, at) => {
    pattern.lastIndex = at;
    const match = pattern.exec(text);
    if (!match) return undefined;
    const kind = (['word', 'mark', 'string'] as const).find((name) => match.groups?.[name] !== undefined);
    return { end: pattern.lastIndex, token: kind && token(kind, match[0]) };
  };
}

/** The tokens of a file, nested by their brackets. Undefined if a string or a bracket is left open. */
export function tokenTree(source: string, lexer: Lexer): Token[] | undefined {
  const text = source.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
  const root = token('brackets', '');
  const open: Token[] = [];
  for (let at = 0; at < text.length; ) {
    const read = lexer(text, at);
    if (!read || open.length > MAX_DEPTH) return undefined;
    at = read.end;
    const next = read.token;
    const inside = open.at(-1) ?? root;
    if (!next) continue;
    if (next.kind === 'mark' && next.text in CLOSERS) {
      const brackets = token('brackets', next.text);
      inside.items.push(brackets);
      open.push(brackets);
    } else if (next.kind === 'mark' && ')]}'.includes(next.text)) {
      if (CLOSERS[inside.text] !== next.text) return undefined;
      open.pop();
    } else inside.items.push(next);
  }
  return open.length ? undefined : root.items;
}

/** The runs of tokens between one kind of mark, such as the commas of a list. Empty runs are left out. */
export function splitAt(items: readonly Token[], mark: string): Token[][] {
  const parts: Token[][] = [[]];
  for (const item of items) {
    if (isMark(item, mark)) parts.push([]);
    else parts.at(-1)?.push(item);
  }
  return parts.filter((part) => part.length);
}

/** Tokens as one line of text, with single spaces between them. */
export function spell(items: readonly Token[]): string {
  return items
    .map((item) => (item.kind === 'brackets' ? `${item.text}${spell(item.items)}${CLOSERS[item.text]}` : item.text))
    .join(' ');
}

/** The tokens with those inside their brackets, at any depth. */
export function flatten(items: readonly Token[]): Token[] {
  return items.flatMap((item) => (item.kind === 'brackets' ? flatten(item.items) : item));
}

export function wordsIn(items: readonly Token[]): string[] {
  return flatten(items).flatMap(({ kind, text }) => (kind === 'word' ? text : []));
}
