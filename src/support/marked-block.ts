// A block that the gate keeps inside a file that people also write in.

export interface Markers {
  begin: string;
  end: string;
}

export function findBlock(text: string, { begin, end }: Markers): [number, number] | undefined {
  const close = text.indexOf(end, Math.max(0, text.indexOf(begin)));
  // The nearest opening marker, so that a stray one earlier cannot swallow what a person wrote.
  const open = close === -1 ? -1 : text.lastIndexOf(begin, close);
  return open === -1 ? undefined : [open, close + end.length];
}

export function withoutBlock(text: string, markers: Markers): string {
  const block = findBlock(text, markers);
  return block ? text.slice(0, block[0]) + text.slice(block[1]) : text;
}

/** Replaces the block, or appends it, with the file's own line endings. */
export function withBlock(text: string, markers: Markers, body: string): string {
  const newline = text.includes('\r\n') ? '\r\n' : '\n';
  const content = [markers.begin, ...body.split('\n'), markers.end].join(newline);
  const block = findBlock(text, markers);
  if (block) return text.slice(0, block[0]) + content + text.slice(block[1]);
  const gap = text === '' ? '' : newline.repeat(text.endsWith('\n') ? 1 : 2);
  return text + gap + content + newline;
}
