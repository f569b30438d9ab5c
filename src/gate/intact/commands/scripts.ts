// What a package script consists of.
import { onlyAppendsSteps } from '../../../support/shell-steps.ts';
import { squeeze } from '../../../support/text.ts';
import type { Fact } from '../fact.ts';
import type { Packages } from './packages.ts';
import { scriptsCalled } from './script-calls.ts';
import { type ScriptSettings, scriptSettings } from './script-settings.ts';
import { checksNothing, ONLY_AT_THE_END, type TaskReader, UNDEFINED_TASK, withoutVersions } from './task.ts';

const NPM_INIT_TEST = /^echo "Error: no test specified"/;

/** Facts are filed under each package's folder in `latest`, so that a package that moves is compared with itself. */
export function scriptReader(packages: Packages, latest: Packages): TaskReader {
  const settings = new Map<string, ScriptSettings>();
  return {
    tasksOf: (call) => scriptsCalled(packages, call),
    async define(task) {
      const { folder, name, takesArguments } = task;
      const owner = await packages.in(folder);
      const text = owner?.scripts.get(name);
      const home = owner && (await latest.homeOf(owner));
      if (!owner || text === undefined || home === undefined) return UNDEFINED_TASK;
      const inForce = settings.get(folder) ?? (await scriptSettings(packages, folder));
      settings.set(folder, inForce);

      const file = `${home}package.json`;
      const isPlaceholder = NPM_INIT_TEST.test(text) || text.split('&&').every(checksNothing);
      const own = scriptFact(file, name, text, takesArguments);
      const facts: Fact[] = isPlaceholder ? [{ ...own, mayGo: true, allows: () => true }] : [own, ...inForce.facts];
      // A new pre script runs first, and so can change what is checked. A new post script is one more step.
      if (!isPlaceholder && !owner.scripts.has(`pre${name}`))
        facts.push({ file, name: `the script "pre${name}"`, value: '', mayGo: true, explain: () => ONLY_AT_THE_END });
      const around = inForce.skipsLifecycle ? [] : [`pre${name}`, `post${name}`];
      return {
        facts,
        tasks: around.map((other) => ({ ...task, name: other, takesArguments: false })),
        commands: [{ text, folder, takesArguments }],
      };
    },
  };
}

function scriptFact(file: string, name: string, text: string, takesArguments: boolean): Fact {
  // Line breaks separate commands, so only the space within a line is evened out.
  const value = withoutVersions(text).split('\n').map(squeeze).join('\n');
  const explain = (other: string): string | undefined => {
    if (onlyAppendsSteps(value, other))
      return `the new step would take the arguments that a command gives it, so put the step in "post${name}"`;
    return other.endsWith(`&& ${value}`) ? ONLY_AT_THE_END : undefined;
  };
  const fact = { file, name: `the script "${name}"`, value, explain };
  return takesArguments ? fact : { ...fact, allows: (other) => onlyAppendsSteps(value, other) };
}

/** The scripts that set the hooks up in a new clone. Yarn 2 and later run no `prepare`, so they use `postinstall`. */
export async function prepareFacts(packages: Packages, folder: string): Promise<Fact[]> {
  const owner = await packages.in(folder);
  if (!owner) return [];
  const scripts = ['prepare', 'postinstall'].map((name) => owner.scripts.get(name)).join('\n');
  return ['husky', 'harness-gate husky']
    .filter((step) => new RegExp(`\\b${step}\\b`).test(scripts))
    .map((step) => ({ file: owner.file, name: `"${step}" in the script that sets up the hooks`, value: '' }));
}
