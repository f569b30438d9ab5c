import { existsSync, realpathSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';
import { withoutRepositoryVariables } from '../git/environment.ts';
import { pathInside } from '../support/paths.ts';

/** The Action's tokens, the files through which a step speaks for it, and what npm says about the script that started the gate. */
const NOT_FOR_COMMANDS = new RegExp(
  '^(?:INPUT_.*|ACTIONS_.*(?:TOKEN|_URL).*|GITHUB_(?:OUTPUT|ENV|PATH|STATE|STEP_SUMMARY)|HARNESS_GATE_AMEND' +
    '|INIT_CWD|npm_(?:lifecycle_.*|package_.*|command|config_(?:local_prefix|yes|call|package)))$',
  'i',
);
const HOLDS_PATHS = /^(?:PATH|PYTHONPATH|NODE_PATH|VIRTUAL_ENV|GITHUB_WORKSPACE)$/i;

/** Like `pathInside`, for any text that may be an absolute path, also one that leads there through a symbolic link. */
export function wayInto(root: string, path: string): string | undefined {
  if (!isAbsolute(path)) return undefined;
  return pathInside(root, path) ?? (existsSync(path) ? pathInside(root, realpathSync(path)) : undefined);
}

/** For a command that runs in `folder`, which is the work tree at `root` or a snapshot of it. */
export function commandEnvironment(root: string, folder: string): NodeJS.ProcessEnv {
  const moved = (path: string): string => {
    const way = folder === root ? undefined : wayInto(root, path);
    return way === undefined ? path : join(folder, way);
  };
  const token = process.env.INPUT_TOKEN;
  const env: NodeJS.ProcessEnv = {};
  for (const [name, value = ''] of Object.entries(withoutRepositoryVariables(process.env))) {
    if (NOT_FOR_COMMANDS.test(name) || (token && value === token)) continue;
    env[name] = HOLDS_PATHS.test(name) ? value.split(delimiter).map(moved).join(delimiter) : value;
  }
  // Windows spells it Path.
  const path = 'PATH' in env ? 'PATH' : 'Path';
  return { ...env, PWD: folder, [path]: join(folder, 'node_modules', '.bin') + delimiter + (env[path] ?? '') };
}
