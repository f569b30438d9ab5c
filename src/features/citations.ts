// Which features a commit message names.
import { unique } from '../support/collections.ts';
import { GateError } from '../support/errors.ts';
import { LIMITS } from '../support/limits.ts';
import { squeeze } from '../support/text.ts';
import { type Feature, isNumbered, keyOf } from './feature.ts';

export interface Citations {
  cites(feature: Feature): boolean;
  citesAny(): boolean;
}

/** Letters and digits of scripts that put spaces between words. CJK text, and anything else, is a boundary. */
const WORD = 'a-z0-9\\u00c0-\\u00d6\\u00d8-\\u00f6\\u00f8-\\u06ff\\u1e00-\\u1fff';
const WORD_CHARACTER = new RegExp(`[${WORD}]`);
const TOKENS = new RegExp(`[${WORD}]+|\\S`, 'g');
const THROUGH = '(?:[-–—~]|\\.\\.\\.?|to|through|至|到)';
const NUMBER = '(\\d{1,15})(?![a-z0-9]|\\.\\d)';

/** A word that makes the number after it a feature. After "feat:" or "test:" a plain number is only a count. */
const NUMBER_WORD = new RegExp(
  `(?:(?<![${WORD}])(?:(?:feature|feat|test|task|item)s?|story|stories|f)|功能|特性|测试|任务|機能|기능)` +
    '(?:(?<=features?): ?|[ _-]?[(\\[]?|: ?\\[?(?=#))(?:no\\.? ?|id:? ?)?#? ?(?=\\d)' +
    `|(?<![${WORD}])#(?=\\d{1,15}[-–]#?\\d)`,
  'g',
);
const FIRST_NUMBER = new RegExp(NUMBER, 'y');
const NEXT_NUMBER = new RegExp(
  `(?:(${THROUGH}| ${THROUGH} (?=#|f\\d)| (?:to|through) )|,? ?(?:[,&+/、和]|and) ?)[#f]?${NUMBER}`,
  'y',
);
const RANGE_JOINT = new RegExp(` ?${THROUGH} ?`, 'y');
const SHORT_END = new RegExp(`(?:(${THROUGH})|[/,])${NUMBER}`, 'y');

function matchAt(pattern: RegExp, text: string, index: number): RegExpExecArray | null {
  pattern.lastIndex = index;
  return pattern.exec(text);
}

/** Indexes the IDs once, as a replay reads many messages against one list. */
export function citationReader(features: readonly Feature[]): (message: string) => Citations {
  const numbered = new Set<number>();
  const named = new Set<string>();
  for (const feature of features) {
    if (isNumbered(feature)) numbered.add(Number(feature.label));
    // "007" is no pull request, so it also counts without a word.
    if (!isNumbered(feature) || /^0\d/.test(feature.label)) named.add(feature.key);
  }
  const lengths = unique([...named].map((id) => id.length)).sort((left, right) => right - left);

  return (message) => {
    const text = keyOf(squeeze(message));
    const span = rangeCounter();
    const ids = named.size > 0 ? citedIds(text, named, lengths, span) : new Set<string>();
    const numbers = numbered.size > 0 ? citedNumbers(text, numbered, span) : new Set<number>();
    const isQuoted = (feature: Feature): boolean =>
      feature.id === undefined && quotationsOf(feature).some((words) => quotes(text, words));
    return {
      cites: (feature) =>
        ids.has(feature.key) || (isNumbered(feature) && numbers.has(Number(feature.label))) || isQuoted(feature),
      citesAny: () => ids.size > 0 || numbers.size > 0 || (numbered.size > 0 && features.some(isQuoted)),
    };
  };
}

const quotations = new WeakMap<Feature, string[]>();

function quotationsOf(feature: Feature): string[] {
  const texts = quotations.get(feature) ?? feature.texts.map((words) => keyOf(words).replace(/[.。]$/, ''));
  quotations.set(feature, texts);
  return texts;
}

