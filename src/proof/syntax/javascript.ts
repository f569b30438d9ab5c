import type { ParserPlugin } from '@babel/parser';
import type { Node, Program } from '@babel/types';

export const isJavaScript = (path: string): boolean => /\.[cm]?[jt]sx?$/i.test(path);
export const isTypeScript = (path: string): boolean => /\.[cm]?tsx?$/i.test(path);

/** The syntax tree of a JavaScript or TypeScript file, or undefined if it cannot be parsed. */
export async function parseJavaScript(path: string, text: string): Promise<Program | undefined> {
  const { parse } = await import('@babel/parser');
  // In a .ts file `<T>x` is a cast, so JSX must be off there. A .js file may hold JSX or Flow types.
  const dialect: ParserPlugin[] = !isTypeScript(path)
    ? ['jsx', 'flow']
    : /x$/i.test(path)
      ? ['typescript', 'jsx']
      : ['typescript'];
  try {
    return parse(text.replace(/^\uFEFF/, ''), {
      sourceType: 'unambiguous',
      errorRecovery: true,
      attachComment: false,
      allowAwaitOutsideFunction: true,
      plugins: [...dialect, 'decorators-legacy', 'decoratorAutoAccessors', 'deprecatedImportAssert'],
    }).program;
  } catch (error) {
    // Very deep nesting overflows the stack. Any other error is a fault of the gate, which must not pass for a verdict.
    if (error instanceof SyntaxError || error instanceof RangeError) return undefined;
    throw error;
  }
}

export const isNode = (value: unknown): value is Node => typeof (value as Node | null)?.type === 'string';

export function childrenOf(node: Node): Node[] {
  return Object.values(node).flat().filter(isNode);
}

/** A node and everything under it, in no particular order. */
export function* nodesUnder(root: Node): Generator<Node> {
  const waiting = [root];
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    yield node;
    for (const child of childrenOf(node)) waiting.push(child);
  }
}

/** The text of a string literal, or of a template with no `${}` in it. */
export function stringIn(node: Node | null | undefined): string | undefined {
  if (node?.type === 'StringLiteral') return node.value;
  return node?.type === 'TemplateLiteral' && !node.expressions.length
    ? (node.quasis[0]?.value.cooked ?? '')
    : undefined;
}

/** The name in `a.name`, `a['name']`, `{ name: 1 }` or a class member. Undefined if it is only known at run time. */
export function propertyNameOf(node: Node): string | undefined {
  const key = 'key' in node ? node.key : node.type === 'MemberExpression' ? node.property : undefined;
  return key?.type === 'Identifier' && !('computed' in node && node.computed) ? key.name : stringIn(key);
}

export const isFunction = (node: Node | null | undefined): boolean =>
  /^(Function(Declaration|Expression)|ArrowFunctionExpression|(Class|Object)Method)$/.test(node?.type ?? '');
