// The start of a session, and the end of each turn.

import { type Gate, withGate } from '../gate/history/context.ts';
import { findCommit } from '../git/commits.ts';
import { pathsCommittedSince } from '../git/file-history.ts';
import { gainsText } from '../handoff/gain.ts';
import { statusText } from '../report/status-text.ts';
import { textOnDisk } from '../shift/disk.ts';
import { handoffsOnDisk } from '../shift/handoff.ts';
import { readStatus } from '../shift/status.ts';
import { readWorkingCopy } from '../shift/working-copy.ts';
import { unique } from '../support/collections.ts';
import { digest } from '../support/digest.ts';
import { explain, GateError } from '../support/errors.ts';
import type { JsonObject } from '../support/json.ts';
import { clip, listSome } from '../support/text.ts';
import {
  beginSession,
  readSession,
  type Session,
  saveSession,
  sessionFile,
  stampedChanges,
  stampOf,
} from './session.ts';

function fileFor({ repo }: Gate, input: JsonObject): string {
  return sessionFile(repo, String(input.conversation_id ?? input.session_id));
}

/** A list or config that cannot be read is news for the agent, which can repair it. */
function asAdvice(error: unknown): string {
  if (error instanceof GateError) return explain(error);
  throw error;
}

export function startOfSession(input: JsonObject, cwd: string): Promise<string> {
  return withGate({ cwd }, async (gate) => {
    const file = fileFor(gate, input);
    // After a compaction the same shift goes on.
    const goesOn = input.source === 'compact' && readSession(file);
    const [text] = await Promise.all([
      readStatus(gate).then((status) => statusText(status, gate.command), asAdvice),
      goesOn || beginSession(gate.repo, file),
    ]);
    return `harness-gate status:\n${text}`;
  });
}

/** What the agent must still do, said once. */
export async function endOfTurn(input: JsonObject, cwd: string): Promise<string | undefined> {
  if (input.status === 'aborted' || input.status === 'error') return undefined;
  return withGate({ cwd }, async (gate) => {
    const { repo } = gate;
    const file = fileFor(gate, input);
    const session = readSession(file);
    if (!session) {
      // Nothing shows whose the changes are, so the count starts here.
      await beginSession(repo, file);
      return undefined;
    }
    const [stamped, committed] = await Promise.all([
      stampedChanges(repo),
      pathsCommittedSince(repo, session.head, session.time),
    ]);
    const inherited = new Map(session.inherited);
    const isOwn = (path: string): boolean => inherited.get(path) !== stampOf(repo, path);
    const left = stamped.map(([path]) => path).filter(isOwn);
    const changed = unique([...left, ...committed.filter(isOwn)]).sort();
    const told = digest(JSON.stringify(changed.map((path) => [path, stampOf(repo, path)])));
    const wasSentBack = session.sentBack || input.stop_hook_active === true || Number(input.loop_count) > 0;
    const isDue = changed.length > 0 && !wasSentBack && told !== session.told;
    const missing = isDue ? await missingSteps(gate, session, changed, left) : [];
    // Saved before the answer: if it cannot be saved, the agent is not sent back.
    await saveSession(file, { ...session, told, sentBack: missing.length > 0 });
    if (missing.length === 0) return undefined;
    const steps = missing.map((step) => `- ${step}`).join('\n');
    return `harness-gate: before you stop:\n${steps}\nIf the user asked you to leave it so, say that and stop. You are asked only once.`;
  });
}

async function missingSteps(gate: Gate, session: Session, changed: string[], left: string[]): Promise<string[]> {
  const handoff = await handoffStep(gate, session, changed).catch(asAdvice);
  const paths = listSome(
    left.map((path) => clip(path, 100)),
    10,
  );
  return [
    ...(handoff ? [handoff] : []),
    ...(paths ? [`Commit your changes, citing their feature, or undo them: ${paths}`] : []),
  ];
}

async function handoffStep(gate: Gate, session: Session, changed: string[]): Promise<string | undefined> {
  const { repo } = gate;
  const { main, isHandoff } = await handoffsOnDisk(repo, await readWorkingCopy(gate));
  if (changed.every(isHandoff)) return undefined;
  const start = session.head === undefined ? undefined : await findCommit(repo, session.head);
  for (const path of changed.filter(isHandoff)) {
    const before = start && (await repo.trees.text(start.tree, path));
    if (gainsText(before ?? '', textOnDisk(repo, path) ?? '')) return undefined;
  }
  return `Write in ${main} what you did, what is unverified and what comes next, and commit it.`;
}
