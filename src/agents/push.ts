// Denies a push that pre-push would refuse, as git may not run that hook.
import { judgePush } from '../gate/checks/push.ts';
import { type Gate, withGate } from '../gate/history/context.ts';
import { isOk } from '../gate/judge/verdict.ts';
import { plannedPush } from '../git/planned-push.ts';
import { hooksOff } from '../shift/hooks-off.ts';
import { explain } from '../support/errors.ts';
import type { GitCall } from './guard/effects.ts';
import type { Protocol } from './protocols.ts';
import { HOW_TO_MEND, refusalText } from './review.ts';
import { inTime } from './time-limit.ts';
import { gatedRootAt } from './work-trees.ts';

const TWO_STEPS =
  "git's hooks are off here, and this command changes what it then pushes, so the gate cannot judge the push. Take two steps: run the rest first, and then git push as a command of its own.";

/** `calls` are the git commands of one tool call, in order. */
export async function guardPushes(calls: readonly GitCall[], protocol: Protocol): Promise<string | undefined> {
  for (const [index, push] of calls.entries()) {
    const isTrial = push.options.some(({ name }) => name === 'dry-run' || name === 'n');
    const root = push.subcommand === 'push' && !isTrial ? gatedRootAt(push.cwd) : undefined;
    if (root === undefined) continue;
    // In a loop, a commit that is written after the push also runs before it.
    const isMoving = calls.some((call, at) => (at < index ? call.movesRefs : call.subcommand === 'commit'));
    const denial = await withGate({ cwd: root }, async (gate) => {
      const isUnguarded = async (): Promise<boolean> => protocol.disablesGitHooks || Boolean(await hooksOff(gate));
      if (isMoving) return (await isUnguarded()) ? TWO_STEPS : undefined;
      return inTime(refusalOf(gate, push)).catch(async (error: unknown) =>
        (await isUnguarded())
          ? `git's hooks are off here, and this push could not be judged. ${explain(error)}\nPush fewer commits at a time, or leave the push to a person.`
          : undefined,
      );
    });
    if (denial) return denial;
  }
  return undefined;
}

async function refusalOf(gate: Gate, push: GitCall): Promise<string | undefined> {
  const { remote, updates } = await plannedPush(gate.repo, push);
  const refused = (await judgePush(gate, remote, updates)).find((verdict) => !isOk(verdict));
  return refused && `The gate refuses what this would push:\n\n${refusalText(refused)}\n\n${HOW_TO_MEND}`;
}
