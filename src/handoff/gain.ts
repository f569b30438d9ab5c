import { surplus } from '../support/collections.ts';
import { isUnfilled, withoutDates } from '../support/placeholders.ts';
import { lines, normalized } from '../support/text.ts';
import { writtenPart } from './block.ts';

/** Chinese and Japanese have no spaces, so each of their characters is a word. So is a tick or a cross. */
const WORD_BY_ITSELF = /[\u3040-\u9fff✅❌✓✔✗☑]/g;
/** U+FFFD stands for a letter that was saved in a legacy code page. */
const WORDS = /[\p{L}\p{M}\p{N}\ufffd]{1,1000}|[✅❌✓✔✗☑]/gu;

function wordsOf(line: string): string[] {
  return withoutDates(normalized(line, 'NFKC')).toLowerCase().replace(WORD_BY_ITSELF, ' $& ').match(WORDS) ?? [];
}

/** Windows PowerShell appends UTF-16, in which a new date would look like new words. */
function writtenLines(handoff: string): string[] {
  return lines(writtenPart(handoff.replace(/^\ufffd{2}|\0/g, '')));
}

function wordPairs(words: readonly string[]): string[] {
  return words.slice(1).map((word, index) => `${words[index]} ${word}`);
}

/** True if `after` says something that `before` did not. Whitespace, wrapping, dates, order and deletions do not count. */
export function gainsText(before: string, after: string): boolean {
  const earlier = writtenLines(before);
  const later = writtenLines(after);
  const arrived = surplus(later, earlier);
  if (arrived.length === 0) return false;
  const newLines = arrived.filter((line) => line.includes('\ufffd') || !isUnfilled(line)).map(wordsOf);
  const oldWords = surplus(earlier, later).flatMap(wordsOf);
  if (surplus(newLines.flat(), oldWords).length > 0) return true;
  // A long handoff may be replaced by a short one that has no new word. Cutting words out joins only one new pair.
  const oldPairs = new Set(wordPairs(oldWords));
  return newLines.some((words) => wordPairs(words).filter((pair) => !oldPairs.has(pair)).length > 1);
}
