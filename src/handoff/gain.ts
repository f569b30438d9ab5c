import { isUnfilled, withoutDates } from '../support/placeholders.ts';
import { withoutSharedLines } from '../support/shared-lines.ts';
import { decode, eachLine, normalized } from '../support/text.ts';
import { BLOCK_START, writtenPart } from './block.ts';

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

function* trimmedLines(text: string): Generator<string> {
  for (const line of eachLine(text)) yield line.trim();
}

/** The lines of `text` that `other` does not account for, joined again, as one string is smaller than millions. */
function surplusLines(text: string, other: string): string {
  if (text === '' || other === '') return text;
  const stock = new Stock(trimmedLines(other));
  const chunks: string[] = [];
  let chunk: string[] = [];
  for (const line of trimmedLines(text)) {
    if (!stock.take(line)) chunk.push(line);
    if (chunk.length < LINES_IN_CHUNK) continue;
    chunks.push(chunk.join('\n'));
    chunk = [];
  }
  return [...chunks, ...chunk].join('\n');
}

/** True if `after` says something that `before` did not. Whitespace, wrapping, dates, order and deletions do not count. */
export function gainsText(before: string, after: string): boolean {
  const [earlier, later] = [written(before), written(after)];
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

/** As `gainsText`, for files. Most of a long log is never decoded. */
export function fileGainsText(before: readonly Buffer[], after: Buffer): boolean {
  const [only, ...others] = before;
  // The generated block is found by its markers, which would be cut as shared lines.
  if (!only || others.length > 0 || [only, after].some((bytes) => bytes.includes(BLOCK_START)))
    return gainsText(before.map(decode).join('\n'), decode(after));
  const [removed, arrived] = withoutSharedLines(only, after);
  return gainsText(decode(removed), decode(arrived));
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
