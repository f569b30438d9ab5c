// A handoff as a tree that can be written back as it was: headings hold their sections, and a line holds what is
// indented under it.
import { lines } from '../support/text.ts';

export interface Item {
  /** The blank lines before it. */
  gap: string[];
  /** One line, or a whole fenced block. */
  text: string;
  /** 1 to 6 for a heading, and higher for a line the more it is indented. An item holds the next ones of higher rank. */
  rank: number;
  children: Item[];
}

const LINE_RANK = 7;
const DEEPEST_INDENT = 64;

export const isHeading = ({ rank }: Item): boolean => rank < LINE_RANK;
export const headingTitle = ({ text }: Item): string => text.replace(/^ *#+/, '').trim();

function rankOf(line: string): number {
  const indent = line.length - line.trimStart().length;
  return /^ {0,3}(#{1,6})(?:[ \t]|$)/.exec(line)?.[1]?.length ?? LINE_RANK + Math.min(indent, DEEPEST_INDENT);
}

/** The root has rank 0 and no text. Blank lines at the end are left out. */
export function outlineOf(text: string): Item {
  const root: Item = { gap: [], text: '', rank: 0, children: [] };
  const open = [root];
  let gap: string[] = [];
  let fence: string | undefined;
  for (const line of lines(text.replace(/^\uFEFF/, '').trimEnd())) {
    const marks = /^\s*(`{3,}(?!`)(?!.*`)|~{3,})/.exec(line)?.[1];
    if (fence) (open.at(-1) as Item).text += `\n${line}`;
    else if (line.trim() === '') gap.push(line);
    else {
      const item: Item = { gap, text: line, rank: rankOf(line), children: [] };
      while ((open.at(-1) as Item).rank >= item.rank) open.pop();
      open.at(-1)?.children.push(item);
      open.push(item);
      gap = [];
    }
    if (marks && (!fence || marks.startsWith(fence))) fence = fence ? undefined : marks;
  }
  return root;
}

/** The lines of some items, with everything that they hold. */
export function linesOf(items: readonly Item[]): string[] {
  return items.flatMap(({ gap, text, children }) => [...gap, ...lines(text), ...linesOf(children)]);
}

/** The text of a file, with the BOM, the line endings and the last line break of `model`. */
export function writtenLike(model: string, items: readonly Item[]): string {
  const newline = model.includes('\r\n') ? '\r\n' : '\n';
  const end = model.trim() === '' ? newline : model.slice(model.trimEnd().length);
  return (model.startsWith('\uFEFF') ? '\uFEFF' : '') + linesOf(items).join(newline) + end;
}
