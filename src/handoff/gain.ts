import { isUnfilled, withoutDates } from '../support/placeholders.ts';
import { eachLine, normalized } from '../support/text.ts';
import { writtenPart } from './block.ts';

/** Chinese and Japanese have no spaces, so each of their characters is a word. So is a tick or a cross. */
const WORD_BY_ITSELF = /[\u3040-\u9fff✅❌✓✔✗☑]/g;
/** U+FFFD stands for a letter that was saved in a legacy code page. */
const WORDS = /[\p{L}\p{M}\p{N}\ufffd]{1,1000}|[✅❌✓✔✗☑]/gu;
const LINES_IN_CHUNK = 10_000;
/** How much of a text that has no new word is searched for new phrases. */
const MOST_REUSED_WORDS = 100_000;

function* wordsOf(line: string): Generator<string> {
  const spaced = withoutDates(normalized(line, 'NFKC')).toLowerCase().replace(WORD_BY_ITSELF, ' $& ');
  for (const [word] of spaced.matchAll(WORDS)) yield word;
}

/** Windows PowerShell appends UTF-16, in which a new date would look like new words. */
function written(handoff: string): string {
  return writtenPart(handoff.replace(/^\ufffd{2}|\0/g, ''));
}

/** The two texts without the whole lines that both begin or end with, which in a log is nearly all of them. */
function differingParts(before: string, after: string): [string, string] {
  const shortest = Math.min(before.length, after.length);
  let same = 0;
  while (same < shortest && before.charCodeAt(same) === after.charCodeAt(same)) same++;
  const start = same === 0 ? 0 : before.lastIndexOf('\n', same - 1) + 1;
  let tail = 0;
  while (
    tail < shortest - start &&
    before.charCodeAt(before.length - tail - 1) === after.charCodeAt(after.length - tail - 1)
  )
    tail++;
  const lineEnd = before.indexOf('\n', before.length - tail);
  const kept = lineEnd === -1 ? 0 : before.length - lineEnd;
  return [before.slice(start, before.length - kept), after.slice(start, after.length - kept)];
}

/** Counts of strings, from which each can be taken as often as it was added. */
class Stock {
  readonly #counts = new Map<string, number>();

  constructor(items: Iterable<string>) {
    for (const item of items) this.#counts.set(item, (this.#counts.get(item) ?? 0) + 1);
  }

  take(item: string): boolean {
    const left = this.#counts.get(item);
    if (left) this.#counts.set(item, left - 1);
    return Boolean(left);
  }
}

/** The lines of `text` that `other` does not account for, joined again, as one string is smaller than millions. */
function surplusLines(text: string, other: string): string {
  if (text === '' || other === '') return text;
  const stock = new Stock(eachLine(other));
  const chunks: string[] = [];
  let chunk: string[] = [];
  for (const line of eachLine(text)) {
    if (stock.take(line) || chunk.push(line) < LINES_IN_CHUNK) continue;
    chunks.push(chunk.join('\n'));
    chunk = [];
  }
  return [...chunks, ...chunk].join('\n');
}

/** True if `after` says something that `before` did not. Whitespace, wrapping, dates, order and deletions do not count. */
export function gainsText(before: string, after: string): boolean {
  const [earlier, later] = differingParts(written(before), written(after));
  const arrived = surplusLines(later, earlier);
  if (arrived === '') return false;
  const removed = surplusLines(earlier, later);
  const oldWords = new Stock(wordsOf(removed));
  const newLines: string[][] = [];
  let room = MOST_REUSED_WORDS;
  for (const line of eachLine(arrived)) {
    if (line === '' || (!line.includes('\ufffd') && isUnfilled(line))) continue;
    const words: string[] = [];
    for (const word of wordsOf(line)) {
      if (!oldWords.take(word)) return true;
      if (room-- > 0) words.push(word);
    }
    if (words.length > 2) newLines.push(words);
  }
  return joinsWordsAnew(newLines, removed);
}

/** A long handoff may be replaced by a short one that has no new word. Cutting words out joins only one new pair. */
function joinsWordsAnew(newLines: readonly string[][], removed: string): boolean {
  const pairsByLine = newLines.map((words) => words.slice(1).map((word, index) => `${words[index]} ${word}`));
  const unseen = new Set(pairsByLine.flat());
  let previous = '';
  for (const word of wordsOf(removed)) {
    unseen.delete(`${previous} ${word}`);
    if (unseen.size === 0) return false;
    previous = word;
  }
  return pairsByLine.some((pairs) => pairs.filter((pair) => unseen.has(pair)).length > 1);
}
