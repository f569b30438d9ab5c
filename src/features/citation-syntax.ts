// What the forms of citation share: token boundaries, numbers and ranges.
import { GateError } from '../support/errors.ts';
import { LIMITS } from '../support/limits.ts';

/** Letters and digits of scripts that put spaces between words. CJK text, and anything else, is a boundary. */
export const WORD = 'a-z0-9\\u00c0-\\u00d6\\u00d8-\\u00f6\\u00f8-\\u06ff\\u1e00-\\u1fff';
const WORD_CHARACTER = new RegExp(`[${WORD}]`);
export const THROUGH = '(?:[-–—~]|\\.\\.\\.?|to|through|至|到)';
export const NUMBER = '(\\d{1,15})(?![a-z0-9]|\\.\\d)';

export function matchAt(pattern: RegExp, text: string, index: number): RegExpExecArray | null {
  pattern.lastIndex = index;
  return pattern.exec(text);
}

/** True if `index` lies inside a word. */
export function joins(text: string, index: number): boolean {
  return WORD_CHARACTER.test(text.charAt(index - 1)) && WORD_CHARACTER.test(text.charAt(index));
}

/** The IDs or numbers that a message holds. */
export class Mentions<Item> {
  readonly cited = new Set<Item>();
  /** Those that stand by themselves, outside any range. */
  readonly named = new Set<Item>();

  /** Takes one item, or the members of one range. */
  add(members: readonly Item[]): void {
    for (const member of members) this.cited.add(member);
    if (members.length === 1) this.named.add(members[0] as Item);
  }
}

export type NumberRange = (from: number, to: number) => number[];

export function rangeCounter(): NumberRange {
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
