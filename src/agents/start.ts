// The start of a session, and the return from a compaction.
import { withGate } from '../gate/history/context.ts';
import { statusText } from '../report/status-text.ts';
import { readStatus } from '../shift/status.ts';
import { explain } from '../support/errors.ts';
import type { HookCall } from './hook-call.ts';
import { visitsOf } from './session.ts';
import { beginSession } from './visits.ts';

const WITHOUT_GIT_HOOKS =
  "git's hooks are off in your shell. The gate judges each commit just after you make it, and says if you must run its check. Commit and push in separate commands.\n";

export function startOfSession({ event, cwd, session, protocol }: HookCall): Promise<string> {
  return withGate({ cwd }, async (gate) => {
    // After a compaction the same shift goes on.
    const goesOn = event.source === 'compact' && visitsOf(gate.repo, session).length > 0;
    const begin = async (): Promise<unknown> => goesOn || beginSession(gate.repo, session);
    const [text] = await Promise.all([
      // A list or config that cannot be read is news for the agent, which can repair it.
      readStatus(gate).then((status) => statusText(status, gate.command), explain),
      // Where the git folder is read-only, the agent still gets the status.
      begin().catch(() => undefined),
    ]);
    return `harness-gate status:\n${protocol.disablesGitHooks ? WITHOUT_GIT_HOOKS : ''}${text}`;
  });
}
