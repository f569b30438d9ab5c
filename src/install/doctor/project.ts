// The config, the list, the handoff and the commands.

import type { Gate } from '../../gate/history/context.ts';
import { levelOf, type Policy } from '../../gate/policy/policy.ts';
import { type ProjectCommand, projectCommands, scriptsIn } from '../../gate/policy/project-commands.ts';
import { inGitShell } from '../../git/set-up.ts';
import { visibleFiles } from '../../git/work-tree.ts';
import { RULE_NAMES } from '../../rules/index.ts';
import { textOnDisk } from '../../shift/disk.ts';
import { policyOnDisk, readWorkingCopy } from '../../shift/working-copy.ts';
import { GateError } from '../../support/errors.ts';
import { CONFIG_FILE } from '../../support/file-names.ts';
import { plural } from '../../support/text.ts';
import type { Plan } from '../plan.ts';
import { existingHandoff } from '../records.ts';
import { type Check, fine, problem, warning } from './check.ts';

/** `files` are those that the gate needs to find in a commit. */
export async function checkProject(gate: Gate, plan: Plan): Promise<{ checks: Check[]; files: string[] }> {
  const checks: Check[] = [];
  const attempt = <Value>(name: string, loading: Promise<Value>): Promise<Value | undefined> =>
    loading.catch((error: unknown) => {
      if (!(error instanceof GateError && error.fix)) throw error;
      checks.push(problem(name, error.message, error.fix));
      return undefined;
    });

  const policy = await attempt('config', policyOnDisk(gate));
  if (!policy) return { checks, files: [] };
  const off = RULE_NAMES.filter((rule) => levelOf(policy, rule) === 'off');
  const loads = policy.config ? `${CONFIG_FILE} loads.` : `There is no ${CONFIG_FILE}, so the defaults apply.`;
  checks.push(fine('config', loads + (off.length > 0 ? ` Switched off: ${off.join(', ')}.` : '')));

  const lists = (await attempt('list', readWorkingCopy(gate)))?.lists ?? [];
  checks.push(
    ...lists.map(({ path, features }) => fine('list', `${path} loads: ${plural(features.length, 'feature')}.`)),
  );
  const listPaths = lists.map(({ path }) => path);

  const onDisk = (await visibleFiles(gate.repo)).filter((path) => plan.has(path));
  const handoff = await existingHandoff(plan, policy, listPaths, onDisk);
  checks.push(
    handoff
      ? fine('handoff', `${handoff} is the handoff.`)
      : warning('handoff', 'There is no handoff that git can see.', `run ${gate.command('init')}`),
    ...checkCommands(plan, policy),
  );
  return { checks, files: [CONFIG_FILE, ...listPaths, ...(handoff ? [handoff] : [])] };
}

function checkCommands(plan: Plan, policy: Policy): Check[] {
  const commands = projectCommands(policy, textOnDisk(plan.repo, 'package.json'));
  if (commands.length > 0) return commands.map((command) => checkCommand(plan, command));
  const add = `name the check and build commands under "commands" in ${CONFIG_FILE}`;
  return policy.config?.commands || levelOf(policy, 'commands-green') === 'off'
    ? [warning('commands', 'There are none, so a commit that breaks the build passes.', `${add}.`)]
    : [problem('commands', 'There are none, and the config does not say so.', `${add}, or write "commands": {}.`)];
}

/** An optional `cd`, variables, the program, and its first two arguments. Anything more involved is left to the shell. */
const SIMPLE_COMMAND =
  /^\s*(?:cd ("?)([\w ./-]+?)\1 *&& *)?(?:\w+=[\w./-]* +)*([\w./+-]+)(?: +([\w:.-]+))?(?: +([\w:.-]+))?(?=\s|$)/;

/** Looks the command up without running it. */
function checkCommand(plan: Plan, { name, run }: ProjectCommand): Check {
  const [, , folder = '.', program, first, second] = SIMPLE_COMMAND.exec(run) ?? [];
  const fault = (cause: string, fix: string): Check =>
    problem('commands', `"${name}" (${run}) ${cause}.`, `${fix}, or correct the command in ${CONFIG_FILE}.`);
  if (!program || program === 'cd') return fine('commands', `"${name}" is ${run}; its program was not looked up.`);
  if (!plan.has(folder)) return fault(`needs the folder ${folder}`, 'restore it');
  const lookUp =
    'PATH="$PWD/node_modules/.bin:$PATH"; cd "$1" && found=$(command -v "$2") && case $found in */*) [ -x "$found" ];; esac';
  if (!inGitShell(plan.repo, ['sh', '-c', lookUp, 'sh', folder, program]).ok)
    return fault(`cannot find ${program}`, 'install it');
  const script =
    /^(?:npm|pnpm)$/.test(program) && !/\s-/.test(run) && (first === 'run' ? second : first === 'test' && first);
  if (script && !scriptsIn(textOnDisk(plan.repo, `${folder}/package.json`)).has(script))
    return fault(`has no script "${script}" to run`, 'add it to package.json');
  return fine('commands', `"${name}" can start: ${run}`);
}
