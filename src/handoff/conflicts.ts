import { eachLine } from '../support/text.ts';

export interface ConflictMarkers {
  count: number;
  /** Where the last conflict starts, or the first marker if no conflict has a start. */
  line: number;
}

/** A line of equals signs does not count, as it also underlines a heading. */
export const CONFLICT_MARKER = /^(?:<{7}|>{7}) \S/m;

export function conflictMarkers(text: string): ConflictMarkers {
  const found = { count: 0, line: 0 };
  let number = 0;
  for (const line of eachLine(text)) {
    number++;
    if (!CONFLICT_MARKER.test(line)) continue;
    if (found.count++ === 0 || line.startsWith('<')) found.line = number;
  }
  return found;
}
