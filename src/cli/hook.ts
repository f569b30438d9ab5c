import { readFileSync } from 'node:fs';
import { judgeContent, judgeMessage } from '../gate/checks/commit-hooks.ts';
import { type Gate, withGate } from '../gate/history/context.ts';
import type { Verdict } from '../gate/judge/verdict.ts';
import { GIT_HOOKS, type GitHook } from '../gate/policy/manifest.ts';
import { GateError } from '../support/errors.ts';

const content = async (gate: Gate): Promise<Verdict[]> => [await judgeContent(gate)];

const HOOKS: Record<GitHook, (gate: Gate, args: string[]) => Promise<Verdict[]>> = {
  'pre-commit': content,
  'pre-merge-commit': content,
  'commit-msg': async (gate, [file]) => {
    if (!file)
      throw new GateError('commit-msg was not given the message file.', 'end its hook line with: hook commit-msg "$1"');
    return [await judgeMessage(gate, file)];
  },
  'pre-push': async (gate, [remote = '']) =>
    (await import('../gate/checks/push.ts')).judgePush(gate, remote, readFileSync(0, 'utf8')),
};

/** Silent unless there is a finding. */
export async function hook(name: string, args: string[]): Promise<number> {
  if (!GIT_HOOKS.includes(name as GitHook))
    throw new GateError(`There is no hook "${name}".`, `use one of: ${GIT_HOOKS.join(', ')}.`);
  // doctor's way to see that a hook fires. It refuses, so that it is no way round the gate.
  const probe = process.env.HARNESS_GATE_PROBE;
  if (probe) {
    process.stdout.write(`harness-gate probe ${probe}\n`);
    return 1;
  }
  const verdicts = await withGate({}, (gate) => HOOKS[name as GitHook](gate, args));
  let code = 0;
  for (const verdict of verdicts.filter(({ findings }) => findings.length > 0)) {
    code = Math.max(code, (await import('./output.ts')).printVerdict(verdict, 'text'));
  }
  return code;
}
