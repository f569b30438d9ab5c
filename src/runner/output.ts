// Keeps the end of a command's output in memory and its beginning in a log, both of bounded size.
import { closeSync, mkdirSync, openSync, rmSync, writeSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { digest } from '../support/digest.ts';
import { megabytes } from '../support/limits.ts';
import { lines, printable, truncate } from '../support/text.ts';

const LOG_BYTES = 16 * 1024 * 1024;
const TAIL_BYTES = 64 * 1024;
const SHOWN = { lines: 30, columns: 400 };

export class Output {
  readonly #path: string;
  #log: number | undefined;
  #tail: Buffer = Buffer.alloc(0);
  #size = 0;

  constructor(gitDir: string, name: string, run: string) {
    const file = `${name.replace(/\W+/g, '-').slice(0, 40)}-${digest(run).slice(0, 8)}.log`;
    const path = join(gitDir, 'harness-gate', 'logs', file);
    this.#path = path;
    try {
      mkdirSync(dirname(path), { recursive: true });
      this.#log = openSync(path, 'w', 0o600);
    } catch {
      // An agent's sandbox may keep the git folder read-only. The command can run without a log.
    }
  }

  add(chunk: Buffer): void {
    if (this.#size < LOG_BYTES) this.#write(chunk.subarray(0, LOG_BYTES - this.#size));
    this.#size += chunk.length;
    this.#tail = (chunk.length < TAIL_BYTES ? Buffer.concat([this.#tail, chunk]) : chunk).subarray(-TAIL_BYTES);
  }

  /** Returns the log's path, if it is kept. */
  close(keep: boolean): string | undefined {
    const unlogged = this.#size - LOG_BYTES;
    if (unlogged > TAIL_BYTES) this.#write(Buffer.from(`\n[${megabytes(unlogged - TAIL_BYTES)} left out]\n`));
    if (unlogged > 0) this.#write(this.#tail.subarray(-unlogged));
    if (this.#log === undefined) return undefined;
    closeSync(this.#log);
    this.#log = undefined;
    if (keep && this.#size > 0) return this.#path;
    rmSync(this.#path, { force: true });
    return undefined;
  }

  /** As much of the end as is held. */
  tail(): string {
    return this.#tail.toString();
  }

  /** The last lines, as a terminal would have left them. */
  ending(): string {
    return lines(this.tail().trimEnd())
      .slice(-SHOWN.lines)
      .map((line) => truncate(printable(line.trimEnd().split('\r').at(-1) ?? ''), SHOWN.columns))
      .join('\n');
  }

  #write(bytes: Buffer): void {
    try {
      if (this.#log !== undefined) writeSync(this.#log, bytes);
    } catch {
      // A full disk cuts the log short. The verdict does not depend on it.
    }
  }
}
