// Runs commands on exactly one tree, or on the work tree as it is.

import { join } from 'node:path';
import type { Repository } from '../git/repository.ts';
import { digest } from '../support/digest.ts';
import type { Outcome } from '../support/outcome.ts';
import { commandEnvironment } from './environment.ts';
import { type Guard, guarded } from './guard.ts';
import { Memory } from './memory.ts';
import { Output } from './output.ts';
import { runProcess } from './process.ts';
import type { Command, RunTarget } from './request.ts';
import { newSnapshotFolder, removeSnapshot } from './snapshot-folder.ts';
import { withTicker } from './ticker.ts';
import { Workplace } from './workplace.ts';

export type { App, Command, Observer, RunTarget } from './request.ts';

export type Run = (command: Command) => Promise<Outcome>;

/** `job` runs the commands one after another. Identical ones run once. */
export async function withRunner<Result>(
  repo: Repository,
  target: RunTarget,
  job: (run: Run) => Promise<Result>,
): Promise<Result> {
  const memory = target.remember && target.tree ? new Memory(repo, target.tree) : undefined;
  // All or nothing, as a later command may need what an earlier one builds.
  if (memory && target.runs.every((run) => memory.isGreen(run)))
    return job(async () => ({ status: 'remembered', builds: false }));

  const folder = newSnapshotFolder();
  const workplace = new Workplace(repo, target, folder);
  const outcomes = new Map<string, Outcome>();
  return guarded(folder, (guard) =>
    job(async (command) => {
      const outcome = outcomes.get(command.run) ?? (await runOnce(repo, workplace, command, guard));
      outcomes.set(command.run, outcome);
      memory?.record(command.run, outcome.status === 'green' && outcome.changed.length === 0);
      return outcome;
    }).finally(() => removeSnapshot(folder)),
  );
}

async function runOnce(repo: Repository, workplace: Workplace, command: Command, guard: Guard): Promise<Outcome> {
  const { name, run, timeoutSeconds } = command;
  const site = await workplace.enter();

  const cwd = site.repo.root;
  const env = commandEnvironment(repo.root, cwd);
  const logName = `${name.replace(/\W+/g, '-').slice(0, 40)}-${digest(run).slice(0, 8)}.log`;
  const output = new Output(join(repo.gitDir, 'harness-gate', 'logs', logName));
  const mishap = await withTicker(`${name}: ${run}`, () =>
    runProcess({ run, cwd, env, timeoutSeconds, onOutput: (chunk) => output.add(chunk) }, guard),
  );
  const log = output.close(mishap !== undefined);
  const changed = await workplace.leave(site);
  return mishap === undefined
    ? { status: 'green', changed, builds: false }
    : { status: 'failed', ...mishap, output: output.ending(), log, forcedBy: site.forcedBy, builds: false };
}
