import { DEBUG } from './debug.ts';

/** The gate could not run. The user sees the cause and the fix, and the exit code is 2. */
export class GateError extends Error {
  readonly fix: string | undefined;

  constructor(cause: string, fix?: string) {
    super(cause);
    this.fix = fix;
  }
}

export function messageOf(error: unknown): string {
  return (error instanceof Error ? error.message : String(error)).trim();
}

/** The cause and, if known, the fix. A stack trace follows only when debugging. */
export function explain(error: unknown): string {
  const fix = error instanceof GateError && error.fix ? `\n  Fix: ${error.fix}` : '';
  return messageOf(error) + fix + (DEBUG && error instanceof Error ? `\n${error.stack}` : '');
}
