import type { Repository } from './repository.ts';

/** Where a line of a file in one commit is in another. A line that was rewritten maps into what replaced it. */
export async function followLine(
  repo: Repository,
  path: string,
  line: number,
  [from, to]: readonly [string, string],
): Promise<number> {
  if (from === to) return line;
  const patch = await repo.query(['diff-tree', '-p', '-U0', '--no-renames', from, to, '--', path]);
  let followed = line;
  for (const [, ...numbers] of patch.matchAll(/^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/gm)) {
    const [oldStart = 0, removed = 0, newStart = 0, added = 0] = numbers.map((number) => Number(number ?? 1));
    // A hunk that removes nothing names the line before it.
    if (line < oldStart || (removed === 0 && line === oldStart)) break;
    if (line < oldStart + removed) return Math.max(1, newStart + Math.min(line - oldStart, Math.max(added - 1, 0)));
    followed += added - removed;
  }
  return followed;
}
