// JSON as it is written, so that a merge can put pieces of several versions together without reformatting them.
import { type Node, parseTree } from 'jsonc-parser';
import type { JsonPath } from './json.ts';
import { agreed, mapVersions, type Versions } from './three-way.ts';

/** A value, with what stands between it and the commas or brackets around it. */
export class Written {
  readonly kind: 'object' | 'array' | 'scalar';
  /** The white space before it, or before its key. */
  readonly lead: string;
  /** The white space between it and the comma after it, where a line starts with its comma. */
  readonly trail: string;
  /** Its key, if it is in an object, and that key as written, up to the value. */
  readonly name: string | undefined;
  readonly head: string;
  readonly text: string;
  readonly #source: string;
  readonly #node: Node;
  #members: Written[] | undefined;

  constructor(source: string, member: Node) {
    const [key, node = member] = member.type === 'property' ? (member.children ?? []) : [];
    const end = node.offset + node.length;
    let [start, next] = [member.offset, end];
    while (/\s/.test(source.charAt(start - 1))) start--;
    while (/\s/.test(source.charAt(next))) next++;
    this.kind = node.type === 'object' || node.type === 'array' ? node.type : 'scalar';
    this.lead = source.slice(start, member.offset);
    this.trail = source[next] === ',' ? source.slice(end, next) : '';
    this.name = key?.value;
    this.head = source.slice(member.offset, node.offset);
    this.text = source.slice(node.offset, end);
    this.#source = source;
    this.#node = node;
  }

  /** Made on first use, as a merge never looks inside most features. */
  get members(): Written[] {
    this.#members ??= (this.#node.children ?? []).map((child) => new Written(this.#source, child));
    return this.#members;
  }
}

const indentOf = (text: string): string | undefined => /\n([ \t]+)\S/.exec(text)?.[1];

/**
 * Parses three versions of valid JSON. If one side changed the indentation or the line endings, all three get that
 * change, so that their pieces fit together. `asFile` puts back what the file has around its value, such as a BOM.
 */
export function parseVersions(texts: Versions<string>): { roots: Versions<Written>; asFile(value: string): string } {
  const choose = <Style>(styleOf: (text: string) => Style): Style =>
    agreed(mapVersions(texts, styleOf))?.value ?? styleOf(texts.ours);
  const [indent, newline] = [choose(indentOf), choose((text) => /\r?\n/.exec(text)?.[0]) ?? '\n'];
  const restyled = (text: string): string => {
    const own = indentOf(text);
    const reindented =
      own && indent && own !== indent ? text.replace(/(?<=\n)[ \t]+/g, (space) => space.replaceAll(own, indent)) : text;
    return reindented.includes('\r\n') === (newline === '\r\n') ? reindented : reindented.replace(/\r?\n/g, newline);
  };
  const start = choose((text) => text.slice(0, text.length - text.trimStart().length));
  const end = choose((text) => text.slice(text.trimEnd().length));
  return {
    roots: mapVersions(texts, (text) => {
      const json = restyled(text.trim());
      return new Written(json, parseTree(json) as Node);
    }),
    asFile: (value) => start + value + end,
  };
}

/** Makes a function that finds the value at a path. Of a repeated key it takes the last, as JSON.parse does. */
export function valueFinder(root: Written): (at: JsonPath) => Written {
  const indexes = new Map<Written, Map<string | number, Written>>();
  const step = (holder: Written, key: string | number): Written => {
    const index = indexes.get(holder) ?? new Map(holder.members.map((member, at) => [member.name ?? at, member]));
    indexes.set(holder, index);
    return index.get(key) as Written;
  };
  return (at) => at.reduce(step, root);
}

const closingSpace = ({ text }: Written): string => text.slice(text.slice(0, -1).trimEnd().length, -1);

/** A member of a merged object or array. `source` is the version whose spacing it keeps. */
export interface Piece {
  source: Written;
  text: string;
}

/** An object or array of these pieces, laid out like its versions. */
export function assemble(versions: Versions<Written | undefined>, pieces: readonly Piece[]): string {
  const filled = [versions.ours, versions.theirs, versions.base].flatMap((one) => (one?.members.length ? one : []));
  const relaid = agreed(versions, (one) => one?.members[0]?.lead)?.value;
  const model = relaid?.members.length ? relaid : filled[0];
  const [open, close] = (versions.ours ?? versions.theirs)?.kind === 'array' ? '[]' : '{}';
  if (!model || pieces.length === 0) return `${open}${close}`;
  const first = model.members[0]?.lead ?? '';
  const isSpread = first.includes('\n');
  const between = isSpread ? first : (filled.find((one) => one.members.length > 1)?.members[1]?.lead ?? ' ');
  const firsts = new Set(filled.map((one) => one.members[0]));
  // If a side put everything on one line, or spread it out, the other side's members follow.
  const isRelaid = filled.some((one) => one.members[0]?.lead !== first);
  const leadOf = (source: Written): string => (firsts.has(source) || isRelaid ? between : source.lead);
  const members = pieces.map(
    ({ source, text }, at) => (at === 0 ? first : leadOf(source)) + text + (at < pieces.length - 1 ? source.trail : ''),
  );
  return `${open}${members.join(',')}${closingSpace(model)}${close}`;
}
