import { withCommands } from '../gate/checks/commands.ts';
import type { Gate } from '../gate/history/context.ts';
import type { Verdict } from '../gate/judge/verdict.ts';
import { emptyVerdict } from '../gate/judge/verdict.ts';
import { projectCommands } from '../gate/policy/project-commands.ts';
import type { Job } from '../proof/jobs.ts';
import { textOnDisk } from './disk.ts';
import type { WorkingCopy } from './working-copy.ts';

/** Runs every command and every passing feature's verify command in the work tree. Nothing is remembered. */
export function verifyWorkingCopy(gate: Gate, { policy, lists, features }: WorkingCopy): Promise<Verdict> {
  const judged = {
    verdict: { ...emptyVerdict(), features },
    basis: { policy, waivers: [], commit: null, lists, changed: [] },
  };
  const project = projectCommands(policy, textOnDisk(gate.repo, 'package.json')).map(
    (command): Job => ({ ...command, kind: 'project' }),
  );
  return withCommands(gate, judged, project, { tree: undefined, extent: 'everything', remember: false });
}
