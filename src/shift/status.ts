// What a shift with no memory needs to know. It describes the files on disk, as those are what the shift works on.

import { countedFeatures, type Feature, isPassing } from '../features/feature.ts';
import { type ListProblem, problemsIn } from '../features/problems.ts';
import { countLevels, type ProofLevel } from '../features/proof-record.ts';
import { nextFeature, taskFinder } from '../features/select.ts';
import type { Gate } from '../gate/history/context.ts';
import { gateFileKind, WAIVER_FOLDER } from '../gate/policy/manifest.ts';
import type { Waiver } from '../gate/policy/waivers.ts';
import { readWaiver } from '../gate/policy/waivers.ts';
import { type Commit, latestCommits, subjectOf } from '../git/commits.ts';
import { recentlyAdded } from '../git/file-history.ts';
import { askOffline, type Repository } from '../git/repository.ts';
import { type Uncommitted, uncommitted } from '../git/work-tree.ts';
import { workTreesOf } from '../git/work-trees.ts';
import { recentDecisions } from '../handoff/digest.ts';
import { unique } from '../support/collections.ts';
import { CONFIG_FILE } from '../support/file-names.ts';
import { folderOf, nameOf, pathInside } from '../support/paths.ts';
import type { Board } from './board.ts';
import { contentOnDisk, filesOnDisk, textOnDisk } from './disk.ts';
import { handoffDigests } from './handoff.ts';
import { type HooksOff, hooksOff } from './hooks-off.ts';
import { isParallel, mayHaveClaims } from './parallel.ts';
import { readWorkingCopy, type WorkingCopy } from './working-copy.ts';

const RECENT = { commits: 5, waivers: 3, decisions: 3 };
const DIGEST_LENGTH = 1800;

export interface Status {
  copy: WorkingCopy;
  /** Why commits here would go unchecked. */
  hooksOff: HooksOff | undefined;
  /** Retired features are in no count. */
  total: number;
  passing: number;
  levels: Record<ProofLevel, number>;
  /** Without the subtasks of a blocked task, which it stands for. */
  blocked: Feature[];
  /** Others may be working on the list, so a shift starts with a claim. */
  isParallel: boolean;
  /** Undefined where nobody works in parallel, or ever has. */
  board: Board | undefined;
  next: Feature | undefined;
  /** Every feature passes, and that is committed: a tick or a deletion on disk has not met the gate yet. */
  complete: boolean;
  problems: ListProblem[];
  /** The digest is undefined if the file does not exist. */
  handoff: { file: string; digest: string | undefined };
  handoffToWrite: string;
  /** The open risks in the other handoffs. */
  notes: { file: string; risks: string }[];
  decisions: string[];
  commits: { sha: string; subject: string }[];
  waivers: Waiver[];
  uncommitted: Uncommitted[];
}

export async function readStatus(gate: Gate): Promise<Status> {
  const { repo } = gate;
  const history = latestCommits(repo, RECENT.commits);
  const changes = ownChanges(repo);
  const working = readWorkingCopy(gate);
  const [copy, board, off, commits, dirty, waivers] = await Promise.all([
    working,
    working.then((read) => boardIfAny(gate, read)),
    hooksOff(gate),
    history,
    changes,
    recentWaivers(repo, history, changes),
  ]);
  const listPaths = copy.lists.map((list) => list.path);
  const isDirty = (path: string): boolean => isUncommitted(dirty, path);
  const { notes, toWrite, ...handoff } = await handoffDigests(repo, copy, isDirty, DIGEST_LENGTH);
  const passing = copy.features.filter(isPassing).length;
  const total = countedFeatures(copy.features).length;
  const taskOf = taskFinder(copy.features);
  const committed = ![CONFIG_FILE, ...listPaths].some(isDirty);
  return {
    copy,
    hooksOff: off,
    total,
    passing,
    levels: countLevels(copy.features),
    blocked: copy.features.filter((feature) => feature.state === 'blocked' && taskOf(feature)?.state !== 'blocked'),
    isParallel: isParallel(repo, copy.policy),
    board,
    next: board ? board.next : nextFeature(copy.features),
    complete: passing > 0 && passing === total && committed,
    problems: problemsIn(copy.lists),
    handoff,
    handoffToWrite: toWrite,
    notes,
    decisions: recentDecisions(decisionLog(repo, listPaths), RECENT.decisions),
    commits: commits.map(({ sha, message }) => ({ sha, subject: subjectOf(message) })),
    waivers,
    uncommitted: dirty,
  };
}

async function boardIfAny(gate: Gate, copy: WorkingCopy): Promise<Board | undefined> {
  return mayHaveClaims(gate.repo, copy.policy)
    ? (await import('./board.ts')).readBoard(gate, copy, { reach: 'near' })
    : undefined;
}

/** Agents' tools put further work trees inside this one, and git lists their folder as untracked. */
async function ownChanges(repo: Repository): Promise<Uncommitted[]> {
  const changes = await uncommitted(repo);
  const nested = workTreesOf(repo).flatMap(({ root }) =>
    root === repo.root ? [] : (pathInside(repo.root, root) ?? []),
  );
  const holdsOne = ({ path, untracked }: Uncommitted): boolean =>
    untracked && path.endsWith('/') && nested.some((root) => `${root}/`.startsWith(path));
  if (!changes.some(holdsOne)) return changes;
  const folders = changes.filter(holdsOne);
  const beside = (await uncommitted(repo, 'all')).filter(
    (change) => change.untracked && !holdsOne(change) && isUncommitted(folders, change.path),
  );
  return [...changes.filter((change) => !holdsOne(change)), ...beside];
}

function isUncommitted(dirty: readonly Uncommitted[], file: string): boolean {
  return dirty.some(({ path }) => path === file || (path.endsWith('/') && file.startsWith(path)));
}

function decisionLog(repo: Repository, lists: readonly string[]): string {
  const file = unique(['', ...lists.map(folderOf), 'docs/'])
    .flatMap((folder) => filesOnDisk(repo, folder))
    .find((path) => nameOf(path).toLowerCase() === 'decisions.md');
  return (file && textOnDisk(repo, file)) ?? '';
}

/** Newest first, starting with those that are not committed yet. */
async function recentWaivers(
  repo: Repository,
  history: Promise<Commit[]>,
  changes: Promise<Uncommitted[]>,
): Promise<Waiver[]> {
  const files = filesOnDisk(repo, WAIVER_FOLDER).filter((path) => gateFileKind(path) === 'waiver');
  if (files.length === 0) return [];
  const count = Math.min(files.length, RECENT.waivers);
  const inHistory = (offline: Repository): Promise<string[]> => recentlyAdded(offline, WAIVER_FOLDER, count);
  const added = (await history).length > 0 ? ((await askOffline(repo, inHistory)) ?? files) : [];
  const dirty = await changes;
  const latest = unique([...files.filter((file) => isUncommitted(dirty, file)), ...added]);
  const waivers: Waiver[] = [];
  for (const file of latest.filter((path) => files.includes(path)).slice(0, count)) {
    const content = contentOnDisk(repo, file);
    const waiver = content && (await readWaiver(file, content));
    if (waiver && !('cause' in waiver)) waivers.push(waiver);
  }
  return waivers;
}
