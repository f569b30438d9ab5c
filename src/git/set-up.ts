// What init and doctor ask of git.

import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { debug } from '../support/debug.ts';
import { withoutRepositoryVariables } from './environment.ts';
import { records } from './process.ts';
import type { Repository } from './repository.ts';

export async function setting(repo: Repository, name: string): Promise<string | undefined> {
  return records(await repo.query(['config', '-z', '--get', name], { mayBeEmpty: true }), '\0')[0];
}

export async function setLocally(repo: Repository, name: string, value: string): Promise<void> {
  const { runGit } = await import('./client.ts');
  await runGit(repo.place, ['config', '--local', name, value]);
}

export async function setInFile(repo: Repository, file: string, name: string, value: string): Promise<void> {
  const { runGit } = await import('./client.ts');
  await runGit(repo.place, ['config', '--file', file, name, value]);
}

/** Removes a setting from this clone, and from this work tree where it has settings of its own. */
export async function unsetLocally(repo: Repository, name: string): Promise<void> {
  const { runGit } = await import('./client.ts');
  const files = [join(repo.commonDir, 'config'), join(repo.gitDir, 'config.worktree')].filter(existsSync);
  for (const file of files) {
    if (await repo.query(['config', '--file', file, '--get-all', name], { mayBeEmpty: true }))
      await runGit(repo.place, ['config', '--file', file, '--unset-all', name]);
  }
}

/** Tracked paths that a sparse checkout leaves out of the work tree. */
export async function sparsePaths(repo: Repository): Promise<string[]> {
  return records(await repo.query(['ls-files', '-t', '-z']), '\0')
    .filter((record) => record.startsWith('S '))
    .map((record) => record.slice(2))
    .filter((path) => !existsSync(join(repo.root, path)));
}

export async function untrackedAmong(repo: Repository, paths: readonly string[]): Promise<string[]> {
  const tracked = records(await repo.query(['ls-files', '-z', '--', ...paths]), '\0');
  return paths.filter((path) => !tracked.includes(path));
}

const SHELL_TIMEOUT_MS = 60_000;

/** Runs a command as git runs a hook: from the root and in git's own shell, which on Windows is not on PATH. */
export function inGitShell(
  { root }: Repository,
  words: readonly string[],
  env: NodeJS.ProcessEnv = {},
): { ok: boolean; output: string } {
  debug('run', words, root);
  const { status, stdout, stderr, error } = spawnSync('git', ['-c', 'alias.in-shell=!true &&', 'in-shell', ...words], {
    cwd: root,
    env: { ...withoutRepositoryVariables(process.env), ...env },
    input: '',
    encoding: 'utf8',
    timeout: SHELL_TIMEOUT_MS,
    windowsHide: true,
  });
  return { ok: status === 0, output: [stdout, stderr, error?.message].join('').trim() };
}
