import { assignedNames, definitionIn, inScope, parsePython, type Statement } from '../syntax/python.ts';
import { flatten, isBrackets, isMark, spell, splitAt, type Token, token, wordsIn } from '../syntax/tokens.ts';
import { sharedCode, type TestCode } from './written-test.ts';

/** After one of these words, round brackets group an expression. After any other word they make a call. */
const KEYWORDS = new Set(
  'and as assert await del elif else except for from if import in is not or raise return while with yield'.split(' '),
);
/** A formatter adds or drops brackets around whatever lies between one of these and one of the next. */
const OPENS_CLAUSE = /^(assert|await|del|elif|except|for|if|import|in|return|while|with|yield|,|->|:|[-+*/|&]?=)$/;
const ENDS_CLAUSE = /^(,|=|in|as|for)$/;

/** A string without its choice of quotes, as a prefix and a content. */
function stringParts({ text }: Token): [prefix: string, content: string] {
  const [, prefix = '', , content = ''] = /^(\w*)("""|'''|"|')([\s\S]*)\2$/.exec(text) ?? [];
  const unquoted = content.replace(/\\([\s\S])/g, (escaped, next) => (`"'`.includes(next) ? next : escaped));
  const flags = prefix.toLowerCase().replace('u', '');
  // Formatters also tidy the expressions inside an f-string, and drop an `f` that does nothing.
  const tidied = unquoted.replace(/\{[^{}]*\}/g, (field) => field.replaceAll("'", '"').replaceAll(' ', ''));
  return flags.includes('f') && unquoted.includes('{') ? [flags, tidied] : [flags.replace('f', ''), unquoted];
}

const endsValue = (item: Token | undefined): boolean =>
  !!item && item.kind !== 'mark' && !(item.kind === 'word' && KEYWORDS.has(item.text));

/** Tokens with one spelling for each string, number and trailing comma. */
function plain(items: readonly Token[]): Token[] {
  const result: Token[] = [];
  for (const [index, item] of items.entries()) {
    if (item.kind === 'string') {
      const [prefix, content] = stringParts(item);
      const joined = result.at(-1)?.kind === 'string' ? result.pop()?.text.slice(0, -1) : `${prefix}"`;
      result.push(token('string', `${joined}${content}"`));
    } else if (item.kind === 'brackets') {
      // The comma in `(1,)` and `a[1,]` makes a tuple. Any other last comma is layout.
      const mayBeTuple =
        item.text === (endsValue(items[index - 1]) ? '[' : '(') && splitAt(item.items, ',').length === 1;
      const inner = plain(isMark(item.items.at(-1), ',') && !mayBeTuple ? item.items.slice(0, -1) : item.items);
      const isLone = item.text === '(' && !endsValue(items[index - 1]) && inner.length === 1;
      result.push((isLone && inner[0]) || token('brackets', item.text, unwrapped(inner, true)));
    } else if (/^\.?\d/.test(item.text))
      result.push(token('word', item.text.toLowerCase().replace(/^\./, '0.').replace(/\.$/, '.0').replace('e+', 'e')));
    else result.push(item);
  }
  return result;
}

/** Tokens without the brackets that a formatter puts around a long clause. */
function unwrapped(tokens: readonly Token[], isInBrackets = false): Token[] {
  // `assert (a, b)` is always true, and `f((a, b))` has one argument, so there the brackets of a tuple matter.
  const keepsTuples = isInBrackets || /^(assert|if|elif|while)$/.test(tokens[0]?.text ?? '');
  return tokens.flatMap((item, index) => {
    const [before, after] = [tokens[index - 1], tokens[index + 1]];
    const isClause = (!before || OPENS_CLAUSE.test(before.text)) && (!after || ENDS_CLAUSE.test(after.text));
    if (!isClause || !isBrackets(item, '(') || !item.items.length) return item;
    return keepsTuples && item.items.some((inner) => isMark(inner, ',')) ? item : item.items;
  });
}

const isDocstring = ({ tokens }: Statement): boolean => tokens.every((item) => item.kind === 'string');

function codeOf({ decorators, tokens, body }: Statement): string {
  const block = body.filter((statement) => !isDocstring(statement)).map(codeOf);
  return `${decorators.map((line) => `@${spell(plain(line))}\n`).join('')}${spell(unwrapped(plain(tokens)))}{${block.join('\n')}}`;
}

const namesIn = ({ tokens, body }: Statement): string[] => [...wordsIn(tokens), ...body.flatMap(namesIn)];

const digestOf = sharedCode(codeOf);

const SKIPS_OR_REPEATS = /^(skip|skipif|skipIf|skipUnless|xfail|expectedFailure|parametrize|importorskip)$/;

function* testsIn(
  statements: readonly Statement[],
  titles: readonly string[],
  conditions: string,
  outerVariables: ReadonlyMap<string, Statement>,
): Generator<TestCode> {
  const scope = inScope(statements);
  const assignments = scope.flatMap((statement) =>
    definitionIn(statement) ? [] : assignedNames(statement).map((name): [string, Statement] => [name, statement]),
  );
  const variables = new Map([...outerVariables, ...assignments]);
  // A table or a marker that is kept in a variable counts like one written in place.
  const named = (tokens: readonly Token[]): Statement[] =>
    flatten(tokens).flatMap(({ text }) => variables.get(text) ?? []);
  const markers = (lines: readonly Token[][]): string =>
    lines
      .filter((line) =>
        flatten([...line, ...named(line).flatMap(({ tokens }) => tokens)]).some(({ text }) =>
          SKIPS_OR_REPEATS.test(text),
        ),
      )
      .map((line) => spell(unwrapped(plain(line))) + named(line).map(digestOf))
      .join();
  const blockMarkers = statements.filter(({ tokens }) => /^(pytestmark|pytest)$/.test(tokens[0]?.text ?? ''));
  const switchedOff = assignments.filter(([name]) => name === '__test__').map(([, statement]) => codeOf(statement));
  const here = conditions + markers(blockMarkers.map(({ tokens }) => tokens)) + switchedOff;
  function* visit(block: readonly Statement[], around: string): Generator<TestCode> {
    for (const statement of block) {
      const definition = definitionIn(statement);
      if (!definition) yield* visit(statement.body, around + spell(unwrapped(plain(statement.tokens))));
      else if (definition.kind === 'class')
        yield* testsIn(statement.body, [...titles, definition.name], around + markers(statement.decorators), variables);
      else if (definition.name.startsWith('test'))
        yield {
          titles: [...titles, definition.name],
          code: around + named(statement.decorators.flat()).map(digestOf) + codeOf(statement),
          names: statement.body.flatMap(namesIn),
        };
    }
  }
  yield* visit(statements, here);
}

export function pythonTests(text: string): TestCode[] | undefined {
  const statements = parsePython(text);
  return statements && [...testsIn(statements, [], '', new Map())];
}
