// The policy and the lists as they are on disk, for the commands that help with the work instead of judging a commit.

import { bestLists, candidateLists } from '../features/discover.ts';
import type { Feature } from '../features/feature.ts';
import { type FeatureList, readList } from '../features/read.ts';
import type { Gate } from '../gate/history/context.ts';
import { featuresOf } from '../gate/history/list-versions.ts';
import { noListError } from '../gate/history/locate.ts';
import type { TreeState } from '../gate/history/states.ts';
import { CONFIG_FILE } from '../gate/policy/manifest.ts';
import { type Policy, readPolicy } from '../gate/policy/policy.ts';
import { findCommit } from '../git/commits.ts';
import type { Content, Unreadable } from '../support/content.ts';
import { GateError } from '../support/errors.ts';
import { shellWord } from '../support/text.ts';
import { contentOnDisk, entriesOnDisk, isOnDisk } from './disk.ts';

export interface WorkingCopy {
  policy: Policy;
  lists: FeatureList[];
  features: readonly Feature[];
}

export async function readWorkingCopy(gate: Gate): Promise<WorkingCopy> {
  const policy = await policyOnDisk(gate);
  const lists: FeatureList[] = [];
  for (const path of await listsOnDisk(gate, policy, await headState(gate))) {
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

/** The choice that `locateLists` will make once the files are committed. */
async function listsOnDisk({ repo, states }: Gate, policy: Policy, head: TreeState): Promise<string[]> {
  const present = (path: string | undefined): path is string => path !== undefined && isOnDisk(repo, path);
  const named = states.namedLists(policy);
  if (named) {
    const found = named.map((name) => [name, head.lists.find((list) => list.named === name)?.path].find(present));
    const missing = named.filter((_, index) => !found[index]);
    if (missing.length > 0) throw noListError({ missing, candidates: [] }, 'in the work tree');
    return found.filter(present);
  }
  const candidates = await candidateLists((folder) => entriesOnDisk(repo, folder));
  const previous = head.lists.find((list) => list.readable)?.path;
  const [best, rival] = previous && candidates.includes(previous) ? [previous] : bestLists(candidates);
  const chosen = best && !rival ? best : previous;
  if (present(chosen)) return [chosen];
  if (!previous || rival) throw noListError({ missing: [], candidates }, 'in the work tree');
  throw new GateError(
    `The feature list ${previous} is not in the work tree.`,
    `name its new place with --list <path>, or bring it back with: git restore --source=HEAD -- ${shellWord(`:/${previous}`)}`,
  );
}

function unreadableError(path: string, { cause, line }: Unreadable): GateError {
  return new GateError(
    `${path}${line ? `:${line}` : ''} ${cause}.`,
    `repair it and save it as UTF-8 JSON. This shows what changed: git diff HEAD -- ${shellWord(`:/${path}`)}`,
  );
}
