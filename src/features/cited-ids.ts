// Citations of IDs that count wherever they stand.
import { groupBy, unique } from '../support/collections.ts';
import { joins, matchAt, NUMBER, type NumberRange, THROUGH, WORD } from './citation-syntax.ts';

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

export function citedIds(text: string, { known, lengths }: IdIndex, span: NumberRange): Set<string> {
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
