// The sections of a handoff: Markdown headings, bold or "Name:" labels, or the keys of a JSON file.
import { objectIn, stringsIn } from '../support/json.ts';
import { isUnfilled, substance } from '../support/placeholders.ts';
import { lines } from '../support/text.ts';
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
  const fromJson = objectIn(handoff);
  if (fromJson) return Object.entries(fromJson).map(([title, inner]) => ({ title, depth: 1, body: stringsIn(inner) }));
  const wanted = new Set(labels.map(substance));
  const all = lines(withoutComments(writtenPart(handoff)));
  const sections: Section[] = [];
  let open: Section[] = [];
  let fence: string | undefined;
  for (const [index, line] of all.entries()) {
    const marks = /^ {0,3}(`{3,}(?!`)(?!.*`)|~{3,})/.exec(line)?.[1];
    const heading = fence || marks ? undefined : headingOf(line, all[index + 1] ?? '', wanted);
    if (marks && (!fence || marks.startsWith(fence))) fence = fence ? undefined : marks;
    if (heading) open = open.filter((section) => section.depth < heading.depth);
    for (const section of open) section.body.push(line);
    if (heading) {
      open.push(heading);
      sections.push(heading);
    }
  }
  return sections;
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
export function isTitled(section: Section, name: string): boolean {
  const wanted = substance(name);
  return [section.title, section.title.replace(/^\W*\d+\W|[(（].*/g, '')].some((title) => substance(title) === wanted);
}

/** A heading, a fence, or a template's prompt that still ends in its colon. */
const SCAFFOLDING = /^ {0,3}(?:#{1,6}\s|```+[^`]*$|~~~)|[:：]\*{0,2}$/;

export function isFilled(section: Section): boolean {
  return section.body.some((line) => !SCAFFOLDING.test(line.trimEnd()) && !isUnfilled(line));
}
