import {
  isBrackets,
  isMark,
  isWord,
  lexerFor,
  spell,
  splitAt,
  type Token,
  token,
  tokenTree,
  wordsIn,
} from '../syntax/tokens.ts';
import type { TestCode } from './written-test.ts';

const lexer = lexerFor(
  new RegExp(
    [
      String.raw`(?<skip>[\s;]+|//[^\n]*|/\*[^]*?\*/)`,
      String.raw`(?<string>"(?:\\.|[^\\"\n])*"|'(?:\\.|[^\\'\n])*'|\x60[^\x60]*\x60)`,
      String.raw`(?<word>\p{ID_Continue}+)`,
      String.raw`(?<mark>(?!/\*)[^"'\x60])`,
    ].join('|'),
    'uy',
  ),
);

/** Tokens without what gofmt changes: last commas, brackets around a condition, and the letter case in numbers. */
function plain(items: readonly Token[]): Token[] {
  return items.flatMap((item, index) => {
    if (isMark(item, ',') && index === items.length - 1) return [];
    if (item.kind !== 'brackets') return /^\d/.test(item.text) ? token('word', item.text.toLowerCase()) : item;
    const isCondition =
      /^(if|for|switch|range)$/.test(items[index - 1]?.text ?? '') && isBrackets(items[index + 1], '{');
    return isCondition && item.text === '(' ? plain(item.items) : token('brackets', item.text, plain(item.items));
  });
}

/** The calls of `t.Skip` and its like in a function, leaving out those of its subtests. */
function skipsIn(items: readonly Token[]): string {
  const parts = items.map((item, index) => {
    if (item.kind === 'brackets') return isWord(items[index - 1], 'Run') ? '' : skipsIn(item.items);
    return item.kind === 'word' && /^Skip(f|Now)?$/.test(item.text) ? item.text : '';
  });
  return parts.join('');
}

/**
 * The subtests with a fixed name and a body of their own. Any other subtest takes its cases from the test around it,
 * and is found as that test.
 */
function* subtestsIn(items: readonly Token[], titles: readonly string[], skips: string): Generator<TestCode> {
  for (const [index, item] of items.entries()) {
    if (item.kind !== 'brackets') continue;
    if (!isWord(items[index - 1], 'Run') || !isMark(items[index - 2], '.')) {
      yield* subtestsIn(item.items, titles, skips);
      continue;
    }
    const [[name, ...more] = [], body = []] = splitAt(item.items, ',');
    if (name?.kind !== 'string' || more.length || !isWord(body[0], 'func')) continue;
    const text = name.text.slice(1, -1).replace(/\\(["\\])/g, '$1');
    const inner = [...titles, ...text.replace(/\s/g, '_').split('/')];
    yield { titles: inner, code: skips + spell(body), names: wordsIn(body.slice(2)) };
    yield* subtestsIn(body, inner, skips + skipsIn(body));
  }
}

export function goTests(text: string): TestCode[] | undefined {
  const tree = tokenTree(text, lexer);
  if (!tree) return undefined;
  const items = plain(tree);
  const buildTags = /^\/\/go:build (.*)/m.exec(text)?.[1]?.replace(/\s/g, '') ?? '';
  return items.flatMap((name, index) => {
    const [parameters, body] = [items[index + 1], items[index + 2]];
    // A method, as in a testify suite, has its receiver between `func` and its name.
    const isFunction = isWord(items[index - (isBrackets(items[index - 1], '(') ? 2 : 1)], 'func');
    const isTest = isFunction && /^(Test|Fuzz|Example)(?!\p{Ll})/u.test(name.text) && name.text !== 'TestMain';
    if (!isTest || !isBrackets(parameters, '(') || !isBrackets(body, '{')) return [];
    const test = { titles: [name.text], code: buildTags + spell([parameters, body]), names: wordsIn([body]) };
    return [test, ...subtestsIn(body.items, test.titles, buildTags + skipsIn(body.items))];
  });
}
