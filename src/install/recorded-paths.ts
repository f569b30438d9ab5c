// What the launcher needs to know about this machine. It is a file, as the launcher can read one without a process.

import { existsSync, realpathSync } from 'node:fs';
import { delimiter, dirname, isAbsolute, join } from 'node:path';
import { unique } from '../support/collections.ts';
import { RECORDED_PATHS_FILE } from '../support/file-names.ts';
import { pathInside } from '../support/paths.ts';
import type { Plan } from './plan.ts';
import { folderOnShellPath, withSlashes } from './platform.ts';

/** Three lines: the gate, the Node that runs it, and the folders that the launcher adds to the end of PATH. */
export function planRecordedPaths(plan: Plan): void {
  const file = join(plan.repo.commonDir, RECORDED_PATHS_FILE);
  // An install from an editor or a container has a poorer PATH, and must not forget what a terminal had.
  const earlier = plan.read(file)?.split('\n')[2]?.split(':') ?? [];
  const stillThere = earlier.filter((folder) => process.platform === 'win32' || existsSync(folder));
  const folders = unique([...lastingFolders(plan).map((folder) => folderOnShellPath(folder)), ...stillThere]);
  const programs = [join(import.meta.dirname, 'cli.cjs'), process.execPath].map((path) => withSlashes(path));
  const text = [...programs, folders.filter(Boolean).join(':'), ''].join('\n');
  plan.write(file, text, 'where the gate, Node and other tools are on this machine');
}

/** Leaves out what a package manager adds for one script, and the project's own folders, which a snapshot replaces. */
function lastingFolders(plan: Plan): string[] {
  return (
    [dirname(process.execPath), ...(process.env.PATH ?? '').split(delimiter)]
      .filter((folder) => isAbsolute(folder) && existsSync(folder) && !/node_modules|\n/.test(folder))
      .filter((folder) => folder !== process.env.BERRY_BIN_FOLDER)
      // A version manager may give each terminal a link of its own, which does not last.
      .map((folder) => realpathSync(folder))
      .filter((folder) => pathInside(plan.repo.root, folder) === undefined)
  );
}
