import type { Repository } from '../../git/repository.ts';
import { type ConflictMarkers, conflictMarkers } from '../../handoff/conflicts.ts';
import { gainsText } from '../../handoff/gain.ts';
import type { Change } from '../../rules/rule.ts';
import { unique } from '../../support/collections.ts';
import { GateError } from '../../support/errors.ts';
import { LIMITS, megabytes } from '../../support/limits.ts';
import { decode } from '../../support/text.ts';
import type { ChangedPath } from '../history/changed-paths.ts';

export async function handoffEdits(
  repo: Repository,
  handoffs: readonly ChangedPath[],
): Promise<Change['handoff']['edits']> {
  const textOf = async (oid: string): Promise<string | undefined> => {
    const { bytes } = await repo.objects.read(oid);
    return bytes && decode(bytes);
  };
  const deleted = handoffs.filter(({ after, isFile }) => !after && isFile).flatMap(({ before }) => before);
  const edits: Change['handoff']['edits'] = [];
  for (const { path, before, after, move, isFile } of handoffs) {
    if (!after || !isFile) continue;
    // Text that only moves from one handoff to another is not new.
    const sources = unique([...before, ...deleted, ...(move?.before ?? [])]);
    const [text, ...earlier] = await Promise.all([after, ...sources].map(textOf));
    if (text === undefined) {
      throw new GateError(
        `${path} is over the limit of ${megabytes(LIMITS.fileBytes)}.`,
        'move its old entries to an archive file.',
      );
    }
    const gainedText = gainsText(earlier.join('\n'), text);
    // What a merge combined from its sides is not its own edit.
    if (gainedText || before.length < 2) edits.push({ path, text, gainedText });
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
    const mayHaveOne = bytes?.includes('<<<<<<< ') || bytes?.includes('>>>>>>> ');
    return conflictMarkers(bytes && mayHaveOne ? decode(bytes) : '');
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
