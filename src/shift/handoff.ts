// The handoff as it is on disk, and the facts for its generated block.

import { isUtf8 } from 'node:buffer';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { countedFeatures, describeFeature, handleOf, isPassing } from '../features/feature.ts';
import { countLevels, proofLevel } from '../features/proof-record.ts';
import { nextFeature } from '../features/select.ts';
import type { Gate } from '../gate/history/context.ts';
import type { Handoffs } from '../gate/history/handoffs.ts';
import { findHandoffs, handoffToWrite, latestFirst } from '../gate/history/handoffs.ts';
import { projectCommands } from '../gate/policy/project-commands.ts';
import { findCommit, readCommit } from '../git/commits.ts';
import { diffCommits, diffTree } from '../git/diff.ts';
import { lastTouch } from '../git/file-history.ts';
import { askOffline, type Repository } from '../git/repository.ts';
import { uncommitted } from '../git/work-tree.ts';
import type { HandoffFacts } from '../handoff/block.ts';
import { withGeneratedBlock } from '../handoff/block.ts';
import { digestHandoff, risksIn } from '../handoff/digest.ts';
import { mainHandoff } from '../handoff/find.ts';
import { unique } from '../support/collections.ts';
import { GateError } from '../support/errors.ts';
import { CONFIG_FILE } from '../support/file-names.ts';
import { LIMITS, megabytes } from '../support/limits.ts';
import type { PathTest } from '../support/paths.ts';
import { contentOnDisk, diskFiles, textOnDisk } from './disk.ts';
import type { WorkingCopy } from './working-copy.ts';
import { readWorkingCopy } from './working-copy.ts';

export interface HandoffsOnDisk extends Handoffs {
  /** The handoff of the whole project. It differs from `main` on a branch that writes a note of its own. */
  shared: string;
}

export async function handoffsOnDisk(repo: Repository, { policy, lists }: WorkingCopy): Promise<HandoffsOnDisk> {
  const handoffs = await findHandoffs(
    diskFiles(repo),
    policy,
    lists.map((list) => list.path),
  );
  return { ...handoffs, shared: handoffs.main, main: await handoffToWrite(repo, policy, handoffs.main) };
}

export interface HandoffDigests {
  /** The handoff that was written last, and what it says. The digest is undefined if the file does not exist. */
  file: string;
  digest: string | undefined;
  /** The one that this work tree writes to. */
  toWrite: string;
  /** The open risks of the main handoff, where another is shown, and of every other branch's note. */
  notes: { file: string; risks: string }[];
}

/** What the next shift needs from the handoffs. No text is longer than `length`. */
export async function handoffDigests(
  repo: Repository,
  copy: WorkingCopy,
  isUncommitted: PathTest,
  length: number,
): Promise<HandoffDigests> {
  const { main, shared, found, notes } = await handoffsOnDisk(repo, copy);
  const hasChoice = main === shared && found.length > 1;
  const latest = hasChoice && (await askOffline(repo, (offline) => writtenLast(offline, found, isUncommitted)));
  const file = (latest && mainHandoff(latestFirst(latest))) || main;
  const own = textOnDisk(repo, file);
  return {
    file,
    digest: own && digestHandoff(own, length),
    toWrite: main,
    notes: [shared, ...notes]
      .filter((other) => other !== file)
      .map((other) => ({ file: other, risks: risksIn(textOnDisk(repo, other) ?? '', length) }))
      .filter(({ risks }) => risks),
  };
}

/** A command line has room for only so many paths. */
const MOST_COMPARED = 200;

/** The files that have uncommitted changes, or else those in the latest commit that changed any of them. */
async function writtenLast(repo: Repository, files: readonly string[], isUncommitted: PathTest): Promise<string[]> {
  const head = await findCommit(repo, 'HEAD');
  if (!head || files.some(isUncommitted)) return files.filter(isUncommitted);
  const last = await lastTouch(repo, head.sha, latestFirst(files).slice(0, MOST_COMPARED), 'any');
  const [changes = []] = last ? await diffCommits(repo, [await readCommit(repo, last)]) : [];
  const changed = new Set(changes.map(({ path }) => path));
  return files.filter((file) => changed.has(file));
}

/** Rewrites the generated block of the handoff that this work tree writes to. */
export async function refreshHandoff(gate: Gate): Promise<{ file: string; changed: boolean }> {
  const copy = await readWorkingCopy(gate);
  const handoffs = await handoffsOnDisk(gate.repo, copy);
  const before = editableText(gate.repo, handoffs.main);
  const after = withGeneratedBlock(before, await handoffFacts(gate, copy, handoffs));
  // `status` loads this file too, and has no use for the libraries that write.
  if (after !== before) (await import('./records.ts')).writeRecord(gate.repo, handoffs.main, after);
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
  const levels = Object.entries(countLevels(passing)).flatMap(([level, count]) =>
    count > 0 ? `${count} ${level}` : [],
  );
  const byLevel = levels.length > 0 ? ` (${levels.join(', ')})` : '';
  return {
    progress: `${passing.length} of ${countedFeatures(copy.features).length} features${byLevel}`,
    passed: passing
      .filter((feature) => !passedBefore.has(handleOf(feature)))
      .map((feature) => `${describeFeature(feature)} (${proofLevel(feature)})`),
    changed: unique([...committed, ...dirty].map(({ path }) => path))
      .filter((path) => !handoffs.isHandoff(path))
      .sort(),
    next: next && describeFeature(next),
    commands: projectCommands(copy.policy, textOnDisk(repo, 'package.json')).map(({ run }) => run),
  };
}

/** With its BOM, so that every byte outside the block is written back as it was. */
export function editableText(repo: Repository, path: string): string {
  if (/\.json$/i.test(path)) {
    throw new GateError(
      `${path} is JSON, which cannot hold the generated block or a branch's notes.`,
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
