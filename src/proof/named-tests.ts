// Which tests name a feature: those whose title, suite or file name holds its ID.

import { joins, WORD } from '../features/citation-syntax.ts';
import { indexIds } from '../features/cited-ids.ts';
import { citedNumbers } from '../features/cited-numbers.ts';
import type { Feature } from '../features/feature.ts';
import { isNumbered, keyOf, titleOf } from '../features/feature.ts';
import { groupBy, unique } from '../support/collections.ts';
import { nameOf } from '../support/paths.ts';
import type { TestResult } from './reports/report.ts';

const WORD_START = new RegExp(`(?<![${WORD}])[${WORD}]|[^\\s${WORD}]`, 'g');

/** One spelling for `F-1`, `f_1` and, in a function's name, `TestF_1Sends`. */
function spelled(text: string): string {
  return keyOf(text.replace(/(?<=^Test)(?=[A-Z])|(?<=\d)(?=[A-Z][a-z])/g, '-')).replace(/[-_]+/g, '-');
}

/** Only the words, so that `test_user_logs_in` and "User logs in." are alike. */
function asTitle(text: string): string {
  return keyOf(text)
    .replace(/^test_?/, '')
    .replace(/[^\p{L}\p{N}]/gu, '');
}

/** File and function names often write `US-007` as `us007`, and `F001` as `f_001`. */
function respelled(id: string): string {
  return id.replace(/(?<=[a-z])-?(?=\d)/, (joint) => (joint ? '' : '-'));
}

/** In a sentence, anything as short as "F1" is more likely a key or a cell than the ID `F-1`. */
const SHORTEST_RESPELLED_IN_PROSE = 4;

export function testsByFeature(features: readonly Feature[], tests: readonly TestResult[]): Map<Feature, TestResult[]> {
  const identified = features.filter((feature) => feature.id !== undefined);
  const worded = identified.filter((feature) => !isNumbered(feature));
  const exact = groupBy(worded, (feature) => spelled(feature.label));
  const byId = new Map([...groupBy(worded, (feature) => respelled(spelled(feature.label))), ...exact]);
  const byNumber = groupBy(identified.filter(isNumbered), (feature) => Number(feature.label));
  // A feature without an ID is named by a title that is its text.
  const byText = groupBy(
    features.filter((feature) => feature.id === undefined && asTitle(titleOf(feature))),
    (feature) => asTitle(titleOf(feature)),
  );
  const { lengths } = indexIds([...byId.keys()]);
  const numbers = new Set(byNumber.keys());

  const idsIn = (text: string): string[] => {
    const ids: string[] = [];
    let position = 0;
    for (const { index } of text.matchAll(WORD_START)) {
      if (index < position) continue;
      // The lengths come longest first, so "V-009-C" does not name "V-009".
      const pieces = (lengths.get(text.charAt(index)) ?? []).map((length) => text.slice(index, index + length));
      const isId = (piece: string): boolean =>
        exact.has(piece) || (byId.has(piece) && (piece.length >= SHORTEST_RESPELLED_IN_PROSE || !text.includes(' ')));
      const id = pieces.find((piece) => isId(piece) && standsAlone(text, index, index + piece.length));
      if (id === undefined) continue;
      ids.push(id);
      position = index + id.length;
    }
    return ids;
  };
  // A test is about the numbers that it spells out, so a range counts only as its ends.
  const numbersIn = (text: string): number[] =>
    numbers.size > 0 ? [...citedNumbers(text, numbers, (from, to) => [from, to]).cited] : [];

  // Suites and files repeat for each of their tests.
  const known = new Map<string, Feature[]>();
  const featuresIn = (text: string): Feature[] => {
    const found = known.get(text) ?? [
      ...idsIn(spelled(text)).flatMap((id) => byId.get(id) ?? []),
      ...(byText.get(asTitle(text)) ?? []),
      ...numbersIn(spelled(text)).flatMap((number) => byNumber.get(number) ?? []),
    ];
    known.set(text, found);
    return found;
  };

  const named = tests.flatMap((test) =>
    unique([...test.titles, nameOf(test.file ?? '')].flatMap(featuresIn)).map((feature) => ({ feature, test })),
  );
  return new Map(
    [...groupBy(named, ({ feature }) => feature)].map(([feature, pairs]) => [feature, pairs.map(({ test }) => test)]),
  );
}

/** Not inside a word, nor inside a longer dotted number. */
function standsAlone(text: string, start: number, end: number): boolean {
  const isInNumber =
    /\d\.\d/.test(text.slice(end - 1, end + 2)) || /\d\.\d/.test(text.slice(Math.max(0, start - 2), start + 1));
  return !joins(text, end) && !isInNumber;
}
