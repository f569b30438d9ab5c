// Writes the records of a session.
import { existsSync, lstatSync, mkdirSync, readdirSync, rmSync, type Stats, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { startNoting } from '../gate/checks/accepted.ts';
import { findCommit } from '../git/commits.ts';
import { headMoves } from '../git/head-log.ts';
import { openRepository, type Repository } from '../git/repository.ts';
import { uncommitted } from '../git/work-tree.ts';
import { readVisit, sessionsFolder, type Visit, visitFile, visitsOf } from './session.ts';
import { headLogStamp, type WorkTree } from './work-trees.ts';

const KEPT_MS = 30 * 24 * 60 * 60 * 1000;

export async function saveVisit(tree: WorkTree, session: string, visit: Visit): Promise<Visit> {
  const file = visitFile(tree, session);
  mkdirSync(dirname(file), { recursive: true });
  await writeFileAtomic(file, JSON.stringify(visit), { fsync: false });
  return visit;
}

/** Forgets what this session did before, and the sessions that have long been idle. */
export function beginSession(repo: Repository, session: string): Promise<Visit> {
  const folder = sessionsFolder(repo);
  for (const name of existsSync(folder) ? readdirSync(folder) : []) {
    const written = statSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs ?? 0;
    if (name === session || Date.now() - written > KEPT_MS)
      rmSync(join(folder, name), { recursive: true, force: true });
  }
  return beginVisit(repo, session);
}

/** For a work tree that the agent is about to work in. */
export async function enter(tree: WorkTree, session: string): Promise<void> {
  const repo = await openRepository(tree.root);
  await beginVisit(repo, session).finally(() => repo.objects.close());
}

/**
 * The record of a work tree that the agent has been working in. Where there is none, as when one command made the
 * work tree and used it, what has changed there since the session began is the agent's.
 */
export async function currentVisit(repo: Repository, session: string): Promise<Visit> {
  const visit = readVisit(visitFile(repo, session));
  if (visit) return visit;
  const times = visitsOf(repo, session).map(({ time }) => time);
  if (times.length === 0) return beginVisit(repo, session);
  const time = Math.min(...times);
  const inherited = (await stampedChanges(repo)).filter(([path]) => (statsOf(repo, path)?.mtimeMs ?? 0) < time);
  const unknown = { head: undefined, lastMove: undefined, judgedAt: undefined };
  return saveVisit(repo, session, { root: repo.root, time, inherited, reported: [], ...unknown });
}

async function beginVisit(repo: Repository, session: string): Promise<Visit> {
  const [time, judgedAt] = [Date.now(), headLogStamp(repo)];
  const [head, [move], inherited] = await Promise.all([
    findCommit(repo, 'HEAD'),
    headMoves(repo, 1),
    stampedChanges(repo),
  ]);
  startNoting(repo);
  const visit = { root: repo.root, time, head: head?.sha, lastMove: move?.entry, inherited, judgedAt, reported: [] };
  return saveVisit(repo, session, visit);
}

/** The uncommitted paths, each with a stamp that differs once the file is written again. */
export async function stampedChanges(repo: Repository): Promise<Visit['inherited']> {
  // git lists a work tree that lies inside this one as an untracked folder. Its `.git` is a file.
  const isWorkTree = (path: string): boolean => path.endsWith('/') && statsOf(repo, `${path}.git`)?.isFile() === true;
  const paths = (await uncommitted(repo, 'all')).map(({ path }) => path);
  return paths.filter((path) => !isWorkTree(path)).map((path) => [path, fileStamp(repo, path)]);
}

export function fileStamp(repo: Repository, path: string): string {
  const stats = statsOf(repo, path);
  return stats?.isFile() ? `${stats.size} ${stats.mtimeMs}` : 'no file';
}

function statsOf({ root }: Repository, path: string): Stats | undefined {
  const file = join(root, path);
  // Not throwIfNoEntry, which still throws where a folder on the way has become a file.
  return existsSync(file) ? lstatSync(file) : undefined;
}
