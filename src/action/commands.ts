// Decides which commands this job runs, and on what.
import { context } from '@actions/github';
import { type Feature, isPassing } from '../features/feature.ts';
import { checkCommands } from '../gate/checks/commands.ts';
import type { RangeVerdict } from '../gate/checks/range.ts';
import type { Gate } from '../gate/history/context.ts';
import { featuresOf } from '../gate/history/list-versions.ts';
import type { Finding } from '../gate/judge/verdict.ts';
import { readCommit } from '../git/commits.ts';
import { unique } from '../support/collections.ts';
import type { EventRange } from './event.ts';
import type { Inputs, Shard } from './inputs.ts';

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
  { verdict, setting }: RangeVerdict,
  { tip, range }: EventRange,
  inputs: Inputs,
): Promise<void> {
  const isUnsafe = inputs.runCommands && context.eventName === 'pull_request_target';
  let excuse: string | undefined;
  if (isUnsafe) excuse = 'the event is pull_request_target';
  else if (!inputs.runCommands) excuse = '"run-commands" is false';

  // A trial merge also holds the features that have passed on the base branch since the fork.
  const state = await gate.states.at(tip);
  const lists = tip === range.head ? setting.lists : await gate.states.listsIn(state, setting.policy);
  const features = tip === range.head ? verdict.features : featuresOf(lists);
  const verify = shareOf(features.filter(isPassing), inputs.shard);
  const options = { tree: state.tree, head: tip, verify, remember: false, excuse };
  await checkCommands(gate, verdict, { ...setting, lists }, options);
  const hasNoCommands = verdict.commands.length === 0 && setting.policy.config?.commands !== undefined;
  if (isUnsafe && !hasNoCommands) verdict.findings.push(UNSAFE_EVENT);

  const { index, count } = inputs.shard;
  if (count > 1) verdict.notes.push(`This is shard ${index} of ${count}. The others run the other verify commands.`);
  const ran = verdict.commands.some(({ status }) => status !== 'not-run');
  if (ran && (await readCommit(gate.repo, 'HEAD')).sha !== tip) {
    verdict.notes.push(`The checkout is of another commit, so commands ran on ${tip.slice(0, 7)} itself.`);
  }
}

/** Commands are dealt out in turn. Features that have the same command stay together, so that it runs once. */
function shareOf(features: readonly Feature[], { index, count }: Shard): Feature[] {
  const commands = unique(features.flatMap(({ verify }) => verify ?? []));
  const share = new Set<string | undefined>(commands.filter((_, position) => position % count === index - 1));
  return features.filter(({ verify }) => share.has(verify));
}
