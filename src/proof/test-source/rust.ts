import {
  isBrackets,
  isMark,
  isWord,
  type Lexer,
  lexerFor,
  spell,
  type Token,
  token,
  tokenTree,
  wordsIn,
} from '../syntax/tokens.ts';
import type { TestCode } from './written-test.ts';

// A quote that starts no character, as in the lifetime `'a`, is a mark.
const simpleLexer = lexerFor(
  new RegExp(
    [
      String.raw`(?<skip>\s+|//[^\n]*)`,
      String.raw`(?<string>[bc]?r(?<hashes>#*)"[^]*?"\k<hashes>|[bc]?"(?:\\[^]|[^\\"])*"|b?'(?:\\.[^'\n]*|[^\\'])')`,
      String.raw`(?<word>(?:r#)?\p{ID_Continue}+)`,
      '(?<mark>=>|[^"])',
    ].join('|'),
    'uy',
  ),
);

/** Block comments nest in Rust, which a pattern cannot follow. */
const lexer: Lexer = (text, at) => {
  if (!text.startsWith('/*', at)) return simpleLexer(text, at);
  const edges = /\/\*|\*\//g;
  edges.lastIndex = at;
  let depth = 0;
  for (let edge = edges.exec(text); edge; edge = edges.exec(text)) {
    depth += edge[0] === '/*' ? 1 : -1;
    if (!depth) return { end: edges.lastIndex };
  }
  return undefined;
};

/** Tokens without what rustfmt changes: last commas, and braces around the one expression of a closure or match arm. */
function plain(items: readonly Token[]): Token[] {
  const unwrapped = items.flatMap((item, index) => {
    if (item.kind === 'string') return token('string', item.text.replace(/\\\n\s*/g, ''));
    if (item.kind !== 'brackets') return item;
    const inner = plain(item.items);
    const isArm = isMark(items[index - 1], '=>');
    const isOptional = item.text === '{' && (isArm || isMark(items[index - 1], '|'));
    if (!isOptional || !inner.length || inner.some((part) => isMark(part, ';')))
      return token('brackets', item.text, inner);
    return isArm && !isMark(items[index + 1], ',') ? [...inner, token('mark', ',')] : inner;
  });
  const isLayout = (index: number): boolean => index === unwrapped.length - 1 || isBrackets(unwrapped[index - 1], '{');
  // rustfmt also ends a last `return`, `break` or `continue` with a semicolon.
  const leaves = unwrapped.some((item) => item.kind === 'word' && /^(return|break|continue)$/.test(item.text));
  return unwrapped.filter(
    (item, index) =>
      !(isMark(item, ',') && isLayout(index)) && !(leaves && isMark(item, ';') && index === unwrapped.length - 1),
  );
}

/** True for `#[test]`, `#[tokio::test]`, `#[rstest]`, `#[test_case(1)]` and the like. */
const marksTest = (attribute: Token): boolean =>
  /(^|_|rs|prop)test(_case|_matrix)?$|^quickcheck$/.test(
    attribute.items.findLast((item) => item.kind === 'word')?.text ?? '',
  );

/** Every test module has `#[cfg(test)]`. Any other `cfg` can switch its tests off. */
const isCondition = (attribute: Token): boolean =>
  isWord(attribute.items[0], 'cfg') && spell(attribute.items) !== 'cfg (test)';

function* testsIn(items: readonly Token[], titles: readonly string[], outerConditions: string): Generator<TestCode> {
  let conditions = outerConditions;
  let attributes: Token[] = [];
  let head: Token[] = [];
  for (const [index, item] of items.entries()) {
    if (isBrackets(item, '[') && isMark(items[index - 1], '#')) attributes.push(item);
    else if (isBrackets(item, '[') && isMark(items[index - 1], '!') && isMark(items[index - 2], '#')) {
      if (isCondition(item)) conditions += spell([item]);
      head = [];
    } else if (isBrackets(item, '{')) {
      const nameAfter = (keyword: string): string | undefined =>
        head.find((_, at) => isWord(head[at - 1], keyword))?.text;
      const [functionName, moduleName] = [nameAfter('fn'), nameAfter('mod')];
      const inner = conditions + spell(attributes.filter(isCondition));
      if (functionName && attributes.some(marksTest))
        yield {
          titles: [...titles, functionName],
          code: conditions + spell([...attributes, ...head, item]),
          names: wordsIn([item]),
        };
      else if (moduleName) yield* testsIn(item.items, [...titles, moduleName], inner);
      // A macro such as `proptest! { … }` may hold tests too.
      else if (isMark(head.at(-1), '!')) yield* testsIn(item.items, titles, inner);
      [attributes, head] = [[], []];
    } else if (isMark(item, ';')) [attributes, head] = [[], []];
    else if (!isMark(item, '#')) head.push(item);
  }
}

export function rustTests(text: string): TestCode[] | undefined {
  const tree = tokenTree(text, lexer);
  return tree && [...testsIn(plain(tree), [], '')];
}
