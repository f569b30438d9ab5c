// The handoff as it is on disk, and the facts for its generated block.

import { isUtf8 } from 'node:buffer';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describeFeature, handleOf, isPassing } from '../features/feature.ts';
import { nextFeature } from '../features/select.ts';
import type { Gate } from '../gate/history/context.ts';
import type { Handoffs } from '../gate/history/handoffs.ts';
import { findHandoffs } from '../gate/history/handoffs.ts';
import { projectCommands } from '../gate/policy/project-commands.ts';
import { findCommit } from '../git/commits.ts';
import { diffTree } from '../git/diff.ts';
import { lastTouch } from '../git/file-history.ts';
import type { Repository } from '../git/repository.ts';
import { uncommitted } from '../git/work-tree.ts';
import type { HandoffFacts } from '../handoff/block.ts';
import { withGeneratedBlock } from '../handoff/block.ts';
import { unique } from '../support/collections.ts';
import { GateError } from '../support/errors.ts';
import { CONFIG_FILE } from '../support/file-names.ts';
import { LIMITS, megabytes } from '../support/limits.ts';
import { contentOnDisk, diskFiles, textOnDisk } from './disk.ts';
import { writeRecord } from './records.ts';
import type { WorkingCopy } from './working-copy.ts';
import { readWorkingCopy } from './working-copy.ts';

export function handoffsOnDisk(repo: Repository, { policy, lists }: WorkingCopy): Promise<Handoffs> {
  return findHandoffs(
    diskFiles(repo),
    policy,
    lists.map((list) => list.path),
  );
}

/** Rewrites the generated block of the main handoff. */
export async function refreshHandoff(gate: Gate): Promise<{ file: string; changed: boolean }> {
  const copy = await readWorkingCopy(gate);
  const handoffs = await handoffsOnDisk(gate.repo, copy);
  const before = editableText(gate.repo, handoffs.main);
  const after = withGeneratedBlock(before, await handoffFacts(gate, copy, handoffs));
  if (after !== before) writeRecord(gate.repo, handoffs.main, after);
  return { file: handoffs.main, changed: after !== before };
}

/** "Newly" and "changed" count from the last commit that touched the handoff, and include uncommitted work. */
async function handoffFacts(gate: Gate, copy: WorkingCopy, handoffs: Handoffs): Promise<HandoffFacts> {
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

/** With its BOM, so that every byte outside the block is written back as it was. */
function editableText(repo: Repository, path: string): string {
  if (/\.json$/i.test(path)) {
    throw new GateError(
      `${path} is JSON, which cannot hold the generated block.`,
      `edit it directly, or add a Markdown handoff (under "handoff.files" in ${CONFIG_FILE}, if that is set).`,
    );
  }
  if (!existsSync(join(repo.root, path))) return '';
  const bytes = contentOnDisk(repo, path)?.bytes;
  if (bytes && isUtf8(bytes) && !bytes.includes(0)) return bytes.toString();
  throw new GateError(
    `${path} is not a plain UTF-8 file of at most ${megabytes(LIMITS.fileBytes)}.`,
    'save it as UTF-8, and move old entries to an archive file.',
  );
}
