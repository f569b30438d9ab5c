import { withGate } from '../gate/history/context.ts';
import type { Check } from '../install/doctor/check.ts';
import { diagnose } from '../install/doctor/index.ts';
import { formatJson } from '../support/json.ts';
import { plural, printable } from '../support/text.ts';
import { paint, print, write } from './output.ts';

const MARKS = { ok: ['green', '✔'], warning: ['yellow', '⚠'], error: ['red', '✖'] } as const;

function checkText({ name, level, message, fix }: Check): string {
  const [colour, mark] = MARKS[level];
  return `${paint(colour, mark)} ${printable(`${name}: ${message}${fix ? `\n  Fix: ${fix}` : ''}`)}\n`;
}

export async function doctor(options: { format: string; list?: string }): Promise<number> {
  const checks = await withGate({ list: options.list }, diagnose);
  const errors = checks.filter(({ level }) => level === 'error').length;
  if (options.format === 'json') write(formatJson({ version: 1, ok: errors === 0, checks }));
  else {
    write(checks.map(checkText).join(''));
    print(
      errors === 0 ? '\nThe gate is in force here.' : `\nThe gate is not fully in force: ${plural(errors, 'problem')}.`,
    );
  }
  return errors === 0 ? 0 : 1;
}
