// Sees to it that no process outlives the gate, however the gate ends.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Socket } from 'node:net';

export interface Guard {
  /** Aborted by Ctrl-C and its like. */
  signal: AbortSignal;
  /** Names a process group to end if the gate is killed, until the returned function is called. */
  watch(group: number | undefined): () => void;
  /** Call after cleaning up. If the gate was interrupted, it now dies of that same signal. */
  end(): void;
}

export interface Watchdog {
  tell(line: string): void;
  end(): void;
}

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Each line names the groups that are running now. */
const END_GROUPS = `
while read -r line; do groups=$line; done
[ -n "$groups" ] || exit 0
for group in $groups; do kill -s TERM -- "-$group"; done
sleep 1
for group in $groups; do kill -s KILL -- "-$group"; done`;

/** Starts a shell script whose input ends when the gate does, even by SIGKILL. It inherits `lock`. Windows has none. */
export async function startWatchdog(script: string, args: string[] = [], lock?: number): Promise<Watchdog> {
  if (process.platform === 'win32') return { tell() {}, end() {} };
  const child = spawn('/bin/sh', ['-c', script, 'harness-gate-watchdog', ...args], {
    cwd: '/',
    env: { PATH: process.env.PATH },
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore', lock ?? 'ignore'],
  });
  await once(child, 'spawn');
  const input = child.stdin as Socket;
  child.unref();
  // Should someone end the watchdog, the gate still cleans up after itself.
  input.on('error', () => {}).unref();
  return { tell: (line) => input.write(`${line}\n`), end: () => input.end() };
}

export async function startGuard(): Promise<Guard> {
  const watchdog = await startWatchdog(END_GROUPS);
  const groups = new Set<number | undefined>();
  const interruption = new AbortController();
  const interrupt = (name: NodeJS.Signals): void => interruption.abort(name);
  for (const name of SIGNALS) process.on(name, interrupt);
  return {
    signal: interruption.signal,
    watch(group) {
      watchdog.tell([...groups.add(group)].join(' '));
      return () => {
        groups.delete(group);
        watchdog.tell([...groups].join(' '));
      };
    },
    end() {
      watchdog.end();
      for (const name of SIGNALS) process.off(name, interrupt);
      if (interruption.signal.aborted) process.kill(process.pid, interruption.signal.reason);
    },
  };
}