type Span = (from: number, to: number) => number[];

function rangeCounter(): Span {
  let spanned = 0;
  return (from, to) => {
    const length = Math.max(0, to - from + 1);
    spanned += length;
    if (spanned > LIMITS.citedInRanges) {
      throw new GateError(
        `The ranges in the commit message span more than the limit of ${LIMITS.citedInRanges} IDs.`,
        'cite only the features that the commit works on.',
      );
    }
    return Array.from({ length }, (_, offset) => from + offset);
  };
}

function joins(text: string, index: number): boolean {
  return WORD_CHARACTER.test(text.charAt(index - 1)) && WORD_CHARACTER.test(text.charAt(index));
}

function quotes(text: string, words: string): boolean {
  for (let start = words ? text.indexOf(words) : -1; start !== -1; start = text.indexOf(words, start + 1)) {
    if (!joins(text, start) && !joins(text, start + words.length)) return true;
  }
  return false;
}

function citedIds(text: string, known: ReadonlySet<string>, lengths: readonly number[], span: Span): Set<string> {
  // The longest ID wins, so that "auth-login" does not cite "auth", nor "1.2.3" cite "1.2" or "2.3".
  const idAt = (start: number): string | undefined => {
    for (const length of lengths) {
      const end = start + length;
      const id = text.slice(start, end);
      if (!known.has(id) || joins(text, end)) continue;
      const inLongerNumber =
        /^\.\d/.test(text.slice(end, end + 2)) || /\d\.$/.test(text.slice(Math.max(0, start - 2), start));
      if (!(inLongerNumber && /^[\d.]+$/.test(id))) return id;
    }
    return undefined;
  };
  const cited = new Set<string>();
  let position = 0;
  for (const { index } of text.matchAll(TOKENS)) {
    const id = index < position ? undefined : idAt(index);
    if (id === undefined) continue;
    cited.add(id);
    position = index + id.length;

    const digits = /\d{1,15}$/.exec(id.slice(-15))?.[0];
    if (digits === undefined) continue;
    const stem = id.slice(0, -digits.length);
    const idOf = (number: number): string => stem + String(number).padStart(digits.length, '0');
    const citeRange = (from: number, to: number): void => {
      for (const number of span(from, to)) if (known.has(idOf(number))) cited.add(idOf(number));
    };
    const joint = matchAt(RANGE_JOINT, text, position);
    const last = joint ? idAt(position + joint[0].length) : undefined;
    if (last?.startsWith(stem) && /^\d+$/.test(last.slice(stem.length))) {
      citeRange(Number(digits), Number(last.slice(stem.length)));
      continue;
    }
    // F015-018 and F015/016
    let previous = Number(digits);
    for (let short = matchAt(SHORT_END, text, position); short; short = matchAt(SHORT_END, text, position)) {
      const number = Number(short[2]);
      if (!known.has(idOf(number)) || number < previous) break;
      citeRange(short[1] ? previous : number, number);
      previous = number;
      position += short[0].length;
    }
  }
  return cited;
}

function citedNumbers(text: string, known: ReadonlySet<number>, span: Span): Set<number> {
  const cited = new Set<number>();
  let position = 0;
  for (const word of text.matchAll(NUMBER_WORD)) {
    const first = word.index < position ? null : matchAt(FIRST_NUMBER, text, word.index + word[0].length);
    if (!first) continue;
    let previous = Number(first[1]);
    cited.add(previous);
    position = first.index + first[0].length;
    for (let next = matchAt(NEXT_NUMBER, text, position); next; next = matchAt(NEXT_NUMBER, text, position)) {
      const number = Number(next[2]);
      const isRange = next[1] !== undefined && known.has(previous) && known.has(number);
      for (const member of isRange ? span(previous, number) : [number]) cited.add(member);
      previous = number;
      position += next[0].length;
    }
  }
  return new Set([...cited].filter((number) => known.has(number)));
}
