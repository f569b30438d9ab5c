// Runs commands on exactly one tree, or on the work tree as it is.
import type { Repository } from '../git/repository.ts';
import { NotRemembered, type Outcome } from '../support/outcome.ts';
import { identityOfRun, Memory } from './memory.ts';
import type { Command, RunTarget } from './request.ts';
import { type Earlier, Session } from './session.ts';

export type { App, Command, Observer, RunTarget } from './request.ts';

export type Run = (command: Command) => Promise<Outcome>;

/** `job` runs the commands one after another. Identical ones run once, and nothing is set up until one has to run. */
export async function withRunner<Result>(
  repo: Repository,
  request: RunTarget,
  job: (run: Run) => Promise<Result>,
): Promise<Result> {
  const target = { ...request, isolated: request.isolated || request.before };
  const memory = new Memory(repo, target);
  const outcomes = new Map<string, Outcome>();
  const skipped: Earlier[] = [];
  let session: Session | undefined;

  const answer: Run = async (command) => {
    const remembered = memory.recall(command);
    if (remembered) {
      const { outcome, left } = remembered;
      skipped.push({ command, left, failed: outcome.status === 'failed' });
      return outcome.status === 'failed'
        ? outcome
        : { status: 'remembered', builds: outcome.builds, seen: outcome.seen };
    }
    if (target.recallOnly) throw new NotRemembered(command.run);
    session ??= await Session.start(repo, target, memory);
    return session.run(command, skipped.splice(0));
  };

  try {
    return await job(async (command) => {
      const outcome = outcomes.get(identityOfRun(command)) ?? (await answer(command));
      outcomes.set(identityOfRun(command), outcome);
      return outcome;
    });
  } finally {
    await session?.end();
  }
}
