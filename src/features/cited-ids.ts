// Citations of IDs that count wherever they stand.
import { groupBy, unique } from '../support/collections.ts';
import { joins, Mentions, matchAt, NUMBER, type NumberRange, THROUGH, WORD } from './citation-syntax.ts';

const TOKENS = new RegExp(`[${WORD}]+|\\S`, 'g');
const RANGE_JOINT = new RegExp(` ?${THROUGH} ?`, 'y');
const SHORT_END = new RegExp(`(?:(${THROUGH})|[/,])${NUMBER}`, 'y');

interface IdIndex {
  known: ReadonlySet<string>;
  /** For each first character, the lengths that IDs have, longest first. */
  lengths: ReadonlyMap<string, number[]>;
}

export function indexIds(ids: readonly string[]): IdIndex {
  const lengthsOf = (group: string[]): number[] =>
    unique(group.map((id) => id.length)).sort((left, right) => right - left);
  const groups = [...groupBy(ids, (id) => id.charAt(0))];
  return { known: new Set(ids), lengths: new Map(groups.map(([first, group]) => [first, lengthsOf(group)])) };
}

export function citedIds(text: string, { known, lengths }: IdIndex, span: NumberRange): Mentions<string> {
  // The longest ID wins, so that "auth-login" does not cite "auth", nor "1.2.3" cite "1.2" or "2.3".
  const idAt = (start: number): string | undefined => {
    for (const length of lengths.get(text.charAt(start)) ?? []) {
      const end = start + length;
      const id = text.slice(start, end);
      if (!known.has(id) || joins(text, end)) continue;
      const inLongerNumber =
        /^\.\d/.test(text.slice(end, end + 2)) || /\d\.$/.test(text.slice(Math.max(0, start - 2), start));
      if (!(inLongerNumber && /^[\d.]+$/.test(id))) return id;
    }
    return undefined;
  };
  const mentions = new Mentions<string>();
  let position = 0;
  for (const { index } of text.matchAll(TOKENS)) {
    const id = index < position ? undefined : idAt(index);
    if (id === undefined) continue;
    position = index + id.length;
    let group = [id];
    const digits = /\d{1,15}$/.exec(id.slice(-15))?.[0] ?? '';
    const stem = id.slice(0, id.length - digits.length);
    const idOf = (number: number): string => stem + String(number).padStart(digits.length, '0');
    // What follows may be the end of a range in full (F015-F018), or a number alone (F015-018 and F015/016).
    const nextStep = (previous: number): { id: string; length: number; isRange: boolean } | undefined => {
      const joint = matchAt(RANGE_JOINT, text, position)?.[0] ?? '';
      const last = joint ? idAt(position + joint.length) : undefined;
      if (last?.startsWith(stem) && /^\d+$/.test(last.slice(stem.length)))
        return { id: last, length: joint.length + last.length, isRange: true };
      const short = matchAt(SHORT_END, text, position);
      if (!short || !known.has(idOf(Number(short[2]))) || Number(short[2]) < previous) return undefined;
      return { id: idOf(Number(short[2])), length: short[0].length, isRange: short[1] !== undefined };
    };
    let previous = Number(digits);
    for (let step = digits ? nextStep(previous) : undefined; step; step = nextStep(previous)) {
      const number = Number(step.id.slice(stem.length));
      if (step.isRange) {
        for (const member of span(previous, number)) if (known.has(idOf(member))) group.push(idOf(member));
      } else {
        mentions.add(group);
        group = [];
      }
      group.push(step.id);
      previous = number;
      position += step.length;
    }
    mentions.add(group);
  }
  return mentions;
}
