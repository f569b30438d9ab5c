// For the probes that shim.sh starts in place of a program, which then run that program themselves.
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:os';

/** Resolves to false if a signal ended the program. This process takes over its exit code. */
async function follow(child: ChildProcess): Promise<boolean> {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) process.on(signal, () => child.kill(signal));
  const [code, signal] = (await once(child, 'close')) as [number | null, NodeJS.Signals | null];
  process.exitCode = code ?? 128 + (signal ? constants.signals[signal] : 0);
  return signal === null;
}

export async function runUntouched(program: string, args: readonly string[]): Promise<void> {
  await follow(spawn(program, args, { stdio: 'inherit' }));
}

/** Hands over each line of standard output, with its line break. */
export async function runByLine(
  program: string,
  args: readonly string[],
  encoding: BufferEncoding,
  onLine: (line: string) => void,
): Promise<boolean> {
  const child = spawn(program, args, { stdio: ['inherit', 'pipe', 'inherit'] });
  // The reader of our own output may have gone, as `head` does.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
  let pending = '';
  child.stdout.setEncoding(encoding).on('data', (text: string) => {
    const end = text.lastIndexOf('\n') + 1;
    if (end > 0) {
      for (const line of (pending + text.slice(0, end)).split(/(?<=\n)/)) onLine(line);
      pending = '';
    }
    pending += text.slice(end);
  });
  const hasExited = await follow(child);
  if (pending) onLine(pending);
  return hasExited;
}
