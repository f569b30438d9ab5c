// Edits that change only the bytes they must. jsonc-parser's own `modify` reformats the lines around an edit.
import { applyEdits, type Edit, type Node, parseTree } from 'jsonc-parser';
import type { JsonPath } from './json.ts';

export interface JsonEdit {
  /** A key of an existing object, or the index just past the end of an existing array. */
  at: JsonPath;
  value: unknown;
  /** Put a new key first instead of last. */
  first?: boolean;
}

/** Takes and returns the file's text with its BOM, if it has one. */
export function editJson(source: string, edits: readonly JsonEdit[]): string {
  const text = source.replace(/^\ufeff/, ' ');
  const root = parseTree(text) as Node;
  return applyEdits(
    source,
    edits.map((edit) => toTextEdit(text, root, edit)),
  );
}

function toTextEdit(text: string, root: Node, { at, value, first }: JsonEdit): Edit {
  const key = at.at(-1) as string | number;
  const parent = at.slice(0, -1).reduce((node, step) => childOf(node, step) as Node, root);
  const existing = childOf(parent, key);
  const json = JSON.stringify(value);
  if (existing) return { offset: existing.offset, length: existing.length, content: json };

  const neighbour = parent.children?.at(first ? 0 : -1);
  const [name, sibling] = neighbour?.type === 'property' ? (neighbour.children ?? []) : [];
  const colon = name && sibling ? text.slice(name.offset + name.length, sibling.offset) : ': ';
  const content = parent.type === 'array' ? json : `${JSON.stringify(key)}${colon}${json}`;
  if (!neighbour) return { offset: parent.offset + 1, length: 0, content };

  let start = neighbour.offset;
  while (/\s/.test(text.charAt(start - 1))) start--;
  const gap = text.slice(start, neighbour.offset) || (colon.endsWith(' ') ? ' ' : '');
  return first
    ? { offset: neighbour.offset, length: 0, content: `${content},${gap}` }
    : { offset: neighbour.offset + neighbour.length, length: 0, content: `,${gap}${content}` };
}

/** Of a repeated key, the last: that is the one JSON.parse keeps. */
function childOf(node: Node, step: string | number): Node | undefined {
  if (node.type === 'array') return node.children?.[Number(step)];
  return node.children?.findLast((property) => property.children?.[0]?.value === step)?.children?.[1];
}
