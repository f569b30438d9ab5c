// Runs one shell command in a process group of its own, and leaves nothing of that group behind.

import { type ChildProcessWithoutNullStreams, spawn, spawnSync } from 'node:child_process';
import { debug } from '../support/debug.ts';
import type { Failure } from '../support/outcome.ts';
import type { Guard } from './guard.ts';

interface Launch {
  run: string;
  cwd: string;
  env: NodeJS.ProcessEnv;
  timeoutSeconds: number;
  onOutput(chunk: Buffer): void;
}

const GRACE_MS = 2000;
const WINDOWS = process.platform === 'win32';
/** The command starts only once the watchdog knows its group. One pipe keeps its output in order. */
const WHEN_WATCHED = 'read -r _ && exec /bin/sh -c "$1" </dev/null 2>&1';

/** Returns what went wrong, or undefined if the command exited with 0. */
export async function runProcess(
  launch: Launch,
  guard: Guard,
): Promise<Pick<Failure, 'problem' | 'timedOut'> | undefined> {
  guard.signal.throwIfAborted();
  debug('run', [launch.run], launch.cwd);
  const child = start(launch);
  guard.watch(child.pid);
  // A shell that could not start reports that itself.
  child.stdin.on('error', () => {}).end(WINDOWS ? '' : '\n');
  for (const stream of [child.stdout, child.stderr]) stream.on('data', launch.onOutput);
  const closed = new Promise((resolve) => child.on('close', resolve));

  let timer: NodeJS.Timeout | undefined;
  const overdue = `timed out after ${launch.timeoutSeconds} s`;
  const problem = await new Promise<string | undefined>((resolve) => {
    timer = setTimeout(resolve, launch.timeoutSeconds * 1000, overdue);
    guard.signal.onabort = () => resolve('was interrupted');
    child.on('error', (error) => resolve(`could not start (${error.message})`));
    child.on('exit', (code, signal) => resolve(exitProblem(code, signal)));
  });
  clearTimeout(timer);

  // Also after a success: a server that was left in the background would hold the pipe open for ever.
  endGroup(child, 'SIGTERM');
  await Promise.race([closed, new Promise((resolve) => (timer = setTimeout(resolve, GRACE_MS)))]);
  clearTimeout(timer);
  endGroup(child, 'SIGKILL');
  guard.watch();
  for (const stream of [child.stdout, child.stderr]) stream.destroy();
  guard.signal.throwIfAborted();
  return problem === undefined ? undefined : { problem, timedOut: problem === overdue };
}

function start({ run, cwd, env }: Launch): ChildProcessWithoutNullStreams {
  return WINDOWS
    ? spawn(run, { cwd, env, shell: true, windowsHide: true })
    : spawn('/bin/sh', ['-c', WHEN_WATCHED, 'sh', run], { cwd, env, detached: true });
}

function exitProblem(code: number | null, signal: NodeJS.Signals | null): string | undefined {
  if (code === 0) return undefined;
  if (signal) return `was ended by ${signal}`;
  return code === 126 || code === 127 ? `could not start (exit code ${code})` : `failed with exit code ${code}`;
}

function endGroup({ pid, exitCode }: ChildProcessWithoutNullStreams, signal: NodeJS.Signals): void {
  if (pid === undefined) return;
  try {
    if (!WINDOWS) process.kill(-pid, signal);
    else if (exitCode === null) spawnSync('taskkill', ['/pid', String(pid), '/t', '/f'], { windowsHide: true });
  } catch {
    // Nothing of the group is left.
  }
}
