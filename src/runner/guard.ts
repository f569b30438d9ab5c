// Sees to it that no process and no snapshot outlives the gate, however the gate ends.
import { spawn } from 'node:child_process';
import { once } from 'node:events';

export interface Guard {
  /** Aborted by Ctrl-C and its like. */
  signal: AbortSignal;
  /** Names the process group to end if the gate is killed, or none. */
  watch(group?: number): void;
}

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Its input ends when the gate does, even by SIGKILL. It removes twice, as an orphaned git may still be writing. */
const WATCHDOG = `
while read -r line; do group=$line; done
if [ -n "$group" ] && kill -s TERM -- "-$group"; then sleep 1; kill -s KILL -- "-$group"; fi
if [ -e "$1" ]; then rm -rf -- "$1"; sleep 1; rm -rf -- "$1"; fi`;

/** After an interruption `job` gets to clean up, and then the gate dies of the same signal. */
export async function guarded<Result>(folder: string, job: (guard: Guard) => Promise<Result>): Promise<Result> {
  const watchdog =
    process.platform === 'win32'
      ? undefined
      : spawn('/bin/sh', ['-c', WATCHDOG, 'harness-gate-watchdog', folder], {
          cwd: '/',
          env: { PATH: process.env.PATH },
          detached: true,
          stdio: ['pipe', 'ignore', 'ignore'],
        });
  if (watchdog) await once(watchdog, 'spawn');
  watchdog?.unref();
  // Should someone end the watchdog, the gate still cleans up after itself.
  watchdog?.stdin.on('error', () => {});

  const interruption = new AbortController();
  const interrupt = (name: NodeJS.Signals): void => interruption.abort(name);
  for (const name of SIGNALS) process.on(name, interrupt);
  try {
    return await job({ signal: interruption.signal, watch: (group) => watchdog?.stdin.write(`${group ?? ''}\n`) });
  } finally {
    watchdog?.stdin.end();
    for (const name of SIGNALS) process.off(name, interrupt);
    if (interruption.signal.aborted) process.kill(process.pid, interruption.signal.reason);
  }
}
