// One view of a project's files, so that lists and handoffs are found alike in a commit and on disk.
import type { Listing } from '../../features/discover.ts';
import type { Repository } from '../../git/repository.ts';
import { folderOf } from '../../support/paths.ts';

export interface Files {
  /** `folder` is '' or ends in a slash. */
  entriesIn(folder: string): Promise<Listing> | Listing;
  /** Every file that git tracks or would add. This takes a git process, so it is the last resort. */
  all(): Promise<string[]>;
}

export function filesOfTree(repo: Repository, tree: string): Files {
  return {
    entriesIn: (folder) => repo.trees.list(tree, folder),
    all: async () => [...(await (await import('../../git/tree-files.ts')).filesInTree(repo, tree)).keys()],
  };
}

export async function filesIn(files: Files, folder: string): Promise<string[]> {
  return [...(await files.entriesIn(folder))].flatMap(([name, { kind }]) => (kind === 'file' ? folder + name : []));
}

export async function hasFile(files: Files, path: string): Promise<boolean> {
  return (await filesIn(files, folderOf(path))).includes(path);
}
