// Text that fills a field and says nothing.
import { normalized } from './text.ts';

const MONTH =
  '(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\\b\\.?';

/** Each pattern has a cheap sign before it. As one expression they take 9 ms to compile, which a hook would feel. */
const DATES: [sign: RegExp, pattern: RegExp][] = [
  [/\d{4}/, /\d{4}[-/.]\d\d?[-/.]\d\d?(?:[Tt](?=\d))?|\d\d?[-/.]\d\d?[-/.]\d{4}/g],
  [/[年년]/, /\d{4} ?[年년] ?\d\d? ?[月월] ?\d\d? ?[日일]/g],
  [
    /\d:\d/,
    /\d\d?:\d\d(?::\d\d(?:[.,]\d{1,9})?)?(?: ?(?:[ap]m\b|z\b|utc|gmt|[a-z]{1,2}[sd]t\b|[+-]\d\d:?\d\d)){0,4}/gi,
  ],
  [
    /\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z.,]* +\d/i,
    new RegExp(
      `\\b(?:${MONTH} {1,4}\\d\\d?(?:st|nd|rd|th)?\\b,?(?: {1,4}\\d{4})?|\\d\\d?(?:st|nd|rd|th)? ${MONTH},? \\d{4})`,
      'gi',
    ),
  ],
  [/mon|tue|wed|thu|fri|sat|sun/i, /\b(?:mon|tue|wed|thu|fri|sat|sun)(?:day|sday|nesday|rsday|urday)?\b/gi],
];

export function withoutDates(text: string): string {
  return DATES.reduce((rest, [sign, pattern]) => (sign.test(rest) ? rest.replace(pattern, ' ') : rest), text);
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
