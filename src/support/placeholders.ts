// Text that fills a field and says nothing.
import { normalized } from './text.ts';

const MONTH =
  '(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\\.?';
const TIME =
  '\\d{1,2}:\\d\\d(?::\\d\\d(?:[.,]\\d{1,9})?)?(?: ?[ap]m\\b)?(?: ?(?:z|utc|gmt|[a-z]{1,2}[sd]t)\\b)?(?: ?[+-]\\d\\d:?\\d\\d)?';
const DATES = new RegExp(
  [
    `\\d{4}[-/.]\\d\\d?[-/.]\\d\\d?(?:t${TIME})?`,
    '\\d\\d?[-/.]\\d\\d?[-/.]\\d{4}',
    '\\d{4} ?[年년] ?\\d\\d? ?[月월] ?\\d\\d? ?[日일]',
    `\\b${MONTH} {1,2}\\d\\d?(?:st|nd|rd|th)?\\b,?(?: ${TIME})?(?: \\d{4})?`,
    `\\b\\d\\d?(?:st|nd|rd|th)? ${MONTH},? \\d{4}`,
    '\\b(?:mon|tue|wed|thu|fri|sat|sun)(?:day|sday|nesday|rsday|urday)?\\b',
    TIME,
  ].join('|'),
  'gi',
);

export function withoutDates(text: string): string {
  return text.replace(DATES, ' ');
}

/** A link in angle brackets is no slot. */
const SLOT = /^[^\p{L}\p{N}<]*<(?!\w+:\/\/)[^<>]*>[^\p{L}\p{N}]*$/u;

/** The letters and digits of a text, in lower case, without its dates and template slots such as `<reason>`. */
export function substance(text: string): string {
  return withoutDates(normalized(text, 'NFKC').replace(SLOT, ''))
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
}

/** Nothing but a blank, punctuation, a date, a template slot or a promise to write something later. */
export function isUnfilled(text: string): boolean {
  return /^(?:todo|tbd|tba|tbc|fixme|wip|placeholder|x{3,}|待定|待补充|待填写|)$/.test(substance(text));
}
