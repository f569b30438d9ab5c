import type { Repository } from '../../git/repository.ts';
import { gateFileKind, LAUNCHER, WORKFLOW_FOLDER } from '../policy/manifest.ts';
import { fileFacts } from './file-facts.ts';

/** True if the tree holds the gate's hooks or its workflow. */
export async function isInstalled({ trees }: Repository, tree: string): Promise<boolean> {
  if (await trees.oidOf(tree, LAUNCHER)) return true;
  const files = await Promise.all(
    ['', '.husky/', '.githooks/', WORKFLOW_FOLDER].map((folder) => trees.files(tree, folder)),
  );
  for (const file of files.flat().filter(gateFileKind)) {
    if ((await fileFacts(file, (await trees.text(tree, file)) ?? '')).length > 0) return true;
  }
  return false;
}
