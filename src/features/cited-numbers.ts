// Citations of integer IDs and positions, which need a word before them.
import { Mentions, matchAt, NUMBER, type NumberRange, THROUGH, WORD } from './citation-syntax.ts';

/** A word that makes the number after it a feature. After "feat:" or "test:" a plain number is only a count. */
const NUMBER_WORD = new RegExp(
  `(?:(?<![${WORD}])(?:(?:feature|feat|test|task|item|(?<![_.-])id)s?|story|stories|f)|功能|特性|测试|任务|機能|기능)` +
    '(?:(?<=features?|ids?): ?|[ _-]?[(\\[]?|: ?\\[?(?=#))(?:no\\.? ?|id:? ?)?#? ?(?=\\d)' +
    `|(?<![${WORD}])#(?=\\d{1,15}[-–]#?\\d)`,
  'g',
);
const FIRST_NUMBER = new RegExp(NUMBER, 'y');
const NEXT_NUMBER = new RegExp(
  `(?:(${THROUGH}| ${THROUGH} (?=#|f\\d)| (?:to|through) )|,? ?(?:[,&+/、和]|and) ?)[#f]?${NUMBER}`,
  'y',
);
/** A few words may describe a number, as in "#20 (edit) and #21". The next one then needs its "#". */
const AFTER_REMARK = new RegExp(
  `()(?: ?\\([^()]{1,80}\\)|:? [^\\d#().;:!?]{1,60}?),? ?(?:[,&+、和]| and) ?#${NUMBER}`,
  'y',
);

export function citedNumbers(text: string, known: ReadonlySet<number>, span: NumberRange): Mentions<number> {
  const mentions = new Mentions<number>();
  const add = (numbers: number[]): void => mentions.add(numbers.filter((number) => known.has(number)));
  let position = 0;
  const following = (): RegExpExecArray | null =>
    matchAt(NEXT_NUMBER, text, position) ?? matchAt(AFTER_REMARK, text, position);
  for (const word of text.matchAll(NUMBER_WORD)) {
    const first = word.index < position ? null : matchAt(FIRST_NUMBER, text, word.index + word[0].length);
    if (!first) continue;
    let previous = Number(first[1]);
    let group = [previous];
    position = first.index + first[0].length;
    for (let next = following(); next; next = following()) {
      const number = Number(next[2]);
      if (next[1] && known.has(previous) && known.has(number)) {
        for (const member of span(previous, number)) group.push(member);
      } else {
        add(group);
        group = [number];
      }
      previous = number;
      position += next[0].length;
    }
    add(group);
  }
  return mentions;
}
