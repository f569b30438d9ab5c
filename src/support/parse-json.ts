import { isUtf8 } from 'node:buffer';
import type { Content, DuplicateKey, Unreadable } from './content.ts';
import { LIMITS, megabytes, TOO_DEEP } from './limits.ts';
import { decode } from './text.ts';

export interface JsonDocument {
  text: string;
  value: unknown;
  duplicateKeys: DuplicateKey[];
}

export async function parseJson({ size, bytes }: Content): Promise<JsonDocument | Unreadable> {
  if (!bytes || size > LIMITS.fileBytes) {
    return { cause: `is ${megabytes(size)}, over the limit of ${megabytes(LIMITS.fileBytes)}`, overLimit: true };
  }
  if (!isUtf8(bytes)) return { cause: 'is not UTF-8 text (it may be saved as UTF-16 or in a legacy code page)' };
  if (hasTooManyValues(bytes))
    return { cause: `has more commas and brackets than the limit of ${LIMITS.values}`, overLimit: true };
  return parseText(decode(bytes));
}

async function parseText(text: string): Promise<JsonDocument | Unreadable> {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    return (await import('./json-source.ts')).syntaxError(text);
  }
  const keys = keysIn(value, 1);
  if (keys === Infinity) return TOO_DEEP;
  // JSON.parse drops a repeated key silently. The slower parser looks for one only if the counts differ.
  const duplicateKeys = keys === keysWritten(text) ? [] : (await import('./json-source.ts')).duplicateKeys(text);
  return { text, value, duplicateKeys };
}

/** Parsed, a file of nothing but brackets takes twenty times its size. */
function hasTooManyValues(bytes: Buffer): boolean {
  let values = 0;
  for (const mark of bytes.length > LIMITS.values ? Buffer.from(',[{') : []) {
    for (let at = bytes.indexOf(mark); at !== -1; at = bytes.indexOf(mark, at + 1)) {
      if (++values > LIMITS.values) return true;
    }
  }
  return false;
}

function keysIn(value: unknown, depth: number): number {
  if (typeof value !== 'object' || value === null) return 0;
  if (depth > LIMITS.nesting) return Infinity;
  let keys = 0;
  if (Array.isArray(value)) for (const item of value) keys += keysIn(item, depth + 1);
  else for (const key in value) keys += 1 + keysIn(value[key as keyof object], depth + 1);
  return keys;
}

const [SPACE, QUOTE, BACKSLASH] = [0x20, 0x22, 0x5c];

/** Colons that follow a closing quote: never fewer than the keys in the text, and rarely more. */
function keysWritten(text: string): number {
  let keys = 0;
  for (let colon = text.indexOf(':'); colon !== -1; colon = text.indexOf(':', colon + 1)) {
    let before = colon - 1;
    while (text.charCodeAt(before) <= SPACE) before--;
    const escaped = text.charCodeAt(before - 1) === BACKSLASH && text.charCodeAt(before - 2) !== BACKSLASH;
    if (text.charCodeAt(before) === QUOTE && !escaped) keys++;
  }
  return keys;
}
