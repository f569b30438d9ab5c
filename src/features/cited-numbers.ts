// Citations of integer IDs and positions, which need a word before them.
import { matchAt, NUMBER, type NumberRange, THROUGH, WORD } from './citation-syntax.ts';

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

export function citedNumbers(text: string, known: ReadonlySet<number>, span: NumberRange): Set<number> {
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
