// What a shift with no memory needs to know. It describes the files on disk, as those are what the shift works on.

import { type Feature, isPassing } from '../features/feature.ts';
import { type ListProblem, problemsIn } from '../features/problems.ts';
import { nextFeature } from '../features/select.ts';
import type { Gate } from '../gate/history/context.ts';
import { gateFileKind, WAIVER_FOLDER } from '../gate/policy/manifest.ts';
import type { Waiver } from '../gate/policy/waivers.ts';
import { readWaiver } from '../gate/policy/waivers.ts';
import { type Commit, latestCommits, subjectOf } from '../git/commits.ts';
import { recentlyAdded } from '../git/file-history.ts';
import type { Repository } from '../git/repository.ts';
import { type Uncommitted, uncommitted } from '../git/work-tree.ts';
import { digestHandoff, recentDecisions } from '../handoff/digest.ts';
import { unique } from '../support/collections.ts';
import { CONFIG_FILE } from '../support/file-names.ts';
import { folderOf, nameOf } from '../support/paths.ts';
import { contentOnDisk, filesOnDisk, textOnDisk } from './disk.ts';
import { handoffsOnDisk } from './handoff.ts';
import { readWorkingCopy, type WorkingCopy } from './working-copy.ts';

const RECENT = { commits: 5, waivers: 3, decisions: 3 };
const DIGEST_LENGTH = 1800;

export interface Status {
  copy: WorkingCopy;
  passing: number;
  next: Feature | undefined;
  /** Every feature passes, and that is committed: a tick or a deletion on disk has not met the gate yet. */
  complete: boolean;
  problems: ListProblem[];
  /** The digest is undefined if the file does not exist. */
  handoff: { file: string; digest: string | undefined };
  decisions: string[];
  commits: { sha: string; subject: string }[];
  waivers: Waiver[];
  uncommitted: Uncommitted[];
}

export async function readStatus(gate: Gate): Promise<Status> {
  const { repo } = gate;
  const history = latestCommits(repo, RECENT.commits);
  const changes = uncommitted(repo);
  const [copy, commits, dirty, waivers] = await Promise.all([
    readWorkingCopy(gate),
    history,
    changes,
    recentWaivers(repo, history, changes),
  ]);
  const listPaths = copy.lists.map((list) => list.path);
  const { main } = await handoffsOnDisk(repo, copy);
  const handoff = textOnDisk(repo, main);
  const passing = copy.features.filter(isPassing).length;
  const committed = ![CONFIG_FILE, ...listPaths].some((path) => isUncommitted(dirty, path));
  return {
    copy,
    passing,
    next: nextFeature(copy.features),
    complete: passing > 0 && passing === copy.features.length && committed,
    problems: problemsIn(copy.lists),
    handoff: { file: main, digest: handoff && digestHandoff(handoff, DIGEST_LENGTH) },
    decisions: recentDecisions(decisionLog(repo, listPaths), RECENT.decisions),
    commits: commits.map(({ sha, message }) => ({ sha, subject: subjectOf(message) })),
    waivers,
    uncommitted: dirty,
  };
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
  const added = (await history).length > 0 ? await recentlyAdded(repo, WAIVER_FOLDER, count) : [];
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
