const NEWLINE = 0x0a;
/** So many equal bytes after a difference mean that the two versions are in step again. */
const ANCHOR_BYTES = 128;
/** How often, and how far ahead, they are looked for. Whatever is left after that is kept. */
const MOST_SEARCHES = 256;
const SEARCH_BYTES = 64 * 1024;

function equalBytes(left: Buffer, right: Buffer): number {
  const limit = Math.min(left.length, right.length);
  let same = 0;
  for (let step = 1 << 16; step >= 1; step >>= 2) {
    while (same + step <= limit && left.compare(right, same, same + step, same, same + step) === 0) same += step;
  }
  return same;
}

/**
 * Two versions of a file without the runs of whole lines that they share, which in a log is nearly all of it.
 * Only lines that are in both are cut, the same from each, though not always all of them.
 */
export function withoutSharedLines(before: Buffer, after: Buffer): [Buffer, Buffer] {
  const removed: Buffer[] = [];
  const arrived: Buffer[] = [];
  let [earlier, later] = [before, after];
  for (let search = 0; search < MOST_SEARCHES; search++) {
    const shared = earlier.subarray(0, equalBytes(earlier, later)).lastIndexOf(NEWLINE) + 1;
    [earlier, later] = [earlier.subarray(shared), later.subarray(shared)];
    const lineEnd = earlier.indexOf(NEWLINE) + 1;
    if (lineEnd === 0 || later.length === 0) break;
    const anchor = Buffer.concat([Buffer.of(NEWLINE), earlier.subarray(0, Math.max(lineEnd, ANCHOR_BYTES))]);
    const inserted = later.subarray(0, SEARCH_BYTES).indexOf(anchor) + 1;
    if (inserted > 0) {
      arrived.push(later.subarray(0, inserted));
      later = later.subarray(inserted);
    } else {
      removed.push(earlier.subarray(0, lineEnd));
      earlier = earlier.subarray(lineEnd);
    }
  }
  return [Buffer.concat([...removed, earlier]), Buffer.concat([...arrived, later])];
}
