// Finds what two sequences have in common, as a diff does.

type Span = [from: number, to: number];
type Match = [earlier: number, later: number];

/** Bounds the time on contrived input. What is left unmatched after this many rounds counts as changed. */
const MOST_ROUNDS = 32;

/** The position of each key that occurs just once in a span. */
function lonePositions(keys: readonly string[], [from, to]: Span): Map<string, number> {
  const positions = new Map<string, number>();
  for (let at = from; at < to; at++) positions.set(keys[at] as string, positions.has(keys[at] as string) ? -1 : at);
  return new Map([...positions].filter(([, at]) => at >= 0));
}

/** The most matches that are in the same order in both sequences. They are given in the order of the later one. */
function longestRun(matches: readonly Match[]): Match[] {
  interface Link {
    match: Match;
    previous: Link | undefined;
  }
  const ends: Link[] = [];
  for (const match of matches) {
    let [low, high] = [0, ends.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((ends[middle] as Link).match[0] < match[0]) low = middle + 1;
      else high = middle;
    }
    ends[low] = { match, previous: ends[low - 1] };
  }
  const run: Match[] = [];
  for (let link = ends.at(-1); link; link = link.previous) run.push(link.match);
  return run.reverse();
}

/**
 * For each key of `later`, its position in `earlier`, or undefined if it is new. The positions only ever rise.
 * This is the patience method: match equal starts and ends, then the keys that are unique in both, and repeat between.
 */
export function align(earlier: readonly string[], later: readonly string[]): (number | undefined)[] {
  const origins: (number | undefined)[] = later.map(() => undefined);
  const alignSpans = ([start, end]: Span, [laterStart, laterEnd]: Span, round: number): void => {
    const hasMore = (): boolean => start < end && laterStart < laterEnd;
    while (hasMore() && earlier[start] === later[laterStart]) origins[laterStart++] = start++;
    while (hasMore() && earlier[end - 1] === later[laterEnd - 1]) origins[--laterEnd] = --end;
    if (!hasMore() || round > MOST_ROUNDS) return;
    const lone = lonePositions(earlier, [start, end]);
    const shared = [...lonePositions(later, [laterStart, laterEnd])].filter(([key]) => lone.has(key));
    const anchors = longestRun(shared.map(([key, at]) => [lone.get(key) as number, at]));
    for (const [at, laterAt] of anchors) {
      alignSpans([start, at], [laterStart, laterAt], round + 1);
      origins[laterAt] = at;
      [start, laterStart] = [at + 1, laterAt + 1];
    }
    if (anchors.length > 0) alignSpans([start, end], [laterStart, laterEnd], round + 1);
  };
  alignSpans([0, earlier.length], [0, later.length], 0);
  return origins;
}

/** One text that shows where two versions differ, between git's conflict markers. */
export function withConflictMarkers(ours: string, theirs: string, markerSize: number): string {
  const newline = ours.includes('\r\n') ? '\r\n' : '\n';
  const [ourLines, theirLines] = [ours.split(newline), theirs.split(newline)];
  const parts: string[][] = [];
  let [ourStart, theirStart] = [0, 0];
  for (const [theirAt, ourAt] of [...align(ourLines, theirLines), ourLines.length].entries()) {
    if (ourAt === undefined) continue;
    if (ourAt > ourStart || theirAt > theirStart) {
      parts.push([`${'<'.repeat(markerSize)} ours`], ourLines.slice(ourStart, ourAt), ['='.repeat(markerSize)]);
      parts.push(theirLines.slice(theirStart, theirAt), [`${'>'.repeat(markerSize)} theirs`]);
    }
    parts.push(ourLines.slice(ourAt, ourAt + 1));
    [ourStart, theirStart] = [ourAt + 1, theirAt + 1];
  }
  return parts.flat().join(newline);
}
