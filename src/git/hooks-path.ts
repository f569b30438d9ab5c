// Where git looks for hooks, and who told it so.
import { join, resolve } from 'node:path';
import type { Repository } from './repository.ts';

/** The last value of core.hooksPath at each level. A later level overrides an earlier one. */
export interface HooksPath {
  /** From the user's or the system's settings. */
  inherited?: string;
  /** From this clone's settings. */
  local?: string;
  /** From `git -c` or the GIT_CONFIG_* variables, and so only for this process. */
  environment?: string;
}

const LEVELS: Record<string, keyof HooksPath> = { local: 'local', worktree: 'local', command: 'environment' };

export async function readHooksPath(repo: Repository): Promise<HooksPath> {
  const args = ['config', '-z', '--show-scope', '--type=path', '--get-all', 'core.hooksPath'];
  const output = await repo.query(args, { mayBeEmpty: true });
  const settings = [...output.matchAll(/([^\0]+)\0([^\0]*)\0/g)];
  return Object.fromEntries(settings.map(([, scope = '', value]) => [LEVELS[scope] ?? 'inherited', value]));
}

/** The folder that a value of core.hooksPath names. git takes an empty value for the top of the file system. */
export function hooksFolderFor({ root, commonDir }: Repository, value: string | undefined): string {
  return value === undefined ? join(commonDir, 'hooks') : resolve(root, value || '/');
}
