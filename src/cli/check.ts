import { withCommandsOnTree } from '../gate/checks/commands.ts';
import { judgeRange } from '../gate/checks/range.ts';
import { judgeStaged, stagedChange } from '../gate/checks/staged.ts';
import { type Gate, withGate } from '../gate/history/context.ts';
import type { Verdict } from '../gate/judge/verdict.ts';
import { readCommit } from '../git/commits.ts';
import { resolveRange } from '../git/revisions.ts';
import { GateError } from '../support/errors.ts';
import { printVerdict } from './output.ts';

interface CheckOptions {
  message?: string;
  amend?: boolean;
  commands: boolean;
  format: string;
  list?: string;
}

const remember = !process.env.CI;

export function check(range: string | undefined, options: CheckOptions): Promise<number> {
  const { message, amend = false } = options;
  if (range !== undefined && amend)
    throw new GateError('--amend is for the staged change.', 'leave out the range or the flag.');
  return withGate(options, async (gate) => {
    const commands = options.commands ? (remember ? 'remember' : 'run') : 'skip';
    const verdict = await (range === undefined
      ? judgeStaged(gate, await stagedChange(gate, amend), { message, commands })
      : checkRange(gate, range, options));
    return printVerdict(verdict, options.format);
  });
}

async function checkRange(gate: Gate, range: string, { message, commands }: CheckOptions): Promise<Verdict> {
  const { head, base } = await resolveRange(gate.repo, range);
  const { tree, parents } = await readCommit(gate.repo, head);
  // Reading a parent shows whether a shallow clone has it.
  const known = await Promise.all(
    (base ? [base] : parents).map(async (commit) => (await readCommit(gate.repo, commit)).sha),
  );
  const options = { presence: 'invoked', squashMessage: message, midShift: !base } as const;
  const judged = await judgeRange(gate, { head, known, base }, options);
  const excuse = commands ? undefined : 'they are switched off';
  return withCommandsOnTree(gate, judged, { tree, head, extent: 'change', remember, excuse });
}
