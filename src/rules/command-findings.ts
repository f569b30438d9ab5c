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
    const { problem, output } = outcome;
    return [
      {
        ...place,
        message: [`${subject} ${problem}.${whereItRan(outcome)}`, ...causesOf(outcome)].join(' '),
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

function whereItRan({ forcedBy, clues }: Failure): string {
  if (forcedBy.length > 0)
    return ` It ran in a snapshot of the commit, as the work tree differs in ${listSome(forcedBy)}.`;
  return clues?.ignored ? ' It ran in a snapshot of the commit.' : '';
}

/** The likely causes of a failure that lie in this machine and not in the commit, as sentences. */
function causesOf({ clues = {} }: Failure): string[] {
  const { ignored, install, node } = clues;
  return [
    ignored?.named.length &&
      `The likely cause is ${listSome(ignored.named, 3)}, which git ignores, so the commit lacks it.`,
    install && 'This work tree has no dependencies installed.',
    node && `It ran with the Node at ${node.found}, not the one that init saw, ${node.expected}.`,
  ].filter((cause) => typeof cause === 'string');
}

function fixFor({ run, feature }: CommandRun, { timedOut, appFailed, log, forcedBy, clues = {} }: Failure): string {
  const { ignored, install, node } = clues;
  const goal = appFailed ? `make "app" in ${CONFIG_FILE} start and answer on $PORT` : 'make this succeed';
  const aboutIgnored =
    'If it is source, take it out of .gitignore and stage it. If it is generated, build it in an earlier command, ' +
    `or name it under "snapshot": { "include": [] } in ${CONFIG_FILE}, which needs no waiver.`;
  return [
    install && `install the dependencies in this work tree:\n${install}`,
    `${install ? 'Then ' : ''}${goal}${feature ? ', or leave the feature open' : ''}${appFailed ? '.' : `:\n${run}`}`,
    timedOut &&
      !feature &&
      `It must end by itself. If it only needs longer, raise its "timeoutSeconds" in ${CONFIG_FILE}.`,
    node &&
      'If it succeeds in your terminal, start the program that commits with the same PATH, or set PATH in the command.',
    forcedBy.length > 0 && 'If it succeeds in the work tree, stage what it needs with git add.',
    ignored?.named.length && `Decide what ${ignored.named[0]} is. ${aboutIgnored}`,
    ignored?.named.length === 0 &&
      ignored.others.length > 0 &&
      `If it succeeds in the work tree, it may need something that git ignores: ${listSome(ignored.others)}. ${aboutIgnored}`,
    log && `Full log: ${log}`,
  ]
    .filter((step) => typeof step === 'string')
    .join('\n');
}
