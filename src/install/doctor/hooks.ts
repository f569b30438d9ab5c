// Starts each hook as git would, and listens for the gate.
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import type { Gate } from '../../gate/history/context.ts';
import { versionsBehind } from '../../gate/intact/launcher-fact.ts';
import { parseYaml } from '../../gate/intact/yaml-facts.ts';
import { GIT_HOOKS, type GitHook, HOOK_HOME, LAUNCHER, mentionsGate } from '../../gate/policy/manifest.ts';
import { hooksFolderFor, readHooksPath } from '../../git/hooks-path.ts';
import { inGitShell, sparsePaths } from '../../git/set-up.ts';
import { isFrameworkScript, isLefthookScript, routeToGate } from '../../shift/hook-route.ts';
import { hooksOff } from '../../shift/hooks-off.ts';
import { isExecutable } from '../../support/executable.ts';
import { isObject } from '../../support/json.ts';
import { clip } from '../../support/text.ts';
import type { Plan } from '../plan.ts';
import { type Check, fine, problem, warning } from './check.ts';

export async function checkHooks(gate: Gate, plan: Plan): Promise<Check[]> {
  const { environment, local, inherited } = await readHooksPath(gate.repo);
  const folder = hooksFolderFor(gate.repo, local ?? inherited);
  const runInit = `run ${gate.command('init')}`;
  const checks = GIT_HOOKS.map((hook) => checkHook(plan, hook, join(folder, hook), runInit));
  const hasOwnHooks = plan.has(join(folder, HOOK_HOME)) || isLefthookScript(join(folder, 'pre-commit'));
  if (!hasOwnHooks && checks.some(({ level }) => level === 'ok')) {
    const message = `The hooks in ${plan.shown(folder)} can be off in a new worktree or a sparse checkout.`;
    checks.push(warning('worktrees', message, runInit));
  }
  // The clone is not at fault where one tool's shell switches hooks off, and that tool's own hooks can stand in.
  const inThisShell = environment === undefined ? undefined : await hooksOff(gate);
  if (inThisShell) checks.push(warning('environment', inThisShell.cause, inThisShell.fix));
  return [...checks, ...(await checkLauncher(plan, runInit))];
}

function checkHook(plan: Plan, hook: GitHook, started: string, runInit: string): Check {
  if (!plan.has(started)) return problem(hook, `git looks for ${plan.shown(started)}, which is not there.`, runInit);
  if (!isExecutable(started)) return problem(hook, `${plan.shown(started)} is not executable.`, runInit);
  const route = routeToGate(plan.repo.root, hook, started);
  if (!route) return problem(hook, `${plan.shown(started)} does not call the gate.`, runInit);
  // The pre-commit framework would go on to run all of its own hooks, so its `.legacy` script is started alone.
  const [file = started, config = ''] = isFrameworkScript(started) ? route.slice(1) : route;
  return probe(
    plan,
    hook,
    file,
    runInit,
    isLefthookScript(file) && config ? onlyTheGate(plan, config, hook) : undefined,
  );
}

/** The hooks have their own copy of the launcher. Agents and lefthook start the tracked one. */
async function checkLauncher(plan: Plan, runInit: string): Promise<Check[]> {
  const text = plan.read(LAUNCHER);
  if (text !== undefined)
    return versionsBehind(text) ? [warning('launcher', `${LAUNCHER} is from an earlier version.`, runInit)] : [];
  if (!(await sparsePaths(plan.repo)).includes(LAUNCHER))
    return [problem('launcher', `${LAUNCHER} is missing.`, runInit)];
  const message = `This sparse checkout leaves out ${LAUNCHER}, which agents and lefthook need.`;
  return [warning('launcher', message, 'run git sparse-checkout add .harness-gate')];
}

interface Extras {
  args: string[];
  env: NodeJS.ProcessEnv;
}

/** lefthook skips a hook while nothing is staged, runs every command, and sets unstaged changes aside. */
function onlyTheGate(plan: Plan, config: string, hook: GitHook): Extras {
  const settings = parseYaml(plan.read(config) ?? '')[hook];
  const { commands, scripts, jobs } = isObject(settings) ? settings : {};
  const others = [commands, scripts, jobs]
    .flatMap((group) => Object.entries(group ?? {}))
    .filter(([, entry]) => !mentionsGate(JSON.stringify(entry)))
    .map(([key, entry]) => (isObject(entry) ? (entry.name ?? (/^\d+$/.test(key) ? entry.run : key)) : key));
  return {
    args: ['--force', '--no-auto-install'],
    env: { LEFTHOOK_EXCLUDE: others.join(','), GIT_INDEX_FILE: join(plan.repo.gitDir, 'harness-gate-no-index') },
  };
}

function probe(plan: Plan, hook: GitHook, file: string, runInit: string, extras?: Extras): Check {
  const token = randomUUID();
  const args = { 'commit-msg': [join(plan.repo.gitDir, 'COMMIT_EDITMSG')], 'pre-push': ['origin', 'origin'] }[
    hook as string
  ];
  const words = [file, ...(args ?? []), ...(extras?.args ?? [])];
  const { ok, output } = inGitShell(plan.repo, words, { ...extras?.env, HARNESS_GATE_PROBE: token });
  const reached = output.includes(`harness-gate probe ${token}`);
  if (reached && !ok) return fine(hook, 'It fires, and a refusal stops git.');
  const restore = "make the gate's line the first command of the hook, with nothing added to it";
  if (reached) return problem(hook, 'It fires, but a refusal would not stop git.', `${restore}.`);
  if (!ok)
    return problem(
      hook,
      `It fails before the gate answers: ${clip(output, 300)}`,
      `${runInit}, or repair what it names.`,
    );
  return problem(
    hook,
    'It ends without calling the gate.',
    `unset HUSKY=0 or LEFTHOOK=0, in your shell and in ~/.config/husky/init.sh; else ${restore}.`,
  );
}
