// What the next shift needs from a handoff.
import { unique } from '../support/collections.ts';
import { inNumberOrder, lines, truncate } from '../support/text.ts';
import { writtenPart } from './block.ts';
import { isFilled, type Section, sectionsOf } from './sections.ts';

const RISKS = /broken|unverified|risk|blocker|known issue|风险|阻塞|riesgo|риск|위험/i;
const NEXT = /\bnext|下一步|次の|siguiente|próxim|следующ|다음/i;
const LABELS = ['Broken Or Unverified', 'Next Best Step', 'Next step', 'Next steps', 'Risks', 'Blockers'];
/** What marks an entry of a log: a date, or the number of a session. */
export const ENTRY_STAMP = /\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d)?|(?<=(?:session|iteration|shift) #?)\d+/i;

function show({ title, body }: Section): string {
  return `${title.replace(/[*_]/g, '')}:\n${body.join('\n').trim()}`;
}

/** The entries of a log, newest first, whichever way it is written. Empty for a file that is no log. */
function logEntries(sections: readonly Section[]): Section[] {
  const stamped = sections.filter((section) => ENTRY_STAMP.test(section.title));
  const depth = stamped.reduce((least, section) => Math.min(least, section.depth), Infinity);
  const entries = stamped.filter((section) => section.depth === depth);
  const [first, last] = [entries[0], entries.at(-1)].map((entry) => ENTRY_STAMP.exec(entry?.title ?? '')?.[0] ?? '');
  return inNumberOrder(first ?? '') > inNumberOrder(last ?? '') ? entries : entries.reverse();
}

/** The latest entry of a log, or else the risks and the next step, or else the end of the file. */
export function digestHandoff(handoff: string, length: number): string {
  const sections = sectionsOf(handoff, LABELS);
  const [latest, ...older] = logEntries(sections);
  const wanted = [RISKS, NEXT].flatMap(
    (kind) => sections.findLast((one) => kind.test(one.title) && isFilled(one)) ?? [],
  );
  if (latest && (older.length > 0 || wanted.length === 0)) return truncate(show(latest), length);
  if (wanted.length > 0) return wanted.map((section) => truncate(show(section), length / wanted.length - 1)).join('\n');
  const text = writtenPart(handoff).trim();
  return text.length <= length
    ? text
    : `…\n${lines(text.slice(2 - length))
        .slice(1)
        .join('\n')}`;
}

/** What a branch's note says is broken or unverified. A note with no such section is digested like any handoff. */
export function risksIn(note: string, length: number): string {
  const risks = sectionsOf(note, LABELS).filter((section) => RISKS.test(section.title) && isFilled(section));
  if (risks.length === 0) return digestHandoff(note, length);
  // The body of a section includes its subsections, whose lines must not be shown twice.
  const bodyLines = unique(risks.flatMap(({ body }) => body.filter((line) => line.trim() !== '')));
  return truncate(bodyLines.join('\n').trim(), length);
}

/** The last few entries of a decision log, one line each. */
export function recentDecisions(log: string, count: number): string[] {
  const sections = sectionsOf(log);
  const dated = logEntries(sections);
  const entries = dated.length > 0 ? dated : sections.filter((section) => section.depth === 2).reverse();
  if (entries.length === 0)
    return lines(log)
      .filter((line) => /^[-*] /.test(line))
      .reverse()
      .slice(0, count)
      .map((line) => line.slice(2));
  return entries
    .slice(0, count)
    .map(({ title, body }) =>
      [title, body.find((line) => /^[^#]*\S/.test(line) && !line.startsWith('#'))].filter(Boolean).join(': '),
    );
}
