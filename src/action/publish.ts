// The log, the outputs, the job summary and the comment.
import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setOutput, summary } from '@actions/core';
import type { Verdict } from '../gate/judge/verdict.ts';
import { jsonReport } from '../report/json.ts';
import { failureMarkdown, verdictMarkdown } from '../report/markdown.ts';
import type { Review } from '../report/markdown-review.ts';
import { verdictText } from '../report/text.ts';
import { explain, messageOf } from '../support/errors.ts';
import { formatJson } from '../support/json.ts';
import { keepComment } from './comment.ts';
import { annotate, logText } from './log.ts';

/** A little under GitHub's limits, past which it drops the whole text. */
const SUMMARY_BYTES = 1_000_000;
const COMMENT_BYTES = 65_000;

export async function publishVerdict(verdict: Verdict, review: Review, comment: boolean): Promise<void> {
  logText(verdictText(verdict));
  const report = jsonReport(verdict);
  const file = join(mkdtempSync(join(process.env.RUNNER_TEMP ?? tmpdir(), 'harness-gate-')), 'report.json');
  writeFileSync(file, formatJson(report));
  for (const name of ['ok', 'passing', 'total']) setOutput(name, report[name]);
  setOutput('report', file);
  await writeSummary(verdictMarkdown(verdict, review, SUMMARY_BYTES));
  if (!comment) return;
  // The runner masks secrets in the log and the summary, but nothing would mask them in a comment.
  const findings = verdict.findings.map((finding) => ({ ...finding, output: undefined }));
  await keepComment(verdictMarkdown({ ...verdict, findings }, review, COMMENT_BYTES));
}

/** Also replaces the comment, which would otherwise go on showing an earlier pass. */
export async function publishFailure(error: unknown, comment: boolean): Promise<void> {
  annotate('error', explain(error), { title: 'harness-gate could not run' });
  setOutput('ok', false);
  await writeSummary(failureMarkdown(explain(error)));
  if (comment) await keepComment(failureMarkdown('The job summary has the cause and the fix.'));
}

export async function publishDeletion(): Promise<void> {
  const text = 'The push deletes a branch or a tag, so there is nothing to judge.';
  logText(text);
  setOutput('ok', true);
  await writeSummary(`## harness-gate\n\n${text}\n`);
}

async function writeSummary(markdown: string): Promise<void> {
  await summary
    .emptyBuffer()
    .addRaw(markdown)
    .write()
    .catch((error: unknown) => logText(`The job summary could not be written: ${messageOf(error)}`));
}
