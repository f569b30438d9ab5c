import { surplus } from '../support/collections.ts';
import { withoutDates } from '../support/placeholders.ts';
import { lines } from '../support/text.ts';
import { writtenPart } from './block.ts';

/** Chinese and Japanese have no spaces, so each of their characters is a word. So is a tick or a cross. */
const WORDS = /[\u3040-\u9fff✅❌✓✔✗☑]|(?:(?![\u3040-\u9fff])[\p{L}\p{M}\p{N}])+/gu;

function wordsOf(line: string): string[] {
  return withoutDates(line.normalize('NFKC')).toLowerCase().match(WORDS) ?? [];
}

function wordPairs(words: readonly string[]): string[] {
  return words.slice(1).map((word, index) => `${words[index]} ${word}`);
}

/** True if `after` says something that `before` did not. Whitespace, wrapping, dates, order and deletions do not count. */
export function gainsText(before: string, after: string): boolean {
  const earlier = lines(writtenPart(before));
  const later = lines(writtenPart(after));
  const arrived = surplus(later, earlier);
  if (arrived.length === 0) return false;
  const newLines = arrived.map(wordsOf);
  const oldWords = surplus(earlier, later).flatMap(wordsOf);
  if (surplus(newLines.flat(), oldWords).length > 0) return true;
  // A long handoff may be replaced by a short one that has no new word. Cutting words out joins only one new pair.
  const oldPairs = new Set(wordPairs(oldWords));
  return newLines.some((words) => wordPairs(words).filter((pair) => !oldPairs.has(pair)).length > 1);
}
