// Runs one shell command in a process group of its own, and leaves nothing of that group behind.

import { type ChildProcessWithoutNullStreams, spawn, spawnSync } from 'node:child_process';
import { debug } from '../support/debug.ts';
import type { Failure } from '../support/outcome.ts';
import type { Guard } from './guard.ts';

export interface Launch {
  run: string;
  cwd: string;
  env: NodeJS.ProcessEnv;
  onOutput(chunk: Buffer): void;
}

export interface Mishap extends Pick<Failure, 'problem' | 'timedOut'> {
  /** The command ran and gave its own answer. It was not stopped, and did not fail to start. */
  isAnswer: boolean;
}

export interface Running {
  /** What went wrong, or undefined if the command exited with 0. */
  ended: Promise<Mishap | undefined>;
  /** Ends whatever is left of its process group. */
  stop(): Promise<void>;
}

const GRACE_MS = 2000;
const WINDOWS = process.platform === 'win32';
/** The command starts only once the watchdog knows its group. One pipe keeps its output in order. */
const WHEN_WATCHED = 'read -r _ && exec /bin/sh -c "$1" </dev/null 2>&1';

/** Returns what went wrong, or undefined if the command exited with 0. */
export async function runProcess(launch: Launch, timeoutSeconds: number, guard: Guard): Promise<Mishap | undefined> {
  const { ended, stop } = startProcess(launch, guard);
  const overdue = { problem: `timed out after ${timeoutSeconds} s`, timedOut: true, isAnswer: false };
  const mishap = await within(timeoutSeconds * 1000, ended, overdue);
  // Also after a success: a server that was left in the background would hold the pipe open for ever.
  await stop();
  guard.signal.throwIfAborted();
  return mishap;
}

export function startProcess(launch: Launch, guard: Guard): Running {
  guard.signal.throwIfAborted();
  debug('run', [launch.run], launch.cwd);
  const child = start(launch);
  const unwatch = guard.watch(child.pid);
  // A shell that could not start reports that itself.
  child.stdin.on('error', () => {}).end(WINDOWS ? '' : '\n');
  for (const stream of [child.stdout, child.stderr]) stream.on('data', launch.onOutput);
  const closed = new Promise<void>((resolve) => child.on('close', () => resolve()));

  let onAbort = (): void => {};
  const ended = new Promise<Mishap | undefined>((resolve) => {
    onAbort = () => resolve(noAnswer('was interrupted'));
    guard.signal.addEventListener('abort', onAbort);
    child.on('error', (error) => resolve(noAnswer(`could not start (${error.message})`)));
    child.on('exit', (code, signal) => resolve(exitMishap(code, signal)));
  });
  const stop = async (): Promise<void> => {
    guard.signal.removeEventListener('abort', onAbort);
    endGroup(child, 'SIGTERM');
    await within(GRACE_MS, closed, undefined);
    endGroup(child, 'SIGKILL');
    unwatch();
    for (const stream of [child.stdout, child.stderr]) stream.destroy();
  };
  return { ended, stop };
}

function within<Result>(milliseconds: number, promise: Promise<Result>, late: Result): Promise<Result> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, milliseconds, late);
    void promise.then(resolve).finally(() => clearTimeout(timer));
  });
}

function start({ run, cwd, env }: Launch): ChildProcessWithoutNullStreams {
  return WINDOWS
    ? spawn(run, { cwd, env, shell: true, windowsHide: true })
    : spawn('/bin/sh', ['-c', WHEN_WATCHED, 'sh', run], { cwd, env, detached: true });
}

function noAnswer(problem: string): Mishap {
  return { problem, timedOut: false, isAnswer: false };
}

function exitMishap(code: number | null, signal: NodeJS.Signals | null): Mishap | undefined {
  if (code === 0) return undefined;
  if (signal) return noAnswer(`was ended by ${signal}`);
  if (code === 126 || code === 127) return noAnswer(`could not start (exit code ${code})`);
  // These are how a shell says that its child was hung up on, interrupted, killed or terminated.
  const wasStopped = [129, 130, 137, 143].includes(code ?? 0);
  return { problem: `failed with exit code ${code}`, timedOut: false, isAnswer: !wasStopped };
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
