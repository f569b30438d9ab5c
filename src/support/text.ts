const decoder = new TextDecoder();

/** UTF-8 without its BOM. */
export function decode(bytes: Uint8Array): string {
  return decoder.decode(bytes);
}

const PIECE_BYTES = 64 * 1024;

/**
 * Whether some line of a file matches one of the patterns, which may look only for ASCII. Each byte is taken as one
 * character, a piece at a time, which is many times as fast as decoding a large file.
 */
export function hasLineMatching(bytes: Buffer, patterns: readonly RegExp[]): boolean {
  const hasBom = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf;
  for (let start = hasBom ? 3 : 0; start < bytes.length; ) {
    const end = bytes.indexOf(0x0a, start + PIECE_BYTES) + 1 || bytes.length;
    const piece = bytes.toString('latin1', start, end);
    if (patterns.some((pattern) => pattern.test(piece))) return true;
    start = end;
  }
  return false;
}

/** Normalising takes quadratic time over a run of combining marks, so a run that no language has is broken up. */
export function normalized(text: string, form: 'NFC' | 'NFKC' = 'NFC'): string {
  return (text.length > 500 ? text.replace(/[\p{M}\uff9e\uff9f]{30}/gu, '$&\u034f') : text).normalize(form);
}

/** The same string for texts that differ only in whitespace or Unicode composition. */
export function squeeze(text: string): string {
  return /[^ -~]| {2}/.test(text) ? normalized(text).replace(/\s+/g, ' ').trim() : text.trim();
}

/** The same string for names that differ only in letter case, `-`, `_` or spaces. */
export function fold(name: string): string {
  return normalized(name)
    .toLowerCase()
    .replace(/[-_\s]/g, '');
}

/** A key under which "9" sorts before "10". A collator would do it too, and takes 7 ms to load. */
export function inNumberOrder(text: string): string {
  return text.replace(/\d+/g, (digits) => digits.padStart(12, '0'));
}

export function truncate(text: string, length: number): string {
  if (text.length <= length) return text;
  return `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

/** One line of at most `length` characters. */
export function clip(text: string, length: number): string {
  return truncate(squeeze(text.slice(0, length * 8)), length);
}

/** Drops colour codes, and control characters that could move a terminal's cursor or reorder its text. */
export function printable(text: string): string {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: they are what is being removed
  return text.replace(/\x1b\[[0-?]*[ -/]*[@-~]|[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g, '');
}

export const CLEAR_LINE = '\r\x1b[K';

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** "a, b and 3 more" */
export function listSome(items: readonly string[], most = 5): string {
  const shown = items.slice(0, most).join(', ');
  return items.length > most ? `${shown} and ${items.length - most} more` : shown;
}

export function lines(text: string): string[] {
  return text.split(/\r?\n/);
}

/** As `lines`, one at a time, for a text that may have millions. */
export function* eachLine(text: string): Generator<string> {
  for (let start = 0; start <= text.length; ) {
    const found = text.indexOf('\n', start);
    const end = found === -1 ? text.length : found;
    yield text.slice(start, found > start && text[found - 1] === '\r' ? end - 1 : end);
    start = end + 1;
  }
}

export function indent(text: string, spaces: number): string {
  return text.replace(/^(?=.)/gm, ' '.repeat(spaces));
}

/** One word for a POSIX shell. */
export function shellWord(text: string): string {
  if (/^[\w@%+=:,./-]+$/.test(text)) return text;
  return /["$`\\!]/.test(text) ? `'${text.replaceAll("'", "'\\''")}'` : `"${text}"`;
}
