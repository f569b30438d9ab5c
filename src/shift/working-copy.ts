// The policy and the lists as they are on disk, for the commands that help with the work instead of judging a commit.

import type { Feature } from '../features/feature.ts';
import { pairFeatures } from '../features/pair.ts';
import { type FeatureList, fixFor, readList } from '../features/read.ts';
import type { Gate } from '../gate/history/context.ts';
import { featuresOf } from '../gate/history/list-versions.ts';
import { locateLists, noListError } from '../gate/history/locate.ts';
import type { TreeState } from '../gate/history/states.ts';
import { type Policy, readPolicy } from '../gate/policy/policy.ts';
import { findCommit } from '../git/commits.ts';
import type { Content, Unreadable } from '../support/content.ts';
import { GateError } from '../support/errors.ts';
import { CONFIG_FILE } from '../support/file-names.ts';
import { shellWord } from '../support/text.ts';
import { contentOnDisk, diskFiles } from './disk.ts';

export interface WorkingCopy {
  policy: Policy;
  lists: FeatureList[];
  features: readonly Feature[];
}

export async function readWorkingCopy(gate: Gate): Promise<WorkingCopy> {
  const policy = await policyOnDisk(gate);
  const lists: FeatureList[] = [];
  for (const path of await listsOnDisk(gate, policy)) {
    const list = await readList(path, contentOnDisk(gate.repo, path) as Content, policy.statuses);
    if ('cause' in list) throw unreadableError(path, list);
    lists.push(list);
  }
  return { policy, lists, features: featuresOf(lists) };
}

export async function headState({ repo, states }: Gate): Promise<TreeState> {
  const head = await findCommit(repo, 'HEAD');
  return head ? states.at(head.sha) : states.empty;
}

export async function policyOnDisk({ repo }: Gate): Promise<Policy> {
  const policy = await readPolicy(contentOnDisk(repo, CONFIG_FILE));
  if ('cause' in policy) throw unreadableError(CONFIG_FILE, policy);
  return policy;
}

async function listsOnDisk(gate: Gate, policy: Policy): Promise<string[]> {
  const [files, named] = [diskFiles(gate.repo), gate.states.namedLists(policy)];
  // Reading HEAD's lists costs as much as reading these, and tells something only if one has moved or has a rival.
  const plain = await locateLists(files, named, []);
  if (plain.lists.length > 0 && plain.missing.length === 0 && plain.candidates.length <= 1)
    return plain.lists.map(({ path }) => path);

  const head = await headState(gate);
  const location = await locateLists(files, named, head.lists);
  const { lists, missing, candidates } = location;
  if (lists.length > 0 && missing.length === 0) return lists.map(({ path }) => path);

  const previous = head.lists.find((list) => list.readable)?.path;
  if (!previous || missing.length > 0 || candidates.length > 1) throw noListError(location, 'in the work tree');
  throw new GateError(
    `The feature list ${previous} is not in the work tree.`,
    `name its new place with --list <path>, or bring it back with: git restore --source=HEAD -- ${shellWord(`:/${previous}`)}`,
  );
}

function unreadableError(path: string, problem: Unreadable): GateError {
  const { cause, line, unsupported, overLimit } = problem;
  const repair = `repair it and save it as UTF-8 JSON. This shows what changed: git diff HEAD -- ${shellWord(`:/${path}`)}`;
  const isBeyondRepair = path !== CONFIG_FILE && (unsupported || overLimit);
  return new GateError(`${path}${line ? `:${line}` : ''} ${cause}.`, isBeyondRepair ? `${fixFor(problem)}.` : repair);
}

/** Each feature's version in HEAD, paired as the judge pairs them. */
export async function committedVersions(gate: Gate, { features }: WorkingCopy): Promise<Map<Feature, Feature>> {
  const { pairs } = pairFeatures(await gate.states.featuresIn(await headState(gate)), features);
  return new Map(pairs.map(({ before, after }) => [after, before]));
}
