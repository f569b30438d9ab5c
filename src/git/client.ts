// simple-git runs the commands that change the user's repository: set-up and fetches.

import { simpleGit } from 'simple-git';
import { debug } from '../support/debug.ts';
import { messageOf } from '../support/errors.ts';
import { GitFailure, type GitPlace } from './process.ts';

export async function runGit({ cwd, env }: GitPlace, args: readonly string[]): Promise<void> {
  const git = simpleGit({
    baseDir: cwd,
    // By default simple-git drops GIT_* variables. They are the user's own, and a fetch or a hook needs them.
    allowEnvironment: Object.keys(env),
    allowConfig: ['*'],
    unsafe: { allowUnsafeConfigEnvCount: true, allowUnsafeTemplateDir: true },
    // By default a failure that prints nothing counts as success, and a timer outlives every call.
    errors: (error, { exitCode }) => error ?? (exitCode ? Buffer.from(`exit code ${exitCode}`) : undefined),
    completion: { onClose: true, onExit: false },
  });
  debug('git', args, cwd);
  try {
    await git.env(env).raw([...args]);
  } catch (error) {
    throw new GitFailure(`git ${args[0]} failed: ${messageOf(error)}`);
  }
}
