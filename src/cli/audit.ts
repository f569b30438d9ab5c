import { basename } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { auditCommits } from '../gate/checks/audit.ts';
import { withGate } from '../gate/history/context.ts';
import { isOk } from '../gate/judge/verdict.ts';
import { listCommits } from '../git/commits.ts';
import { resolveDate, resolveRange } from '../git/revisions.ts';
import { auditText } from '../report/audit-text.ts';
import { progressBar } from '../report/progress.ts';
import { CLEAR_LINE } from '../support/text.ts';
import { paint, printVerdict, write } from './output.ts';

interface AuditOptions {
  format: string;
  since?: string;
  list?: string;
}

const REDRAW_MS = 100;

export function audit(range: string | undefined, options: AuditOptions): Promise<number> {
  const { format } = options;
  // Node 20 optimises functions so early that compiling the judge costs more than a replay spends in it.
  if (process.version.startsWith('v20.')) setFlagsFromString('--interrupt-budget=1000000');
  return withGate(options, async (gate) => {
    const { head, base } = await resolveRange(gate.repo, range ?? 'HEAD');
    const since = options.since === undefined ? undefined : await resolveDate(gate.repo, options.since);
    const commits = await listCommits(gate.repo, [head], base ? [base] : []);
    const terminal = process.stderr.isTTY;
    let drawn = 0;
    const onProgress = (done: number, total: number): void => {
      if (!terminal || Date.now() - drawn < REDRAW_MS) return;
      drawn = Date.now();
      process.stderr.write(`${CLEAR_LINE}Replaying ${progressBar(done, total)}`);
    };
    const result = await auditCommits(gate, commits, {
      head,
      since,
      withoutLines: format !== 'json',
      onProgress,
    }).finally(() => {
      if (terminal) process.stderr.write(CLEAR_LINE);
    });
    if (format === 'json') return printVerdict(result, format);
    if (format === 'html') write((await import('../report/html.ts')).auditHtml(result, basename(gate.repo.root)));
    else write(`${auditText(result, gate.command, paint)}\n`);
    return isOk(result) ? 0 : 1;
  });
}
