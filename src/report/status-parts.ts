// The shapes that the parts of the status text share.
import { clip, printable } from '../support/text.ts';

export function paragraphs(parts: readonly string[]): string {
  return printable(parts.filter(Boolean).join('\n\n'));
}

/** A title over one line for each of the first few items. Empty if there are none. */
export function section(title: string, items: readonly string[], most = 5, width = 160): string {
  const shown = items.slice(0, most).map((item) => `  ${clip(item, width)}`);
  const rest = items.length > most ? [`  and ${items.length - most} more`] : [];
  return items.length > 0 ? [`${title}:`, ...shown, ...rest].join('\n') : '';
}
