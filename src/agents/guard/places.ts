// From a path as an agent gives it to the files of the gate that it may reach.

import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import {
  AGENT_SETTINGS,
  GIT_HOOKS,
  LAUNCHER,
  LEFTHOOK_CONFIGS,
  WAIVER_FOLDER,
  WORKFLOW_FOLDER,
} from '../../gate/policy/manifest.ts';
import { CONFIG_FILE } from '../../support/file-names.ts';
import { objectIn } from '../../support/json.ts';
import { isGlob, repoPath } from '../../support/paths.ts';
import { decode } from '../../support/text.ts';
import { gatedRootAt } from '../work-trees.ts';

export interface ProjectFile {
  root: string;
  /** From the root, as git spells it. */
  path: string;
}

export const PRE_COMMIT_CONFIG = '.pre-commit-config.yaml';

/** Undefined outside a work tree that has the gate. Links are followed, and letter case is as on disk. */
export function placeOf(file: string): ProjectFile | undefined {
  const real = realPath(file);
  const root = gatedRootAt(dirname(real));
  return root === undefined ? undefined : { root, path: repoPath(relative(root, real)) };
}

export function realPath(file: string): string {
  try {
    return realpathSync.native(file);
  } catch {
    // It is yet to be made, or is a stream such as /dev/stdout.
    return file === dirname(file) ? file : join(realPath(dirname(file)), basename(file));
  }
}

export function isFolder(file: string): boolean {
  return existsSync(file) && statSync(file).isDirectory();
}

/** Empty for a file that is not there. */
export function textAt({ root, path }: ProjectFile): string {
  const file = join(root, path);
  return existsSync(file) && statSync(file).isFile() ? decode(readFileSync(file)).replaceAll('\r\n', '\n') : '';
}

/** The team's own schema, if the config names one. */
export function schemaAt(root: string): string | undefined {
  const schema = objectIn(textAt({ root, path: CONFIG_FILE }))?.schema;
  return typeof schema === 'string' ? repoPath(schema) : undefined;
}

/** The existing files that a folder holds or a glob matches, of those that may be the gate's. */
export async function filesReached({ root, path }: ProjectFile): Promise<string[]> {
  if (!isGlob(path) && !isFolder(join(root, path))) return [];
  const filesIn = (folder: string): string[] =>
    isFolder(join(root, folder)) ? readdirSync(join(root, folder)).map((name) => folder + name) : [];
  const hookFolders = ['.husky', '.husky/_', '.githooks', '.git/hooks', path, `${path}/.husky`, dirname(path)];
  const known = [
    ...[CONFIG_FILE, LAUNCHER, schemaAt(root) ?? CONFIG_FILE, PRE_COMMIT_CONFIG, ...LEFTHOOK_CONFIGS],
    ...Object.values(AGENT_SETTINGS),
    ...[WORKFLOW_FOLDER, WAIVER_FOLDER].flatMap(filesIn),
    ...hookFolders.flatMap((folder) => GIT_HOOKS.map((hook) => repoPath(`${folder}/${hook}`))),
  ].filter((file) => existsSync(join(root, file)));
  if (!isGlob(path)) return known.filter((file) => file.startsWith(`${path}/`));
  // As in a shell, a wildcard does not match a leading dot.
  const matches = (await import('picomatch')).default(path, { nonegate: true });
  return known.filter((file) =>
    file.split('/').some((_, depth, names) => matches(names.slice(0, depth + 1).join('/'))),
  );
}
