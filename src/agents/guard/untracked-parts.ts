// What the gate keeps outside the project's files: in a git folder, and in snapshots.
import { existsSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join, sep } from 'node:path';
import { realPath } from './places.ts';

type Part = 'set-up' | 'records' | 'snapshot';

/** Paths inside a git folder, which may be that of a linked work tree, a submodule or a bare repository. */
const IN_GIT_FOLDER: [Part, RegExp][] = [
  ['set-up', /^(?:hooks\/harness-gate|harness-gate-(?:hooks|paths))(?:\/|$)/],
  ['records', /^harness-gate(?!\.)/],
];

/** The user's folder of snapshots. It is known by its name, as the agent's shell may have another temporary folder. */
function isSnapshotStore(name: string): boolean {
  if (!name.startsWith('harness-gate-')) return false;
  const store = `harness-gate-${process.getuid?.() ?? userInfo().username}`;
  return name === store || (name.startsWith(store) && /^-\w{6}$/.test(name.slice(store.length)));
}

export function untrackedPartAt(file: string): Part | undefined {
  const names = realPath(file).split(sep);
  if (names.some(isSnapshotStore)) return 'snapshot';
  for (let depth = 1; depth < names.length; depth++) {
    const [part] = IN_GIT_FOLDER.find(([, pattern]) => pattern.test(names.slice(depth).join('/'))) ?? [];
    if (part && isGitFolder(names.slice(0, depth).join(sep) + sep)) return part;
  }
  return undefined;
}

function isGitFolder(folder: string): boolean {
  const has = (name: string): boolean => existsSync(join(folder, name));
  return has('HEAD') && (has('objects') || has('commondir'));
}
