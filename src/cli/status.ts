import { withGate } from '../gate/history/context.ts';
import { isOk } from '../gate/judge/verdict.ts';
import { statusJson } from '../report/status-json.ts';
import { statusText } from '../report/status-text.ts';
import { readStatus } from '../shift/status.ts';
import { formatJson } from '../support/json.ts';
import { print, write } from './output.ts';

interface StatusOptions {
  verify?: boolean;
  requireComplete?: boolean;
  format: string;
  list?: string;
}

export function status(options: StatusOptions): Promise<number> {
  return withGate(options, async (gate) => {
    const current = await readStatus(gate);
    const verdict = options.verify
      ? await (await import('../shift/verify.ts')).verifyWorkingCopy(gate, current.copy)
      : undefined;
    const ok = (!verdict || isOk(verdict)) && (!options.requireComplete || current.complete);
    if (options.format === 'json') write(formatJson(statusJson(current, ok, verdict)));
    else print(statusText(current, gate.command, verdict));
    return ok ? 0 : 1;
  });
}
