// The sections of a handoff: Markdown headings, bold or "Name:" labels, or the keys of a JSON file.
import { groupBy, unique } from '../support/collections.ts';
import { objectIn, stringsIn } from '../support/json.ts';
import { isUnfilled, substance } from '../support/placeholders.ts';
import { eachLine } from '../support/text.ts';
import { writtenPart } from './block.ts';

export const SCAFFOLD_SECTIONS = [
  'Verified Now',
  'Changed This Session',
  'Broken Or Unverified',
  'Next Best Step',
  'Commands',
];

export interface Section {
  title: string;
  /** 1 to 6 for a heading. A label is deeper than any heading. */
  depth: number;
  /** Up to the next section that is not deeper. */
  body: string[];
}

const LABEL_DEPTH = 7;
const LONGEST_TITLE = 200;

/** `labels` are the titles that count as a section when a plain line starts with them. */
export function sectionsOf(handoff: string, labels: readonly string[] = []): Section[] {
  const sections: Section[] = [];
  walk(handoff, labels, (section) => {
    sections.push(section);
    return (line) => section.body.push(line);
  });
  return sections;
}

/** For each of the names that some section has: whether such a section is filled in. No lines are kept. */
export function filledSections(handoff: string, names: readonly string[]): Map<string, boolean> {
  const filled = new Map<string, boolean>();
  const byTitle = groupBy(names, substance);
  walk(handoff, names, (section) => {
    const own = titlesOf(section).flatMap((title) => byTitle.get(title) ?? []);
    let waiting = own.filter((name) => !filled.get(name));
    for (const name of waiting) filled.set(name, false);
    return (line) => {
      if (waiting.length === 0 || !saysSomething(line)) return;
      for (const name of waiting) filled.set(name, true);
      waiting = [];
    };
  });
  return filled;
}

/** Calls `begin` for each section. The function that it returns is given each line of that section's body. */
function walk(handoff: string, labels: readonly string[], begin: (section: Section) => (line: string) => void): void {
  const fromJson = objectIn(handoff);
  if (fromJson) {
    for (const [title, inner] of Object.entries(fromJson))
      stringsIn(inner).forEach(begin({ title, depth: 1, body: [] }));
    return;
  }
  const wanted = new Set(labels.map(substance));
  let open: { depth: number; take(line: string): void }[] = [];
  let fence: string | undefined;
  const visit = (line: string, nextLine: string): void => {
    const marks = /^ {0,3}(`{3,}(?!`)(?!.*`)|~{3,})/.exec(line)?.[1];
    const heading = fence || marks ? undefined : headingOf(line, nextLine, wanted);
    if (marks && (!fence || marks.startsWith(fence))) fence = fence ? undefined : marks;
    if (heading) open = open.filter((section) => section.depth < heading.depth);
    for (const section of open) section.take(line);
    if (!heading) return;
    const take = begin({ ...heading, body: [] });
    heading.body.forEach(take);
    open.push({ depth: heading.depth, take });
  };
  let previous: string | undefined;
  for (const line of eachLine(withoutComments(writtenPart(handoff)))) {
    if (previous !== undefined) visit(previous, line);
    previous = line;
  }
  visit(previous ?? '', '');
}

function headingOf(line: string, nextLine: string, labels: ReadonlySet<string>): Section | undefined {
  const start = line.slice(0, LONGEST_TITLE);
  const marked = /^ {0,3}(#{1,6})(?:[ \t]|$)/.exec(start);
  if (marked) return { title: start.slice(marked[0].length).trim(), depth: marked[1]?.length ?? 1, body: [] };
  const underline = /^ {0,3}[^\s\-*+>|=]/.test(start) && /^ {0,3}(={3,}|-{3,})$/.exec(nextLine.trimEnd())?.[1];
  if (underline) return { title: start.trim(), depth: underline.startsWith('=') ? 1 : 2, body: [] };
  const [title = ''] = labels.size > 0 ? start.split(/[:：]/, 1) : [];
  if (title === '' || !labels.has(substance(title))) return undefined;
  return { title, depth: LABEL_DEPTH, body: [line.slice(title.length + 1)] };
}

function withoutComments(text: string): string {
  const [first = '', ...rest] = text.split('<!--');
  return first + rest.map((part) => part.slice(part.includes('-->') ? part.indexOf('-->') + 3 : 0)).join('');
}

/** A title may carry a number, an emoji, a date or a remark in brackets. */
function titlesOf({ title }: Section): string[] {
  return unique([title, title.replace(/^\W*\d+\W|[(（].*/g, '')]).map(substance);
}

/** A heading, a fence, or a template's prompt that still ends in its colon. */
const SCAFFOLDING = /^ {0,3}(?:#{1,6}\s|```+[^`]*$|~~~)|[:：]\*{0,2}$/;

function saysSomething(line: string): boolean {
  return line !== '' && !SCAFFOLDING.test(line.trimEnd()) && !isUnfilled(line);
}

export function isFilled(section: Section): boolean {
  return section.body.some(saysSomething);
}
