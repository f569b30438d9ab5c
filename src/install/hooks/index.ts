// Chooses where the gate's hook lines go, so that no hook that runs today stops running.

import { existsSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { GIT_HOOKS, type GitHook } from '../../gate/policy/manifest.ts';
import { setting } from '../../git/set-up.ts';
import { hooksFolder } from '../../git/work-tree.ts';
import { pathInside } from '../../support/paths.ts';
import type { NpmPackage } from '../package.ts';
import type { Plan } from '../plan.ts';
import { FORWARDED_SETTING, FORWARDING_FOLDER, planForwarding } from './forward.ts';
import { HUSKY_FOLDER, planHusky, planPrepare, preparesHooks } from './husky.ts';
import { isLefthookScript, lefthookConfig, planLefthook } from './lefthook.ts';
import { callsGate, editableScript, hooksIn, planScript } from './script.ts';

const OTHER_MANAGERS = /lefthook|simple-git-hooks|yorkie|ghooks|core\.hookspath|"pre-commit"\s*:/i;
const LEFTHOOK_FORMATS = ['yml', 'yaml', 'toml', 'json', 'jsonc'];

/** The folder of husky's scripts, from the root, if git takes its hooks from husky. */
export function huskyFolder(plan: Plan, hooks: string): string | undefined {
  const isHusky = basename(dirname(hooks)) === HUSKY_FOLDER || existsSync(join(hooks, 'h'));
  return basename(hooks) === '_' && isHusky && plan.isShared(hooks) ? plan.shown(dirname(hooks)) : undefined;
}

/** Returns true if a fresh clone gets its hooks by installing its dependencies. */
export async function planHooks(plan: Plan, npmPackage: NpmPackage | undefined): Promise<boolean> {
  const { repo } = plan;
  const hooks = resolve(await hooksFolder(repo));
  const isSet = (await setting(repo, 'core.hooksPath')) !== undefined;
  const husky = huskyFolder(plan, hooks);
  if (husky || (!isSet && npmPackage && hooksIn(hooks).length === 0 && !expectsOtherManager(plan, npmPackage))) {
    await planHusky(plan, husky ?? clonedHuskyFolder(plan, npmPackage), husky !== undefined);
    if (npmPackage) planPrepare(plan, npmPackage);
    return npmPackage !== undefined;
  }
  const forwarded = basename(hooks) === FORWARDING_FOLDER ? await setting(repo, FORWARDED_SETTING) : undefined;
  const isOutside = isSet && [repo.root, repo.commonDir].every((folder) => pathInside(folder, hooks) === undefined);
  if (forwarded || isOutside) await planForwarding(plan, forwarded ?? hooks, hooks);
  else await planFolder(plan, hooks);
  return false;
}

/** husky would switch off hooks that this clone has yet to install. */
function expectsOtherManager(plan: Plan, npmPackage: NpmPackage): boolean {
  if (preparesHooks(npmPackage)) return false;
  return (
    OTHER_MANAGERS.test(npmPackage.text) ||
    lefthookConfig(plan, LEFTHOOK_FORMATS) !== undefined ||
    ['.pre-commit-config.yaml', '.githooks'].some((path) => plan.has(path))
  );
}

/** A package below the root may have set husky up beside itself. */
function clonedHuskyFolder(plan: Plan, npmPackage: NpmPackage | undefined): string {
  const beside = `${npmPackage?.folder ?? ''}${HUSKY_FOLDER}`;
  return plan.has(beside) ? beside : HUSKY_FOLDER;
}

async function planFolder(plan: Plan, folder: string): Promise<void> {
  const lefthook = lefthookConfig(plan);
  const forLefthook: GitHook[] = [];
  for (const hook of GIT_HOOKS) {
    const file = editableScript(join(folder, hook));
    const isLefthooks = isLefthookScript(file);
    // lefthook moves aside the script of every hook that its config names, so it is not given another tool's hook.
    if (isLefthooks || !plan.has(join(folder, hook)) || (await isOnlyGate(plan, hook, file))) forLefthook.push(hook);
    if (!lefthook || !isLefthooks) await planScript(plan, hook, file, 'git');
  }
  if (lefthook) planLefthook(plan, lefthook, forLefthook);
  else if (lefthookConfig(plan, LEFTHOOK_FORMATS)) {
    plan.notes.push(
      "lefthook's config is not YAML, so the gate is in its scripts. Run init again after lefthook install.",
    );
  }
}

async function isOnlyGate(plan: Plan, hook: GitHook, file: string): Promise<boolean> {
  return basename(file) === hook && plan.read(file)?.trim().split('\n').length === 2 && (await callsGate(hook, file));
}
