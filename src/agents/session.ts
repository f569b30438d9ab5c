// An agent's session is one record for each work tree that it has worked in. They are in the git folder, so they are
// never committed. This file is on the path of every tool call, so it starts no process and loads no library.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { JsonObject } from '../support/json.ts';
import type { WorkTree } from './work-trees.ts';

/** What a work tree was like when the agent came, so that the agent is blamed only for its own changes. */
export interface Visit {
  root: string;
  /** Milliseconds since 1970. */
  time: number;
  head: string | undefined;
  /** The newest entry of HEAD's log then. */
  lastMove: string | undefined;
  /** Each path that was already uncommitted, with its stamp. */
  inherited: [path: string, stamp: string][];
  /** The stamp of HEAD's log when the agent's commits were last judged. */
  judgedAt: string | undefined;
  /** The problems with its commits that the agent has been told of. */
  reported: string[];
  /** The state of the work that the agent was last told about at the end of a turn, or chose to leave. */
  told?: string;
  /** How many turns in a row have been sent back. Not every agent reports that. */
  sentBack?: number;
}

/** A subagent has its parent's session ID, but its work is its own. */
export function sessionIdOf(event: JsonObject): string {
  const id = [event.conversation_id ?? event.session_id, event.agent_id ?? []].flat().join('-');
  return `session-${id.replace(/[^\w-]/g, '_').slice(-150)}`;
}

export function sessionsFolder({ commonDir }: WorkTree): string {
  return join(commonDir, 'harness-gate', 'sessions');
}

export function visitFile(tree: WorkTree, session: string): string {
  const name = tree.gitDir === tree.commonDir ? 'main' : `linked-${basename(tree.gitDir)}`;
  return join(sessionsFolder(tree), session, `${name}.json`);
}

export function readVisit(file: string): Visit | undefined {
  return existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : undefined;
}

/** The session's visits to all work trees of this one's repository. */
export function visitsOf(tree: WorkTree, session: string): Visit[] {
  const folder = join(sessionsFolder(tree), session);
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith('.json')) : [];
  return names.flatMap((name) => readVisit(join(folder, name)) ?? []);
}
