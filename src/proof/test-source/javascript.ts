import type { CallExpression, Node, Program } from '@babel/types';
import { childrenOf, isFunction, nodesUnder, parseJavaScript, propertyNameOf, stringIn } from '../syntax/javascript.ts';
import { codeOf } from './javascript-code.ts';
import { ANY_TEXT, sharedCode, type TestCode } from './written-test.ts';

type Kind = 'test' | 'suite';

/** A callee such as `test.concurrent.each(table)`, taken apart. */
interface Chain {
  root: string;
  words: string[];
  /** What the chain is called with on the way: tables and conditions. */
  inputs: Node[];
}

/** What surrounds a piece of a test file. */
interface Surroundings {
  titles: string[];
  /** The code around it that can skip or repeat a test. */
  conditions: string;
  /** The declarations in each enclosing block, innermost first. */
  scopes: ReadonlyMap<string, Node>[];
  /** The parameter of the enclosing test, through which node:test declares subtests. */
  context?: string;
}

const words = (text: string): string[] => text.split(' ');
const TESTS = words('it test specify fit xit xtest xspecify');
const SUITES = words('describe suite context fdescribe xdescribe xcontext');
const SKIPS = words('skip todo fails failing fail fixme skipIf runIf if todoIf');
const TABLES = words('each for');
/** Anything else after `test.`, such as `beforeEach` or `step`, declares no test. */
const MODIFIERS = new Set([
  ...SKIPS,
  ...TABLES,
  ...words('only concurrent sequential serial parallel shuffle slow extend'),
]);
/** What `each` fills in: `%s`, `%#`, `$name`, `$a.b` and `$0`. */
const PLACEHOLDER = /%%|%[sdifjoOpc#$]|\$[\p{ID_Continue}#]+(?:\.\p{ID_Continue}+)*/gu;

function chainOf(node: Node): Chain | undefined {
  if (node.type === 'Identifier') return { root: node.name, words: [], inputs: [] };
  const extend = (inner: Node, word: string[], inputs: Node[]): Chain | undefined => {
    const chain = chainOf(inner);
    return chain && { root: chain.root, words: [...chain.words, ...word], inputs: [...chain.inputs, ...inputs] };
  };
  if (node.type === 'MemberExpression') return extend(node.object, [propertyNameOf(node) ?? ''], []);
  if (node.type === 'CallExpression') return extend(node.callee, [], node.arguments);
  if (node.type === 'TaggedTemplateExpression') return extend(node.tag, [], [node.quasi]);
  // As in `(onLinux ? it : it.skip)('title', …)`.
  return node.type === 'ConditionalExpression' ? extend(node.consequent, [], [node]) : undefined;
}

function kindOf(chain: Chain, kinds: ReadonlyMap<string, Kind>, context?: string): Kind | undefined {
  const isSubtest = chain.root === context && chain.words[0] === 'test';
  let kind = isSubtest ? 'test' : chain.root === context ? undefined : kinds.get(chain.root);
  for (const word of chain.words) {
    if (kind && SUITES.includes(word)) kind = 'suite';
    else if (!MODIFIERS.has(word) && !TESTS.includes(word)) return undefined;
  }
  return kind;
}

/** The names that declare tests and suites in a file: the usual ones, and those that it imports or derives. */
function kindsIn(program: Program): Map<string, Kind> {
  const kinds = new Map<string, Kind>([
    ...TESTS.map((name): [string, Kind] => [name, 'test']),
    ...SUITES.map((name): [string, Kind] => [name, 'suite']),
  ]);
  for (const statement of program.body) {
    const node = ('declaration' in statement && statement.declaration) || statement;
    for (const specifier of node.type === 'ImportDeclaration' ? node.specifiers : []) {
      const imported = specifier.type === 'ImportSpecifier' ? specifier.imported : undefined;
      const name = imported?.type === 'Identifier' ? imported.name : specifier.local.name;
      const isTest = imported
        ? /[a-z](Test|It)$/.test(name)
        : 'source' in node && stringIn(node.source) === 'node:test';
      const kind = kinds.get(name) ?? (isTest ? 'test' : undefined);
      if (kind) kinds.set(specifier.local.name, kind);
    }
    for (const { id, init } of node.type === 'VariableDeclaration' ? node.declarations : []) {
      const chain = init && chainOf(init);
      const kind = chain && kindOf(chain, kinds);
      if (kind && id.type === 'Identifier') kinds.set(id.name, kind);
    }
  }
  return kinds;
}

function titleOf(node: Node): string {
  if (node.type === 'TemplateLiteral') return node.quasis.map(({ value }) => value.cooked).join(ANY_TEXT);
  if (node.type === 'BinaryExpression' && node.operator === '+') return titleOf(node.left) + titleOf(node.right);
  return stringIn(node) ?? ANY_TEXT;
}

function declarationsIn(statements: readonly Node[]): Map<string, Node> {
  const declared = new Map<string, Node>();
  for (const statement of statements) {
    const node = ('declaration' in statement && statement.declaration) || statement;
    if (node.type === 'FunctionDeclaration' && node.id) declared.set(node.id.name, node);
    for (const { id, init } of node.type === 'VariableDeclaration' ? node.declarations : [])
      if (id.type === 'Identifier' && init) declared.set(id.name, init);
  }
  return declared;
}

const digestOf = sharedCode<Node>(codeOf);

const declarationOf = (name: string, { scopes }: Surroundings): Node | undefined =>
  scopes.find((scope) => scope.has(name))?.get(name);

/** Some code with the declarations that it names, so that a table kept in a variable counts like one written in place. */
function withDeclarations(nodes: readonly Node[], around: Surroundings): string {
  const named = nodes
    .flatMap((node) => [...nodesUnder(node)])
    .flatMap((node) => (node.type === 'Identifier' ? node.name : []));
  const declarations = [...new Set(named)].flatMap((name) => declarationOf(name, around) ?? []);
  return [...nodes, ...declarations.filter((node) => !isFunction(node))].map(digestOf).join();
}

/** What can skip or repeat the tests that a call declares, apart from its callback. */
function conditionsOf(call: CallExpression, chain: Chain, around: Surroundings): string {
  const skips = [chain.root.startsWith('x') ? 'skip' : '', ...chain.words].filter((word) => SKIPS.includes(word));
  const options = call.arguments.flatMap((argument) =>
    argument.type === 'ObjectExpression' ? argument.properties : [],
  );
  const inputs = [...chain.inputs, ...options.filter((option) => SKIPS.includes(propertyNameOf(option) ?? ''))];
  // A name such as `onLinux` may itself be `describe.skipIf(…)`. Fixtures made by `extend` are not the test's own code.
  const alias = declarationOf(chain.root, around);
  const derived = alias && chainOf(alias);
  const aliased = derived && !derived.words.includes('extend') && derived.root !== 'require' ? codeOf(alias) : '';
  return skips.join() + aliased + (inputs.length ? withDeclarations(inputs, around) : '');
}

/** What decides whether, and how often, the code under an `if`, a loop or a `forEach` runs. */
function controlOf(node: Node): Node | undefined {
  if (node.type === 'IfStatement') return node.test;
  if (node.type === 'ForOfStatement' || node.type === 'ForInStatement') return node.right;
  if (node.type === 'ForStatement') return node.test ?? undefined;
  const callee = node.type === 'CallExpression' ? node.callee : undefined;
  return callee?.type === 'MemberExpression' && propertyNameOf(callee) === 'forEach' ? callee.object : undefined;
}

/** A callback's parameters do not count, as a test may ask for a fixture and then not use it. */
function namesIn(argument: Node): string[] {
  const code = isFunction(argument) && 'body' in argument ? (argument.body as Node) : argument;
  return [...nodesUnder(code)].flatMap((node) => {
    if (node.type === 'ThisExpression' || node.type === 'Import' || node.type === 'ImportExpression') return node.type;
    return node.type === 'Identifier' || node.type === 'JSXIdentifier' ? node.name : [];
  });
}

function* testsUnder(node: Node, around: Surroundings, kinds: ReadonlyMap<string, Kind>): Generator<TestCode> {
  const chain = node.type === 'CallExpression' ? chainOf(node.callee) : undefined;
  const kind = chain && kindOf(chain, kinds, around.context);
  if (node.type === 'CallExpression' && chain && kind && declares(node, chain)) {
    const [first, ...rest] = node.arguments;
    const written = first ? titleOf(first) : ANY_TEXT;
    const hasTable = chain.words.some((word) => TABLES.includes(word));
    const title = hasTable ? written.replace(PLACEHOLDER, (found) => (found === '%%' ? '%' : ANY_TEXT)) : written;
    const titles = [...around.titles, title];
    const conditions = around.conditions + conditionsOf(node, chain, around);
    const callback = node.arguments.find(isFunction);
    const parameter = callback && 'params' in callback ? callback.params[0] : undefined;
    const context = kind === 'test' && parameter?.type === 'Identifier' ? parameter.name : undefined;
    if (kind === 'test') {
      const named = rest.flatMap(
        (argument) => (argument.type === 'Identifier' && declarationOf(argument.name, around)) || [],
      );
      yield {
        titles,
        code: conditions + chain.words.filter((word) => !TESTS.includes(word)) + codeOf(rest) + named.map(digestOf),
        names: node.arguments.flatMap(namesIn),
      };
    }
    if (callback) yield* testsUnder(callback, { ...around, titles, conditions, context }, kinds);
    return;
  }
  let inner = around;
  const control = controlOf(node);
  if (control) inner = { ...around, conditions: around.conditions + withDeclarations([control], around) };
  if (node.type === 'Program' || node.type === 'BlockStatement') {
    const conditions = around.conditions + node.body.filter((statement) => skipsBlock(statement, kinds)).map(codeOf);
    inner = { ...around, conditions, scopes: [declarationsIn(node.body), ...around.scopes] };
  }
  for (const child of childrenOf(node)) yield* testsUnder(child, inner, kinds);
}

/** False for a call that only looks like a declaration: `it.each(table)` itself, or `test.skip(condition, reason)`. */
function declares(call: CallExpression, chain: Chain): boolean {
  const [first, ...rest] = call.arguments;
  if (!first || chain.words.at(-1) === 'extend') return false;
  if (rest.some(isFunction) || titleOf(first) !== ANY_TEXT) return true;
  return !chain.words.some((word) => SKIPS.includes(word) || word === 'slow') && (rest.length > 0 || isFunction(first));
}

/** True for Playwright's `test.skip(condition)`, which applies to every test in its block. */
function skipsBlock(statement: Node, kinds: ReadonlyMap<string, Kind>): boolean {
  const call = statement.type === 'ExpressionStatement' ? statement.expression : undefined;
  if (call?.type !== 'CallExpression') return false;
  const chain = chainOf(call.callee);
  return !!chain && kinds.has(chain.root) && SKIPS.includes(chain.words[0] ?? '') && !declares(call, chain);
}

export async function javaScriptTests(path: string, text: string): Promise<TestCode[] | undefined> {
  const program = await parseJavaScript(path, text);
  return program && [...testsUnder(program, { titles: [], conditions: '', scopes: [] }, kindsIn(program))];
}
