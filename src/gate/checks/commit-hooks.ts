// A commit is judged in two hooks: its content first, and then its message.
import { existsSync, unlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Caller, findCaller, isAmend } from '../../git/caller.ts';
import { givenMessage } from '../../git/given-message.ts';
import { readMessageFile, storedMessage } from '../../git/stored-message.ts';
import type { Gate } from '../history/context.ts';
import type { Transition } from '../history/transition.ts';
import type { Verdict } from '../judge/verdict.ts';
import { judgeStaged, stagedChange } from './staged.ts';

/**
 * Starting Node is most of what a hook costs. So pre-commit also judges a message that it can see on git's command line,
 * and if that is fine, leaves it in this file. The launcher lets the very same message of the same commit through.
 */
const ACCEPTED_MESSAGE = 'harness-gate-accepted';

export async function judgeContent(gate: Gate): Promise<Verdict> {
  const accepted = join(gate.repo.gitDir, ACCEPTED_MESSAGE);
  if (existsSync(accepted)) unlinkSync(accepted);
  const caller = findCaller();
  const staged = await pendingChange(gate, caller);
  const verdict = await judgeStaged(gate, staged, { half: 'content', commands: 'remember' });
  const given = givenMessage(caller);
  if (given && verdict.findings.length === 0 && (await acceptsMessage(gate, staged, given, caller)))
    writeFileSync(accepted, `${process.env.GIT_AUTHOR_DATE}\n${given}`);
  return verdict;
}

async function acceptsMessage(
  gate: Gate,
  staged: Transition,
  given: string,
  caller: Caller | undefined,
): Promise<boolean> {
  try {
    const { findings } = await messageVerdict(gate, staged, await storedMessage(gate.repo, Buffer.from(given), caller));
    return findings.length === 0;
  } catch {
    // Whatever is wrong with the message is for commit-msg to say.
    return false;
  }
}

export async function judgeMessage(gate: Gate, file: string): Promise<Verdict> {
  const caller = findCaller();
  const [message, staged] = await Promise.all([
    storedMessage(gate.repo, readMessageFile(file), caller),
    pendingChange(gate, caller),
  ]);
  return messageVerdict(gate, staged, message);
}

async function pendingChange(gate: Gate, caller: Caller | undefined): Promise<Transition> {
  return stagedChange(gate, await isAmend(gate.repo, caller));
}

function messageVerdict(gate: Gate, staged: Transition, message: string): Promise<Verdict> {
  return judgeStaged(gate, staged, { message, half: 'message', commands: 'skip' });
}
