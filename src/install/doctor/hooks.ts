// Starts each hook as git would, and listens for the gate.
import { randomUUID } from 'node:crypto';
import { join, resolve } from 'node:path';
import type { Gate } from '../../gate/history/context.ts';
import { parseYaml } from '../../gate/intact/yaml-facts.ts';
import { GIT_HOOKS, type GitHook, mentionsGate } from '../../gate/policy/manifest.ts';
import { inGitShell, untrackedAmong } from '../../git/set-up.ts';
import { hooksFolder } from '../../git/work-tree.ts';
import { isObject } from '../../support/json.ts';
import { clip } from '../../support/text.ts';
import { shimsIn } from '../hooks/husky.ts';
import { huskyFolder } from '../hooks/index.ts';
import { hasLefthookEntry, isLefthookScript, lefthookConfig } from '../hooks/lefthook.ts';
import { callsGate, editableScript, isExecutable } from '../hooks/script.ts';
import type { Plan } from '../plan.ts';
import { type Check, fine, problem, warning } from './check.ts';

export async function checkHooks(gate: Gate, plan: Plan): Promise<Check[]> {
  const folder = resolve(await hooksFolder(gate.repo));
  const husky = huskyFolder(plan, folder);
  const runInit = `run ${gate.command('init')}`;
  const checks: Check[] = [];
  for (const hook of GIT_HOOKS) {
    const started = join(folder, hook);
    const script = husky ? plan.file(`${husky}/${hook}`) : editableScript(started);
    const lefthook = isLefthookScript(script) ? lefthookConfig(plan) : undefined;
    const byLefthook = lefthook !== undefined && hasLefthookEntry(plan, lefthook, hook);
    if (!plan.has(started))
      checks.push(problem(hook, `git looks for ${plan.shown(started)}, which is not there.`, runInit));
    else if (!isExecutable(started)) checks.push(problem(hook, `${plan.shown(started)} is not executable.`, runInit));
    else if (byLefthook) checks.push(probe(plan, hook, started, runInit, onlyTheGate(plan, lefthook, hook)));
    else if (!(await callsGate(hook, script)))
      checks.push(problem(hook, `${plan.shown(script)} does not call the gate.`, runInit));
    // The pre-commit framework would go on to run all of its own hooks, so its `.legacy` script is started alone.
    else checks.push(probe(plan, hook, husky ? started : script, runInit));
  }
  if (husky && (await untrackedAmong(gate.repo, shimsIn(husky))).length > 0) {
    checks.push(warning('worktrees', `${husky}/_ is not tracked, so a new worktree has no hooks.`, runInit));
  }
  return checks;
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
