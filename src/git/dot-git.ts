import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** The nearest folder with a `.git`, from this one upwards. The folder need not exist. */
export function folderWithDotGit(folder: string): string | undefined {
  if (existsSync(join(folder, '.git'))) return folder;
  return folder === dirname(folder) ? undefined : folderWithDotGit(dirname(folder));
}
