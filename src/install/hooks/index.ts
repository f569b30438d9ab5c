// Puts the gate in git's hooks: dispatchers in this clone, and a line in the hooks that the project tracks.
import { GIT_HOOKS } from '../../gate/policy/manifest.ts';
import { routeToGate } from '../../shift/hook-route.ts';
import { launcherText, template } from '../launcher.ts';
import type { NpmPackage } from '../package.ts';
import type { Plan } from '../plan.ts';
import { planDispatchers } from './dispatchers.ts';
import { planHooksPath } from './hooks-path.ts';
import { choosePlacement, type Placement } from './placement.ts';
import { planPrepare, runsHuskyItself } from './prepare.ts';
import { planScript } from './script.ts';

/** Returns true if a fresh clone gets its hooks by installing its dependencies. */
export async function planHooks(plan: Plan, npmPackage: NpmPackage | undefined): Promise<boolean> {
  const placement = await choosePlacement(plan, npmPackage);
  planTrackedHooks(plan, placement, npmPackage);
  planDispatchers(plan, placement, launcherText(plan, npmPackage?.folder ?? ''));
  await planHooksPath(plan, placement);
  return npmPackage !== undefined && planPrepare(plan, npmPackage);
}

/** husky, or the project's set-up script, can point git straight at these at any time. The gate must hold then too. */
function planTrackedHooks(plan: Plan, { husky, forward }: Placement, npmPackage: NpmPackage | undefined): void {
  const folder = husky ?? (forward && plan.isShared(forward) ? forward : undefined);
  if (folder === undefined) return;
  for (const hook of GIT_HOOKS) {
    const file = plan.file(`${folder}/${hook}`);
    if (!routeToGate(plan.repo.root, hook, file)) planScript(plan, file, template(hook), husky ? 'husky' : 'git');
  }
  // husky's own hooks are missing from a new worktree, so the first checkout after husky has run takes them back.
  if (husky && npmPackage && runsHuskyItself(npmPackage))
    planScript(plan, plan.file(`${husky}/post-checkout`), template('post-checkout'), 'husky');
}
