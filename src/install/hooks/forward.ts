// A hooks folder outside the repository serves other repositories too, so it is called and never edited.
import { join } from 'node:path';
import { GIT_HOOKS } from '../../gate/policy/manifest.ts';
import { setLocally } from '../../git/set-up.ts';
import { unique } from '../../support/collections.ts';
import { shellWord } from '../../support/text.ts';
import { EXECUTABLE, type Plan } from '../plan.ts';
import { gateLine, hooksIn, planScript, SHEBANG } from './script.ts';

export const FORWARDING_FOLDER = 'harness-gate-hooks';
export const FORWARDED_SETTING = 'harness-gate.forwardedHooks';

/** `current` is where git takes its hooks from now. */
export async function planForwarding(plan: Plan, outside: string, current: string): Promise<void> {
  const folder = join(plan.repo.commonDir, FORWARDING_FOLDER);
  for (const name of unique([...GIT_HOOKS, ...hooksIn(outside)])) {
    const file = join(folder, name);
    const hook = GIT_HOOKS.find((one) => one === name);
    const target = shellWord(`${outside}/${name}`);
    const text = `${SHEBANG}${hook ? gateLine(plan, hook, file) : ''}[ ! -x ${target} ] || exec ${target} "$@"\n`;
    if (hook && plan.has(file)) await planScript(plan, hook, file, 'git');
    else plan.create(file, text, `calls the hook in ${outside}${hook ? ', then the gate' : ''}`, EXECUTABLE);
  }
  if (current === folder) return;
  const apply = async (): Promise<void> => {
    await setLocally(plan.repo, FORWARDED_SETTING, outside);
    await setLocally(plan.repo, 'core.hooksPath', folder);
  };
  plan.steps.push({
    verb: 'set',
    target: 'core.hooksPath',
    why: `to ${plan.shown(folder)}, in this clone`,
    shared: false,
    apply,
  });
}
