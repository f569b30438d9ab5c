// Text that users wrote goes into code spans and blocks, where GitHub renders no markup, link or mention.
import { clip, printable, truncate } from '../support/text.ts';

function backticksAround(text: string, least: number): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  return '`'.repeat(Math.max(least, longest + 1));
}

/** On one line. Not for table cells, which a `|` ends even inside a span. */
export function codeSpan(text: string, length = 200): string {
  const line = clip(printable(text), length) || ' ';
  const ticks = backticksAround(line, 1);
  return ticks.length > 1 ? `${ticks} ${line} ${ticks}` : `${ticks}${line}${ticks}`;
}

export function codeBlock(text: string, length = 16_000): string {
  const body = truncate(printable(text), length);
  const fence = backticksAround(body, 3);
  return `${fence}text\n${body}\n${fence}`;
}

/** For the gate's own sentences, which may quote a name or an error. */
export function prose(text: string): string {
  return clip(printable(text), 500).replace(/[\\`*_[\]<>&~|#@$]/g, '\\$&');
}

/** As many items as fit in `bytes`, and a count of the rest. Nothing at all if there are no items. */
export function section<Item>(
  title: string,
  items: readonly Item[],
  render: (item: Item) => string,
  bytes: number,
): string {
  if (items.length === 0) return '';
  const rest = (count: number): string => `\n… and ${count} more.\n`;
  let text = `\n### ${title}\n\n`;
  let room = bytes - Buffer.byteLength(text + rest(items.length));
  for (const [index, item] of items.entries()) {
    const rendered = `${render(item)}\n`;
    room -= Buffer.byteLength(rendered);
    if (room < 0) return text + rest(items.length - index);
    text += rendered;
  }
  return text;
}
