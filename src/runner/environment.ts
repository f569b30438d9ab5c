import { delimiter, join } from 'node:path';
import { withoutRepositoryVariables } from '../git/environment.ts';
import { nearestModules } from './installs.ts';

/** The Action's tokens, the files through which a step speaks for it, and what npm says about the script that started the gate. */
const NOT_FOR_COMMANDS = new RegExp(
  '^(?:INPUT_.*|ACTIONS_.*(?:TOKEN|_URL).*|GITHUB_(?:OUTPUT|ENV|PATH|STATE|STEP_SUMMARY)|HARNESS_GATE_AMEND' +
    '|INIT_CWD|npm_(?:lifecycle_.*|package_.*|command|config_(?:local_prefix|yes|call|package)))$',
  'i',
);

/** For a command that runs in the work tree at `root`. A snapshot then points the paths in it to its own copies. */
export function commandEnvironment(root: string): NodeJS.ProcessEnv {
  const token = process.env.INPUT_TOKEN;
  const env: NodeJS.ProcessEnv = Object.fromEntries(
    Object.entries(withoutRepositoryVariables(process.env)).filter(
      ([name, value]) => !NOT_FOR_COMMANDS.test(name) && !(token && value === token),
    ),
  );
  const own = join(root, 'node_modules');
  const folders = [...new Set([own, nearestModules(root) ?? own])].map((folder) => join(folder, '.bin'));
  return withPathFirst({ ...env, PWD: root }, 'PATH', folders);
}

/** Puts folders at the front of a variable that lists folders. */
export function withPathFirst(env: NodeJS.ProcessEnv, variable: string, folders: string[]): NodeJS.ProcessEnv {
  const name = spellingOf(env, variable);
  return { ...env, [name]: [...folders, env[name]].filter(Boolean).join(delimiter) };
}

/** Windows spells PATH as Path. */
export function spellingOf(env: NodeJS.ProcessEnv, variable: string): string {
  return variable in env ? variable : (Object.keys(env).find((name) => name.toUpperCase() === variable) ?? variable);
}
