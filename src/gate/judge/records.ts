// Which files only tell of the work: lists, handoffs and waivers. Changing them needs no citation and runs no command.
import type { Repository } from '../../git/repository.ts';
import { kindByName, readsAsNotes } from '../../handoff/data-files.ts';
import type { PathTest } from '../../support/paths.ts';
import { decode } from '../../support/text.ts';
import type { ChangedPath } from '../history/changed-paths.ts';
import { handoffTest } from '../history/handoffs.ts';
import { WAIVER_FOLDER } from '../policy/manifest.ts';
import type { Policy } from '../policy/policy.ts';

export interface Records {
  /** By its name, the file may be a handoff. */
  mayBeHandoff: PathTest;
  /** By its name, no command's result depends on the file. */
  isRecord: PathTest;
}

export async function recordsFor(policy: Policy, listPaths: readonly string[]): Promise<Records> {
  const isNamed = await handoffTest(policy, listPaths);
  // A file that the config names is a handoff, whatever it looks like.
  const kindOf = policy.handoffFiles ? () => 'notes' : kindByName;
  return {
    mayBeHandoff: (path) => isNamed(path) && kindOf(path) !== 'data',
    isRecord: (path) =>
      listPaths.includes(path) || path.startsWith(WAIVER_FOLDER) || (isNamed(path) && kindOf(path) === 'notes'),
  };
}

/** The handoffs among the changed files. Where the name leaves a doubt, the file has to hold sentences. */
export async function changedHandoffs(
  repo: Repository,
  paths: readonly ChangedPath[],
  { mayBeHandoff, isRecord }: Records,
): Promise<ChangedPath[]> {
  const holdsNotes = async ({ after, before, isFile }: ChangedPath): Promise<boolean> => {
    const oid = isFile && (after ?? before[0]);
    const bytes = oid && (await repo.objects.read(oid)).bytes;
    return bytes ? readsAsNotes(decode(bytes)) : false;
  };
  const handoffs: ChangedPath[] = [];
  for (const change of paths) {
    if (mayBeHandoff(change.path) && (isRecord(change.path) || (await holdsNotes(change)))) handoffs.push(change);
  }
  return handoffs;
}
