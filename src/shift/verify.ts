import { diffFeatures } from '../features/diff.ts';
import { isPassing } from '../features/feature.ts';
import { type CommandOptions, checkCommands } from '../gate/checks/commands.ts';
import type { Gate } from '../gate/history/context.ts';
import { emptyVerdict, type Verdict } from '../gate/judge/verdict.ts';
import type { WorkingCopy } from './working-copy.ts';

/** Runs the project's commands and every passing feature's verify command in the work tree. Nothing is remembered. */
export async function verifyWorkingCopy(
  gate: Gate,
  { policy, lists, features }: WorkingCopy,
  only?: Pick<CommandOptions, 'verify' | 'project'>,
): Promise<Verdict> {
  const verdict = { ...emptyVerdict(), features };
  const unchanged = diffFeatures(features, features, { pairs: [], added: [], removed: [] });
  const setting = { policy, waivers: [], commit: null, lists, features: unchanged };
  const options = { tree: undefined, remember: false, verify: features.filter(isPassing), ...only };
  await checkCommands(gate, verdict, setting, options);
  return verdict;
}
