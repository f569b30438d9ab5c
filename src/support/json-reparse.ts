// Parses a new version of a JSON text without parsing again the objects that it shares with an earlier one.
// Each of those is cut out and `null` put in its place. If what is left is valid JSON, and has a value at each of
// those places, then the whole text is valid too and differs only by the objects.
import { visit } from 'jsonc-parser';
import type { JsonObject } from './json.ts';
import { type JsonDocument, parseText, type Span, type Unreadable } from './parse-json.ts';

interface Earlier {
  text: string;
  /** In the order of the text, and none inside another. */
  spans: readonly Span[];
}

const STAND_IN = 'null';
/** A search may cross the whole text. Past this many, the rest is parsed as if it were new. */
const MOST_SEARCHES = 64;

/** The same result as `parseText`, with the spans of its objects where they could be told. */
export async function reparseText(text: string, earlier: Earlier): Promise<JsonDocument | Unreadable> {
  const { rest, shared } = withoutShared(text, earlier);
  const document = await parseText(rest);
  if ('cause' in document || document.duplicateKeys.length > 0) return parseText(text);
  const spans = putBack(rest, document.value, shared);
  return spans ? { ...document, text, spans } : parseText(text);
}

function withoutShared(text: string, earlier: Earlier): { rest: string; shared: Span[] } {
  const shared: Span[] = [];
  let rest = '';
  let position = 0;
  let shift = 0;
  let searches = 0;
  for (const { value, start, end, depth } of earlier.spans) {
    const source = earlier.text.slice(start, end);
    let found = start + shift;
    if (found < position || text.slice(found, found + source.length) !== source) {
      if (++searches > MOST_SEARCHES) break;
      found = text.indexOf(source, position);
      if (found === -1) continue;
    }
    rest += text.slice(position, found) + STAND_IN;
    shift = found - start;
    position = end + shift;
    shared.push({ value, start: found, end: position, depth });
  }
  return { rest: rest + text.slice(position), shared };
}

/** An object or array that the walk is inside, with the key or index that its next value has. */
interface Container {
  value: JsonObject;
  start: number;
  step: string | number;
}

function takeStep(container: Container): string | number {
  return typeof container.step === 'number' ? container.step++ : container.step;
}

/** Walks the text and its parsed value together. Undefined unless every stand-in is a value, as deep as before. */
function putBack(rest: string, root: unknown, shared: readonly Span[]): Map<unknown, Span> | undefined {
  const spans = new Map<unknown, Span>();
  const open: Container[] = [];
  let placed = 0;
  // How much of the whole text is missing before the place that the walk has reached.
  let cut = 0;
  const enter = (offset: number): void => {
    const parent = open.at(-1);
    const value = parent ? parent.value[takeStep(parent)] : root;
    open.push({ value: value as JsonObject, start: offset + cut, step: 0 });
  };
  visit(rest, {
    onObjectBegin: enter,
    onArrayBegin: enter,
    onArrayEnd: () => void open.pop(),
    onObjectEnd: (offset) => {
      const { value, start } = open.pop() as Container;
      spans.set(value, { value, start, end: offset + 1 + cut, depth: open.length });
    },
    onObjectProperty: (key) => {
      (open.at(-1) as Container).step = key;
    },
    onLiteralValue: (_literal, offset) => {
      const parent = open.at(-1);
      if (!parent) return;
      const step = takeStep(parent);
      const span = shared[placed];
      if (span?.start !== offset + cut || span.depth !== open.length) return;
      parent.value[step] = span.value;
      spans.set(span.value, span);
      cut += span.end - span.start - STAND_IN.length;
      placed++;
    },
  });
  return placed === shared.length ? spans : undefined;
}
