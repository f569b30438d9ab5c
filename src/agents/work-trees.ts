// Finds work trees by their files alone. The hooks around a tool call fire all the time, and cannot afford to start git.
import { existsSync, readFileSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { LAUNCHER } from '../gate/policy/manifest.ts';
import { folderWithDotGit } from '../git/dot-git.ts';
import { CONFIG_FILE } from '../support/file-names.ts';

export interface WorkTree {
  root: string;
  /** Its own git folder, and the one that linked work trees share. */
  gitDir: string;
  commonDir: string;
}

/** The root of the work tree that holds the folder, if that work tree has the gate. The folder need not exist. */
export function gatedRootAt(folder: string): string | undefined {
  const root = folderWithDotGit(folder);
  return root && [LAUNCHER, CONFIG_FILE].some((path) => existsSync(join(root, path))) ? root : undefined;
}

/** The work tree that holds the folder, with or without the gate. */
export function workTreeAt(folder: string): WorkTree | undefined {
  const root = folderWithDotGit(folder);
  if (!root) return undefined;
  const dotGit = join(root, '.git');
  const pointedTo = (file: string): string =>
    resolve(
      dirname(file),
      readFileSync(file, 'utf8')
        .replace(/^gitdir: /, '')
        .trim(),
    );
  const gitDir = statSync(dotGit).isFile() ? pointedTo(dotGit) : dotGit;
  const pointer = join(gitDir, 'commondir');
  return { root, gitDir, commonDir: existsSync(pointer) ? pointedTo(pointer) : gitDir };
}

/** Differs whenever HEAD has moved. Undefined where git keeps no log of HEAD, so that nothing shows it. */
export function headLogStamp({ gitDir }: WorkTree): string | undefined {
  const log = ['logs/HEAD', 'reftable/tables.list'].map((name) => join(gitDir, name)).find((file) => existsSync(file));
  const stats = log === undefined ? undefined : statSync(log);
  return stats && `${stats.size} ${stats.mtimeMs}`;
}
