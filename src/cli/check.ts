import { noteAccepted } from '../gate/checks/accepted.ts';
import { withCommandsOnTree } from '../gate/checks/commands.ts';
import type { RunRequest } from '../gate/checks/plan.ts';
import { judgeRange } from '../gate/checks/range.ts';
import { judgeStaged, stagedChange } from '../gate/checks/staged.ts';
import { type Gate, withGate } from '../gate/history/context.ts';
import type { Verdict } from '../gate/judge/verdict.ts';
import { isOk } from '../gate/judge/verdict.ts';
import { readCommit } from '../git/commits.ts';
import { resolveRange } from '../git/revisions.ts';
import { isCi } from '../support/ci.ts';
import { GateError } from '../support/errors.ts';
import { printVerdict } from './output.ts';

interface CheckOptions {
  message?: string;
  amend?: boolean;
  commands: boolean;
  verify?: boolean;
  format: string;
  list?: string;
}

export function check(range: string | undefined, options: CheckOptions): Promise<number> {
  const { message, amend = false } = options;
  if (range !== undefined && amend)
    throw new GateError('--amend is for the staged change.', 'leave out the range or the flag.');
  if (options.verify && !options.commands)
    throw new GateError('--verify runs commands, and --no-commands runs none.', 'leave one out.');
  return withGate({ ...options, writesTrees: true }, async (gate) => {
    const commands = options.commands ? (isCi() || options.verify ? 'run' : 'remember') : 'skip';
    const verdict = await (range === undefined
      ? judgeStaged(gate, await stagedChange(gate, amend), { message, commands, extent: extentOf(options) })
      : checkRange(gate, range, options));
    return printVerdict(verdict, options.format);
  });
}

async function checkRange(gate: Gate, range: string, given: CheckOptions): Promise<Verdict> {
  const { message, commands } = given;
  const { head, base } = await resolveRange(gate.repo, range);
  const { tree, parents } = await readCommit(gate.repo, head);
  // Reading a parent shows whether a shallow clone has it.
  const known = await Promise.all(
    (base ? [base] : parents).map(async (commit) => (await readCommit(gate.repo, commit)).sha),
  );
  const options = { presence: 'invoked', squashMessage: message, midShift: !base } as const;
  const judged = await judgeRange(gate, { head, known, base }, options);
  const excuse = commands ? undefined : 'they are switched off';
  // This is how a person makes sure, so nothing is answered from memory.
  const verdict = await withCommandsOnTree(gate, judged, {
    tree,
    head,
    extent: extentOf(given),
    remember: false,
    excuse,
  });
  if (commands && isOk(verdict)) noteAccepted(gate.repo, judged.origin?.commits ?? []);
  return verdict;
}

function extentOf({ verify }: CheckOptions): RunRequest['extent'] {
  return verify ? 'everything' : 'change';
}
