import { styleText } from 'node:util';
import { isOk, type Verdict } from '../gate/judge/verdict.ts';
import { jsonReport } from '../report/json.ts';
import { type Paint, verdictText } from '../report/text.ts';
import { formatJson } from '../support/json.ts';
import { printable } from '../support/text.ts';

function ignore(): void {}

/** For text that is safe as it is, such as JSON. */
export function write(text: string): void {
  // A reader such as `head` may leave early.
  process.stdout.off('error', ignore).on('error', ignore).write(text);
}

/** For text that may hold what users wrote. */
export function print(text: string): void {
  write(`${printable(text)}\n`);
}

/** Colours only a terminal that wants it. */
export const paint: Paint = (style, text) => styleText(style, text, { stream: process.stdout });

/** Returns the exit code. */
export function printVerdict(verdict: Verdict, format: string): number {
  write(format === 'json' ? formatJson(jsonReport(verdict)) : `${verdictText(verdict, paint)}\n`);
  return isOk(verdict) ? 0 : 1;
}
