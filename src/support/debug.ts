import { printable, shellWord } from './text.ts';

/** With HARNESS_GATE_DEBUG=1, the gate shows each git call and each command, and errors keep their stack traces. */
export const DEBUG = process.env.HARNESS_GATE_DEBUG === '1';

export function debug(what: string, words: readonly string[], cwd: string): void {
  if (!DEBUG) return;
  const line = `[harness-gate +${Math.round(performance.now())} ms] ${what} ${words.map(shellWord).join(' ')} (in ${cwd})`;
  // On one line and without "##[", so that a CI runner cannot take a part of it for a command.
  process.stderr.write(`${printable(line).replaceAll('\n', '\\n').replaceAll('##[', '## [')}\n`);
}
