// Words what came of one command, and what to do about it.

import { fieldOf } from '../features/aspects.ts';
import { describeFeature } from '../features/feature.ts';
import { CONFIG_FILE } from '../support/file-names.ts';
import type { Failure } from '../support/outcome.ts';
import { clip, listSome } from '../support/text.ts';
import type { FindingDraft } from './rule.ts';
import type { CommandRun } from './runs.ts';

/** Nothing for a command that was green and left the tracked files alone. */
export function commandFindings(job: CommandRun): FindingDraft[] {
  const { feature, name, run, outcome } = job;
  const place = { feature, at: feature && fieldOf(feature, 'verify command') };
  const whose = feature ? `The verify command of ${describeFeature(feature)}` : `The command "${clip(name, 60)}"`;
  const subject = `${whose} (${clip(run, 120)})`;
  if (outcome.status === 'failed') {
    const { problem, output, forcedBy } = outcome;
    const where =
      forcedBy.length > 0
        ? ` It ran in a snapshot of the commit, as the work tree differs in ${listSome(forcedBy)}.`
        : '';
    return [
      {
        ...place,
        message: `${subject} ${problem}.${where}`,
        fix: fixFor(job, outcome),
        output: output || undefined,
      },
    ];
  }
  if (outcome.status === 'remembered' || outcome.changed.length === 0) return [];
  return [
    {
      ...place,
      message: `${subject} changed tracked files: ${listSome(outcome.changed)}. Those changes are not part of the commit.`,
      fix: 'run it yourself and stage what it changes, or make it only check, or stop tracking what it generates.',
      advisory: true,
    },
  ];
}

function fixFor({ run, feature }: CommandRun, { timedOut, log, forcedBy }: Failure): string {
  const steps = [`make this succeed${feature ? ', or leave the feature open' : ''}:\n${run}`];
  if (timedOut && !feature)
    steps.push(`It must end by itself. If it only needs longer, raise its "timeoutSeconds" in ${CONFIG_FILE}.`);
  if (forcedBy.length > 0) {
    steps.push(
      'If it succeeds in the work tree, stage what it needs with git add, ' +
        `or name the ignored files that it needs under "snapshot": { "include": [] } in ${CONFIG_FILE}.`,
    );
  }
  if (log) steps.push(`Full log: ${log}`);
  return steps.join('\n');
}
