import type { Node } from '@babel/types';
import { isNode, propertyNameOf, stringIn } from '../syntax/javascript.ts';

/** The fields of a node that say where and how it was written, not what it does. */
const LAYOUT = new Set(['start', 'end', 'loc', 'range', 'extra', 'shorthand', 'selfClosing', 'closingElement', 'raw']);

/** The children of a JSX element. Formatters rewrap their text, and write a space at the end of a line as `{' '}`. */
function jsxChildren(children: readonly Node[]): string {
  const parts = children.map((child) => {
    if (child.type === 'JSXText') return child.value.replace(/^\s*\n\s*|\s*\n\s*$/g, '').replace(/\s+/g, ' ');
    if (child.type !== 'JSXExpressionContainer') return codeOf(child);
    return child.expression.type === 'JSXEmptyExpression' ? '' : (stringIn(child.expression) ?? codeOf(child));
  });
  return parts.join('');
}

/** The operands of `a && (b && c)`, whose brackets a formatter drops. */
const operands = (node: Node, operator: string): Node[] =>
  node.type === 'LogicalExpression' && node.operator === operator
    ? [...operands(node.left, operator), ...operands(node.right, operator)]
    : [node];

/** Syntax as text that is the same however the code was formatted, quoted or commented. */
export function codeOf(value: unknown): string {
  if (Array.isArray(value)) return `[${value.filter((item) => item?.type !== 'EmptyStatement').map(codeOf)}]`;
  if (!isNode(value)) return JSON.stringify(value) ?? '';
  const text = stringIn(value);
  if (text !== undefined) return JSON.stringify(text);
  if (value.type === 'LogicalExpression') return value.operator + codeOf(operands(value, value.operator));
  if (value.type === 'TemplateElement') return JSON.stringify(value.value.cooked ?? value.value.raw);
  if (value.type === 'RegExpLiteral') return `/${value.pattern}/${[...value.flags].sort()}`;
  let code = `${value.type}(`;
  for (const [field, inner] of Object.entries(value)) {
    if (LAYOUT.has(field) || inner === undefined || inner === null || inner === false) continue;
    if (field === 'children') code += jsxChildren(inner);
    else code += `${field}:${codeOf(field === 'key' ? (propertyNameOf(value) ?? inner) : inner)};`;
  }
  return `${code})`;
}
