// What the repository was like when an agent's session began, so that it is blamed only for its own changes.

import { existsSync, lstatSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { findCommit } from '../git/commits.ts';
import type { Repository } from '../git/repository.ts';
import { uncommitted } from '../git/work-tree.ts';
import { digest } from '../support/digest.ts';

export interface Session {
  /** Seconds since 1970. */
  time: number;
  head: string | undefined;
  /** Each path that was already uncommitted, with its stamp. */
  inherited: [path: string, stamp: string][];
  /** The state of the work that the agent was last told about, or chose to leave. */
  told?: string;
  /** The last turn was sent back, so the next one ends whatever the agent reports. */
  sentBack?: boolean;
}

const KEPT_MS = 30 * 24 * 60 * 60 * 1000;

/** In the work tree's own git folder, where it is never committed. */
export function sessionFile(repo: Repository, id: string): string {
  return join(repo.gitDir, 'harness-gate', 'sessions', `${digest(id)}.json`);
}

export function readSession(file: string): Session | undefined {
  return existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : undefined;
}

export function saveSession(file: string, session: Session): Promise<void> {
  return writeFileAtomic(file, JSON.stringify(session), { fsync: false });
}

export async function beginSession(repo: Repository, file: string): Promise<void> {
  const time = Math.floor(Date.now() / 1000);
  const [head, inherited] = await Promise.all([findCommit(repo, 'HEAD'), stampedChanges(repo)]);
  const folder = dirname(file);
  mkdirSync(folder, { recursive: true });
  for (const old of readdirSync(folder).map((name) => join(folder, name))) {
    const written = statSync(old, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    if (Date.now() - written > KEPT_MS) rmSync(old, { force: true });
  }
  await saveSession(file, { time, head: head?.sha, inherited });
}

/** The uncommitted paths, each with a stamp that differs once the file is written again. */
export async function stampedChanges(repo: Repository): Promise<Session['inherited']> {
  return (await uncommitted(repo, 'all')).map(({ path }) => [path, stampOf(repo, path)]);
}

export function stampOf({ root }: Repository, path: string): string {
  const file = join(root, path);
  // Not throwIfNoEntry, which still throws where a folder on the way has become a file.
  const stats = existsSync(file) ? lstatSync(file) : undefined;
  return stats?.isFile() ? `${stats.size} ${stats.mtimeMs}` : 'no file';
}
