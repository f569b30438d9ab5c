// The hooks in the git folder. Each has one line that hands over to the dispatcher, hooks/dispatch.
import { existsSync, mkdirSync, renameSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { GIT_HOOKS, type GitHook, HOOK_HOME } from '../../gate/policy/manifest.ts';
import { isFrameworkScript, isLefthookScript, routeToGate } from '../../shift/hook-route.ts';
import { unique } from '../../support/collections.ts';
import { template } from '../launcher.ts';
import { EXECUTABLE, type Plan } from '../plan.ts';
import { shebang, shellLiteral } from '../platform.ts';
import { HUSKY_HOOKS, huskyRunner } from './husky.ts';
import { LEFTHOOK_FORMATS, lefthookConfig, planLefthook } from './lefthook.ts';
import type { Placement } from './placement.ts';
import { GATE_LINE, hooksIn, planScript } from './script.ts';

/** Another tool may move a hook to a folder of its own. Only then is git asked where the dispatcher is. */
function dispatchLine(hook: string): string {
  const home = `harness_gate_home=\${0%/*}/${HOOK_HOME}`;
  const elsewhere = `[ -d "$harness_gate_home" ] || harness_gate_home=$(git rev-parse --git-path hooks)/${HOOK_HOME}`;
  const dispatch = `set -- hook ${hook} "$@"; . "$harness_gate_home/dispatch"; exit 2`;
  return `[ "\${harness_gate-}" = $$ ] || { harness_gate=$$; ${home}; ${elsewhere}; ${dispatch}; } # Keep first: runs the lines below, then the gate.\n`;
}

export function planDispatchers(plan: Plan, placement: Placement, launcher: string): void {
  const { folder, isSeparate, husky, forward } = placement;
  const home = join(folder, HOOK_HOME);
  const dispatcher = template('dispatch')
    .replace(/^gate_husky=$/m, (line) => line + shellLiteral(husky ?? ''))
    .replace(/^gate_forward=$/m, (line) => line + shellLiteral(forward ?? ''));
  const why = 'the dispatcher, and what it needs';
  plan.write(join(home, 'run'), launcher, why);
  plan.write(join(home, 'dispatch'), dispatcher, why);
  if (husky) for (const hook of HUSKY_HOOKS) plan.write(join(home, hook), template('from-husky'), why);
  if (husky) plan.write(join(home, '_', 'h'), huskyRunner(), "husky's runner");

  const setAside = planSleepingHooks(plan, placement);
  const forwarded = forward ? hooksIn(plan.file(forward)) : [];
  const hooks = unique([...GIT_HOOKS, ...(husky || forward || isSeparate ? HUSKY_HOOKS : []), ...forwarded]);
  const lefthook = isSeparate ? undefined : lefthookConfig(plan);
  const forLefthook: GitHook[] = [];
  for (const hook of hooks) {
    const started = join(folder, hook);
    const file = editableScript(plan, hook, started);
    const startsAnew = setAside.includes(hook) || (isSeparate && isEarlierForwarder(plan, started));
    const isLefthooks = !startsAnew && isLefthookScript(file);
    if (startsAnew) planFreshScript(plan, started, dispatchLine(hook));
    else if (!lefthook || !isLefthooks) planScript(plan, file, dispatchLine(hook), 'git');
    // lefthook moves aside the script of every hook that its config names, so it is not given another tool's hook.
    const isFree = isLefthooks || startsAnew || !plan.has(started) || isOnlyGate(plan, started);
    if (isFree) forLefthook.push(...GIT_HOOKS.filter((one) => one === hook));
  }
  // Beside husky, a config that lefthook has not installed any hook from is a leftover.
  const isInUse = !husky || GIT_HOOKS.some((hook) => !setAside.includes(hook) && isLefthookScript(join(folder, hook)));
  if (lefthook && isInUse) planLefthook(plan, lefthook, forLefthook);
  else if (!lefthook && !isSeparate && lefthookConfig(plan, LEFTHOOK_FORMATS)) {
    plan.notes.push(
      "lefthook's config is not YAML, so the gate is in its scripts. Run init again after lefthook install.",
    );
  }
}

/** Where another tool has wrapped the gate's hook, or keeps a place for other people's, the gate's line belongs there. */
function editableScript(plan: Plan, hook: string, started: string): string {
  const wrapped = routeToGate(plan.repo.root, hook, started)?.at(-1);
  if (wrapped && !plan.isShared(wrapped) && GATE_LINE.test(plan.read(wrapped) ?? '')) return wrapped;
  return isFrameworkScript(started) ? `${started}.legacy` : started;
}

function isOnlyGate(plan: Plan, file: string): boolean {
  return /^#!.*\s*$/.test((plan.read(file) ?? '').replace(GATE_LINE, ''));
}

/** Version 1.0 called the forwarded hook from here. The dispatcher does that now, and it must not run twice. */
function isEarlierForwarder(plan: Plan, file: string): boolean {
  const text = plan.read(file) ?? '';
  return (
    !text.includes('harness_gate_home') &&
    /^#!.*\n\[ ! -x .* \] \|\| exec .* "\$@"\n$/.test(text.replace(GATE_LINE, ''))
  );
}

function planFreshScript(plan: Plan, file: string, line: string): void {
  plan.add('create', file, 'calls the gate', () => plan.put(file, shebang() + line, EXECUTABLE));
}

/**
 * While core.hooksPath named another folder, git ran nothing in its own. Hooks that were left there must not wake up
 * now that the setting goes. Returns their names.
 */
function planSleepingHooks(plan: Plan, { folder, isSeparate, displaced }: Placement): string[] {
  if (displaced === undefined || isSeparate || plan.has(join(folder, HOOK_HOME))) return [];
  const names = hooksIn(folder);
  for (const file of names.map((name) => join(folder, name))) {
    let kept = join(dirname(file), 'unused', basename(file));
    while (existsSync(kept)) kept += '~';
    plan.add('move', file, `to ${plan.shown(dirname(kept))}, as git was not running it`, () => {
      mkdirSync(dirname(kept), { recursive: true });
      renameSync(file, kept);
    });
  }
  return names;
}
