// Edits that change only the bytes they must. jsonc-parser's own `modify` reformats the lines around an edit.
import { applyEdits, type Edit, type Node, parseTree } from 'jsonc-parser';
import { isObject, type JsonPath } from './json.ts';

export interface JsonEdit {
  /** A key of an existing object, or the index just past the end of an existing array. */
  at: JsonPath;
  /** Undefined removes what is there. */
  value: unknown;
  /** A new key goes last, unless it is to go first, or after a key that the object has. */
  first?: boolean;
  after?: string;
  /** Spread the value over several lines even where its neighbours each stand on one. */
  spread?: boolean;
}

/** Prettier and Biome keep an array on one line if it fits this width. Doing the same keeps their checks green. */
const LINE_WIDTH = 80;

/** A file's text and its habits. */
interface Source {
  text: string;
  root: Node;
  newline: string;
  indentStep: string;
}

/** Takes and returns the file's text with its BOM, if it has one. */
export function editJson(text: string, edits: readonly JsonEdit[]): string {
  const source = read(text);
  // Neighbours share a comma. So a removal, and a write into what is empty, has to see the result of the edit before.
  const mustWait = ({ at, value }: JsonEdit): boolean => value === undefined || !parentOf(source, at).children?.length;
  const written = applyEdits(
    text,
    edits.filter((edit) => !mustWait(edit)).map((edit) => writing(source, edit)),
  );
  return edits.filter(mustWait).reduce((current, edit) => {
    const now = read(current);
    return applyEdits(current, edit.value === undefined ? removing(now, edit.at) : [writing(now, edit)]);
  }, written);
}

function read(withBom: string): Source {
  const text = withBom.replace(/^\ufeff/, ' ');
  return {
    text,
    root: parseTree(text) as Node,
    newline: text.includes('\r\n') ? '\r\n' : '\n',
    indentStep: /\n([ \t]+)\S/.exec(text)?.[1] ?? '  ',
  };
}

function writing(source: Source, { at, value, first, after, spread }: JsonEdit): Edit {
  const { text, newline, indentStep } = source;
  const key = at.at(-1) as string | number;
  const parent = parentOf(source, at);
  const existing = memberOf(parent, key);
  const neighbour = existing ?? (after ? memberOf(parent, after) : undefined) ?? parent.children?.at(first ? 0 : -1);
  const [name, sibling] = neighbour?.type === 'property' ? (neighbour.children ?? []) : [];
  const colon = name && sibling ? text.slice(endOf(name), sibling.offset) : ': ';
  const label = parent.type === 'array' ? '' : `${JSON.stringify(key)}${colon}`;

  if (!neighbour) {
    const outer = indentAt(text, parent.offset);
    const inner = outer + indentStep;
    const content = spread
      ? `${newline}${inner}${label}${onLines(source, value, inner, 0)}${newline}${outer}`
      : label + onOneLine(value, ' ');
    return { offset: parent.offset + 1, length: parent.length - 2, content };
  }

  const space = colon.endsWith(' ') ? ' ' : '';
  const gap = spaceBefore(text, neighbour.offset) || space;
  const json =
    gap.includes('\n') || spread
      ? onLines(source, value, indentAt(text, neighbour.offset), label.length)
      : onOneLine(value, space);
  if (existing) return { offset: contentOf(existing).offset, length: contentOf(existing).length, content: json };
  return first
    ? { offset: neighbour.offset, length: 0, content: `${label}${json},${gap}` }
    : { offset: endOf(neighbour), length: 0, content: `,${gap}${label}${json}` };
}

function removing(source: Source, at: JsonPath): Edit[] {
  const parent = parentOf(source, at);
  const member = memberOf(parent, at.at(-1) as string | number);
  if (!member) return [];
  const members = parent.children as Node[];
  const [previous, next] = [members[members.indexOf(member) - 1], members[members.indexOf(member) + 1]];
  const cut = (start: number, end: number): Edit[] => [{ offset: start, length: end - start, content: '' }];
  if (previous) return cut(endOf(previous), endOf(member));
  return next ? cut(member.offset, next.offset) : cut(parent.offset + 1, endOf(parent) - 1);
}

function onOneLine(value: unknown, space: string): string {
  if (Array.isArray(value)) return `[${value.map((item) => onOneLine(item, space)).join(`,${space}`)}]`;
  if (!isObject(value) || Object.keys(value).length === 0) return JSON.stringify(value);
  const members = Object.entries(value).map(
    ([key, item]) => `${JSON.stringify(key)}:${space}${onOneLine(item, space)}`,
  );
  return `{${space}${members.join(`,${space}`)}${space}}`;
}

/** `taken` is how much of the line, besides its indentation, goes to the key and a comma. */
function onLines(source: Source, value: unknown, indent: string, taken: number): string {
  if (typeof value !== 'object' || value === null || Object.keys(value).length === 0) return JSON.stringify(value);
  const isArray = Array.isArray(value);
  if (isArray && value.every((item) => typeof item !== 'object')) {
    const line = onOneLine(value, ' ');
    if (indent.replaceAll('\t', '  ').length + taken + line.length <= LINE_WIDTH) return line;
  }
  const inner = indent + source.indentStep;
  const members = Object.entries(value).map(([key, item], index, all) => {
    const label = isArray ? '' : `${JSON.stringify(key)}: `;
    const comma = index < all.length - 1 ? ',' : '';
    return inner + label + onLines(source, item, inner, label.length + comma.length) + comma;
  });
  return [isArray ? '[' : '{', ...members, indent + (isArray ? ']' : '}')].join(source.newline);
}

function parentOf({ root }: Source, at: JsonPath): Node {
  return at.slice(0, -1).reduce((node: Node, step) => contentOf(memberOf(node, step) as Node), root);
}

/** An item of an array, or a key with its value. Of a repeated key, the last: that is the one JSON.parse keeps. */
function memberOf(node: Node, step: string | number): Node | undefined {
  if (node.type === 'array') return node.children?.[Number(step)];
  return node.children?.findLast((property) => property.children?.[0]?.value === step);
}

function contentOf(member: Node): Node {
  return member.type === 'property' ? (member.children?.[1] as Node) : member;
}

function endOf(node: Node): number {
  return node.offset + node.length;
}

function spaceBefore(text: string, offset: number): string {
  let start = offset;
  while (/\s/.test(text.charAt(start - 1))) start--;
  return text.slice(start, offset);
}

/** The indentation of the line that holds `offset`. The first line has none, whatever stands in for its BOM. */
function indentAt(text: string, offset: number): string {
  const start = text.lastIndexOf('\n', offset) + 1;
  return start === 0 ? '' : (/^[ \t]*/.exec(text.slice(start, offset))?.[0] ?? '');
}
