// Decides which commands this job runs, and on what.

import { context } from '@actions/github';
import { withCommandsOnTree } from '../gate/checks/commands.ts';
import type { Gate } from '../gate/history/context.ts';
import { featuresOf } from '../gate/history/list-versions.ts';
import type { Judged } from '../gate/judge/findings.ts';
import type { Finding, Verdict } from '../gate/judge/verdict.ts';
import { readCommit } from '../git/commits.ts';
import type { EventRange } from './event.ts';
import type { Inputs } from './inputs.ts';

const UNSAFE_EVENT: Finding = {
  rule: 'commands-green',
  level: 'error',
  waiver: undefined,
  commit: null,
  feature: null,
  featureText: undefined,
  file: null,
  line: null,
  message: "Under pull_request_target, running a pull request's commands would hand it the repository's secrets.",
  fix: 'trigger the workflow with "pull_request", or set "run-commands: false" and run them in another required job.',
};

export async function runCommands(
  gate: Gate,
  { verdict, basis, origin }: Judged,
  { tip, range }: EventRange,
  inputs: Inputs,
): Promise<Verdict> {
  const isUnsafe = inputs.runCommands && context.eventName === 'pull_request_target';
  let excuse: string | undefined;
  if (isUnsafe) excuse = 'the event is pull_request_target';
  else if (!inputs.runCommands) excuse = '"run-commands" is false';

  // A trial merge also holds the features that have passed on the base branch since the fork.
  const state = await gate.states.at(tip);
  const lists = tip === range.head ? basis.lists : await gate.states.listsIn(state, basis.policy);
  const features = tip === range.head ? verdict.features : featuresOf(lists);
  const request = {
    tree: state.tree,
    head: tip,
    extent: 'everything',
    shard: inputs.shard,
    remember: false,
    excuse,
  } as const;
  const result = await withCommandsOnTree(
    gate,
    { verdict: { ...verdict, features }, basis: { ...basis, lists }, origin },
    request,
  );

  const hasNoCommands = result.commands.length === 0 && basis.policy.config?.commands !== undefined;
  const { index, count } = inputs.shard;
  const ran = result.commands.some(({ status }) => status !== 'not-run');
  const ranElsewhere = ran && (await readCommit(gate.repo, 'HEAD')).sha !== tip;
  return {
    ...result,
    features: verdict.features,
    findings: [...result.findings, ...(isUnsafe && !hasNoCommands ? [UNSAFE_EVENT] : [])],
    notes: [
      ...result.notes,
      ...(count > 1 ? [`This is shard ${index} of ${count}. The others run the other verify commands.`] : []),
      ...(ranElsewhere ? [`The checkout is of another commit, so commands ran on ${tip.slice(0, 7)} itself.`] : []),
    ],
  };
}
