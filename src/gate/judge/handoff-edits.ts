import type { Repository } from '../../git/repository.ts';
import { CONFLICT_MARKER, type ConflictMarkers, conflictMarkers } from '../../handoff/conflicts.ts';
import { fileGainsText } from '../../handoff/gain.ts';
import type { Change } from '../../rules/rule.ts';
import { isDefined, unique } from '../../support/collections.ts';
import { GateError } from '../../support/errors.ts';
import { LIMITS, megabytes } from '../../support/limits.ts';
import { decode, hasLineMatching } from '../../support/text.ts';
import type { ChangedPath } from '../history/changed-paths.ts';

export async function handoffEdits(
  repo: Repository,
  handoffs: readonly ChangedPath[],
): Promise<Change['handoff']['edits']> {
  const bytesOf = async (oid: string): Promise<Buffer | undefined> => (await repo.objects.read(oid)).bytes;
  const deleted = handoffs.filter(({ after, isFile }) => !after && isFile).flatMap(({ before }) => before);
  const edits: Change['handoff']['edits'] = [];
  for (const { path, before, after, move, isFile } of handoffs) {
    if (!after || !isFile) continue;
    // Text that only moves from one handoff to another is not new.
    const sources = unique([...before, ...deleted, ...(move?.before ?? [])]);
    const [bytes, ...earlier] = await Promise.all([after, ...sources].map(bytesOf));
    if (!bytes) {
      throw new GateError(
        `${path} is over the limit of ${megabytes(LIMITS.fileBytes)}.`,
        'move its old entries to an archive file.',
      );
    }
    const gainedText = fileGainsText(earlier.filter(isDefined), bytes);
    // What a merge combined from its sides is not its own edit.
    if (!gainedText && before.length > 1) continue;
    edits.push({
      path,
      gainedText,
      get text() {
        return decode(bytes);
      },
    });
  }
  return edits;
}

/** The handoffs that gain a conflict marker, each with the line on which its last conflict starts. */
export async function handoffConflicts(
  repo: Repository,
  handoffs: readonly ChangedPath[],
): Promise<{ path: string; line: number }[]> {
  const markersIn = async (oid: string): Promise<ConflictMarkers> => {
    const { bytes } = await repo.objects.read(oid);
    return conflictMarkers(bytes && hasLineMatching(bytes, [CONFLICT_MARKER]) ? decode(bytes) : '');
  };
  const conflicts: { path: string; line: number }[] = [];
  for (const { path, before, after, move, isFile } of handoffs) {
    const found = after && isFile ? await markersIn(after) : undefined;
    if (!found?.count) continue;
    const earlier = await Promise.all((move?.before ?? before).map(markersIn));
    if (earlier.every(({ count }) => count < found.count)) conflicts.push({ path, line: found.line });
  }
  return conflicts;
}
