// Whether git's hooks reach the gate here and now. It reads files and one git setting, so `status` can afford it.
import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { Gate } from '../gate/history/context.ts';
import { GIT_HOOKS, LAUNCHER } from '../gate/policy/manifest.ts';
import { hooksFolderFor, readHooksPath } from '../git/hooks-path.ts';
import { isExecutable } from '../support/executable.ts';
import { isLefthookScript, routeToGate, usesHusky } from './hook-route.ts';

export interface HooksOff {
  /** A full sentence. */
  cause: string;
  fix: string;
}

/** Undefined if the hooks are on, and also on a branch that does not have the gate. */
export async function hooksOff(gate: Gate, env: NodeJS.ProcessEnv = process.env): Promise<HooksOff | undefined> {
  const { repo } = gate;
  // A sparse checkout has the launcher only in its commit.
  if (!existsSync(join(repo.root, LAUNCHER)) && !(await repo.objects.find(`HEAD:${LAUNCHER}`))) return undefined;
  const { environment, local, inherited } = await readHooksPath(repo);
  const value = environment ?? local ?? inherited;
  const folder = hooksFolderFor(repo, value);
  const routes = GIT_HOOKS.map((hook) => {
    const file = join(folder, hook);
    return isExecutable(file) ? routeToGate(repo.root, hook, file) : undefined;
  });
  const dead = GIT_HOOKS.filter((_hook, index) => !routes[index]);
  if (dead.length === 0)
    return switchedOff(
      routes.flatMap((route) => route ?? []),
      env,
    );

  if (environment !== undefined) {
    return {
      cause: `git's hooks are off: this environment sets core.hooksPath to "${environment}".`,
      fix: `leave that setting alone if your tool made it, and after each commit run ${gate.command('check', 'HEAD')}`,
    };
  }
  const what =
    dead.length === GIT_HOOKS.length ? "git's hooks are off" : `Some of git's hooks are off (${dead.join(', ')})`;
  const why =
    value === undefined
      ? 'in this clone they do not call the gate'
      : `core.hooksPath is "${value}", and nothing there calls the gate`;
  return { cause: `${what}: ${why}.`, fix: `run ${gate.command('init')}` };
}

/** The hooks are in place, but the manager that runs them may have been told not to. */
function switchedOff(files: readonly string[], env: NodeJS.ProcessEnv): HooksOff | undefined {
  const because = (setting: string, fix: string): HooksOff => ({ cause: `git's hooks are off: ${setting}.`, fix });
  if (/^(?:0|false)$/.test(env.LEFTHOOK ?? '') && files.some(isLefthookScript))
    return because(`LEFTHOOK=${env.LEFTHOOK} is set`, 'run unset LEFTHOOK');
  if (!files.some(usesHusky)) return undefined;
  if (env.HUSKY === '0') return because('HUSKY=0 is set', 'run unset HUSKY');
  const startUp = join(env.XDG_CONFIG_HOME || join(env.HOME ?? homedir(), '.config'), 'husky', 'init.sh');
  const setsIt = existsSync(startUp) && /^(?:export +)?HUSKY=["']?0\b/m.test(readFileSync(startUp, 'utf8'));
  return setsIt ? because(`${startUp} sets HUSKY=0`, 'remove that line.') : undefined;
}
