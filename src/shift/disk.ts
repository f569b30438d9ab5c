// Files in the work tree. Only the commands that help with the work read these; a verdict never does.

import { existsSync, lstatSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Files } from '../gate/history/files.ts';
import type { Repository } from '../git/repository.ts';
import type { TreeEntry } from '../git/trees.ts';
import { visibleFiles } from '../git/work-tree.ts';
import type { Content } from '../support/content.ts';
import { LIMITS } from '../support/limits.ts';
import { decode } from '../support/text.ts';

/** As in a tree, a symbolic link is no file. */
function isOnDisk({ root }: Repository, path: string): boolean {
  return existsSync(join(root, path)) && lstatSync(join(root, path)).isFile();
}

/** `folder` is '' or ends in a slash. */
function entriesOnDisk({ root }: Repository, folder: string): [string, Pick<TreeEntry, 'kind'>][] {
  if (!existsSync(join(root, folder, '/'))) return [];
  return readdirSync(join(root, folder), { withFileTypes: true }).map((entry) => [
    entry.name,
    { kind: entry.isFile() ? 'file' : entry.isDirectory() ? 'folder' : 'other' },
  ]);
}

export function filesOnDisk(repo: Repository, folder: string): string[] {
  return entriesOnDisk(repo, folder).flatMap(([name, { kind }]) => (kind === 'file' ? folder + name : []));
}

export function contentOnDisk(repo: Repository, path: string): Content | undefined {
  if (!isOnDisk(repo, path)) return undefined;
  const file = join(repo.root, path);
  const { size } = statSync(file);
  return { size, bytes: size > LIMITS.fileBytes ? undefined : readFileSync(file) };
}

export function textOnDisk(repo: Repository, path: string): string | undefined {
  const bytes = contentOnDisk(repo, path)?.bytes;
  return bytes && decode(bytes);
}

export function diskFiles(repo: Repository): Files {
  return {
    entriesIn: (folder) => entriesOnDisk(repo, folder),
    all: async () => (await visibleFiles(repo)).filter((path) => isOnDisk(repo, path)),
  };
}
