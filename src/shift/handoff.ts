// The handoff as it is on disk, and the facts for its generated block.

import { describeFeature, handleOf, isPassing } from '../features/feature.ts';
import { nextFeature } from '../features/select.ts';
import type { Gate } from '../gate/history/context.ts';
import { handoffSearch } from '../gate/judge/handoff-edits.ts';
import { projectCommands } from '../gate/policy/project-commands.ts';
import { findCommit } from '../git/commits.ts';
import { diffTree } from '../git/diff.ts';
import { lastTouch } from '../git/file-history.ts';
import type { Repository } from '../git/repository.ts';
import { uncommitted, visibleFiles } from '../git/work-tree.ts';
import type { HandoffFacts } from '../handoff/block.ts';
import { handoffMatcher, mainHandoff } from '../handoff/find.ts';
import { unique } from '../support/collections.ts';
import type { PathTest } from '../support/paths.ts';
import { inNumberOrder } from '../support/text.ts';
import { filesOnDisk, textOnDisk } from './disk.ts';
import type { WorkingCopy } from './working-copy.ts';

interface Handoffs {
  /** The one to read and to write. It may not exist yet. */
  main: string;
  isHandoff: PathTest;
}

export async function handoffsOnDisk(repo: Repository, { policy, lists }: WorkingCopy): Promise<Handoffs> {
  const listPaths = lists.map((list) => list.path);
  const isHandoff = await handoffMatcher(policy.handoffFiles, listPaths);
  const { folders, fallback } = handoffSearch(policy, listPaths);
  const nearby = folders.flatMap((folder) => filesOnDisk(repo, folder)).filter(isHandoff);
  // A configured glob or folder may reach deeper, which takes another git process to find.
  const found = nearby.length === 0 && policy.handoffFiles ? (await visibleFiles(repo)).filter(isHandoff) : nearby;
  // Of logs that differ in a date or a number, the latest.
  const numbered = found
    .filter((path) => /\d/.test(path))
    .sort((left, right) => (inNumberOrder(left) < inNumberOrder(right) ? 1 : -1));
  return { main: mainHandoff([...found.filter((path) => !/\d/.test(path)), ...numbered]) ?? fallback, isHandoff };
}

/** "Newly" and "changed" count from the last commit that touched the handoff, and include uncommitted work. */
export async function handoffFacts(gate: Gate, copy: WorkingCopy, handoffs: Handoffs): Promise<HandoffFacts> {
  const { repo, states } = gate;
  const [head, dirty] = await Promise.all([findCommit(repo, 'HEAD'), uncommitted(repo)]);
  const since = head && ((await lastTouch(repo, head.sha, [handoffs.main], 'any')) ?? head.sha);
  const earlier = since ? await states.at(since) : states.empty;
  const committed = head && since ? await diffTree(repo, earlier.tree, head.tree) : [];
  const passedBefore = new Set((await states.featuresIn(earlier)).filter(isPassing).map(handleOf));
  const passing = copy.features.filter(isPassing);
  const next = nextFeature(copy.features);
  return {
    progress: `${passing.length} of ${copy.features.length} features pass`,
    verified: passing.filter((feature) => !passedBefore.has(handleOf(feature))).map(describeFeature),
    changed: unique([...committed, ...dirty].map(({ path }) => path))
      .filter((path) => !handoffs.isHandoff(path))
      .sort(),
    next: next && describeFeature(next),
    commands: projectCommands(copy.policy, textOnDisk(repo, 'package.json')).map(({ run }) => run),
  };
}
