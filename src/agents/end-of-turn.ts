// What an agent must still do before it stops, in each work tree that it has worked in.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Gate, withGate } from '../gate/history/context.ts';
import { type CommitHeader, findCommit } from '../git/commits.ts';
import { diffCommits } from '../git/diff.ts';
import { reachableFrom } from '../git/head-log.ts';
import type { Repository } from '../git/repository.ts';
import { gainsText } from '../handoff/gain.ts';
import { textOnDisk } from '../shift/disk.ts';
import { handoffsOnDisk } from '../shift/handoff.ts';
import { readWorkingCopy } from '../shift/working-copy.ts';
import { unique } from '../support/collections.ts';
import { digest } from '../support/digest.ts';
import { explain } from '../support/errors.ts';
import { clip, indent, listSome, shellWord } from '../support/text.ts';
import { sandboxAllowsCommits } from './codex-sandbox.ts';
import { realPath } from './guard/places.ts';
import type { HookCall } from './hook-call.ts';
import { ownCommits } from './own-commits.ts';
import { visitsOf } from './session.ts';
import { currentVisit, fileStamp, saveVisit, stampedChanges } from './visits.ts';
import { gatedRootAt, workTreeAt } from './work-trees.ts';

/** Each thing is said once. The agent is sent back at most twice in a row, and never for work that has not changed. */
export async function endOfTurn(call: HookCall): Promise<string | undefined> {
  const { event, cwd, session } = call;
  const here = workTreeAt(realPath(cwd));
  if (!here || event.status === 'aborted' || event.status === 'error') return undefined;
  const visits = visitsOf(here, session);
  const wasSentBack =
    visits.some(({ sentBack }) => sentBack) || event.stop_hook_active === true || Number(event.loop_count) > 0;
  const roots = unique([gatedRootAt(here.root) ?? [], visits.map(({ root }) => root)].flat());
  const lines: string[] = [];
  for (const root of roots.filter((folder) => existsSync(join(folder, '.git')))) {
    const steps = await withGate({ cwd: root }, (gate) => stepsDue(gate, call, wasSentBack));
    if (steps.length > 0 && roots.length > 1) lines.push(`In ${root}:`);
    lines.push(...steps.map((step) => `- ${indent(step, 2).trimStart()}`));
  }
  if (lines.length === 0) return undefined;
  return `harness-gate: before you stop:\n${lines.join('\n')}\nIf the user asked you to leave it so, say that and stop. You are asked only once.`;
}

interface Work {
  /** The agent's commits that HEAD holds, oldest first. */
  commits: CommitHeader[];
  /** All paths that the agent changed, and those of them that are uncommitted. */
  changed: string[];
  left: string[];
}

async function stepsDue(gate: Gate, call: HookCall, wasSentBack: boolean): Promise<string[]> {
  const { repo } = gate;
  const visit = await currentVisit(repo, call.session);
  const [stamped, own] = await Promise.all([stampedChanges(repo), ownCommits(repo, visit)]);
  const commits = await reachableFrom(repo, ['HEAD'], own);
  const inherited = new Map(visit.inherited);
  const isOwn = (path: string): boolean => inherited.get(path) !== fileStamp(repo, path);
  const left = stamped.map(([path]) => path).filter(isOwn);
  const changed = unique([...left, ...(await pathsOf(repo, commits)).filter(isOwn)]).sort();
  const problems = own.length > 0 ? await (await import('./review.ts')).reviewCommits(gate, own) : [];

  const told = stateOf(repo, changed, problems);
  const isDue = !wasSentBack && told !== visit.told;
  // A commit that answers a reminder may be a bad one. Where no hook follows a tool call, this is the first word of it.
  const isNews = visit.sentBack === 1 && problems.some(({ key }) => !visit.reported.includes(key));
  const steps = [
    ...(isDue || isNews ? problems.map(({ text }) => text) : []),
    ...(isDue ? await handOverSteps(gate, call, { commits, changed, left }) : []),
  ];
  const sentBack = steps.length > 0 ? (visit.sentBack ?? 0) + 1 : 0;
  // A problem that was held back stays due for the next turn.
  const said = sentBack > 0 || problems.length === 0 ? { told, reported: problems.map(({ key }) => key) } : {};
  // Saved before the answer: if it cannot be saved, the agent is not sent back.
  await saveVisit(repo, call.session, { ...visit, ...said, sentBack });
  return steps;
}

function stateOf(repo: Repository, changed: readonly string[], problems: readonly { key: string }[]): string {
  return digest(JSON.stringify([changed.map((path) => [path, fileStamp(repo, path)]), problems.map(({ key }) => key)]));
}

/** What a merge brings in is not the agent's work. */
async function pathsOf(repo: Repository, commits: readonly CommitHeader[]): Promise<string[]> {
  const plain = commits.filter(({ parents }) => parents.length < 2);
  return (await diffCommits(repo, plain)).flat().map(({ path }) => path);
}

async function handOverSteps(gate: Gate, { event, protocol }: HookCall, work: Work): Promise<string[]> {
  if (work.changed.length === 0) return [];
  // Commits of its own show that the agent can make them, perhaps with the user's approval.
  const canCommit = !protocol.mayLockGitFolder || work.commits.length > 0 || sandboxAllowsCommits(event, gate.repo);
  const steps = await staleHandoff(gate, work).then(
    (file) => {
      const ending = canCommit ? ', and commit it' : '';
      return file ? [`Write in ${file} what you did, what is unverified and what comes next${ending}.`] : [];
    },
    // A list or config that cannot be read is news for the agent, which can repair it.
    (error: unknown) => [explain(error)],
  );
  if (work.left.length === 0) return steps;
  if (canCommit === false) return steps.length > 0 ? [...steps, noCommits(gate.repo)] : [];
  const paths = listSome(
    work.left.map((path) => clip(path, 100)),
    10,
  );
  const unless = canCommit ? [] : ['If your sandbox does not let you commit, keep the changes and say so.'];
  return [...steps, `Commit your changes, citing their feature, or undo them: ${paths}`, ...unless];
}

function noCommits({ commonDir, gitDir }: Repository): string {
  const flags = unique([commonDir, gitDir]).map((folder) => `--add-dir ${shellWord(folder)}`);
  return `Your sandbox keeps the git folder read-only, so leave your changes as they are. Tell the user that you can make commits if Codex is started with: ${flags.join(' ')}`;
}

/** The main handoff, if the agent has changed something and added nothing to any handoff. */
async function staleHandoff(gate: Gate, { commits, changed }: Work): Promise<string | undefined> {
  const { repo } = gate;
  const { main, isHandoff } = await handoffsOnDisk(repo, await readWorkingCopy(gate));
  if (changed.every(isHandoff)) return undefined;
  const base = commits[0] ? commits[0].parents[0] : 'HEAD';
  const start = base === undefined ? undefined : await findCommit(repo, base);
  for (const path of changed.filter(isHandoff)) {
    const before = start && (await repo.trees.text(start.tree, path));
    if (gainsText(before ?? '', textOnDisk(repo, path) ?? '')) return undefined;
  }
  return main;
}
