// The commits that the gate has accepted with their commands and proofs. A coding agent's hooks read this to find the
// commits that went round git's hooks. It spares no run and lifts no finding.
import { appendFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Repository } from '../../git/repository.ts';

/** A commit as pre-commit knows it, before it has a message or a hash. */
interface AcceptedCommit {
  tree: string;
  parents: readonly string[];
}

const MOST_KEPT = 5000;

const fileOf = ({ commonDir }: Repository): string => join(commonDir, 'harness-gate', 'accepted');
const lineOf = ({ tree, parents }: AcceptedCommit): string => [tree, ...parents].join(' ');

function readLines(repo: Repository): string[] {
  return existsSync(fileOf(repo)) ? readFileSync(fileOf(repo), 'utf8').split('\n') : [];
}

/** Nothing is noted in a clone until this has been called there. It also forgets the oldest notes. */
export function startNoting(repo: Repository): void {
  const lines = readLines(repo);
  if (lines.length > 0 && lines.length < 2 * MOST_KEPT) return;
  mkdirSync(dirname(fileOf(repo)), { recursive: true });
  writeFileSync(fileOf(repo), lines.slice(-MOST_KEPT).join('\n'));
}

export function noteAccepted(repo: Repository, commits: readonly AcceptedCommit[]): void {
  const text = commits.map((commit) => `${lineOf(commit)}\n`).join('');
  try {
    if (existsSync(fileOf(repo))) appendFileSync(fileOf(repo), text);
  } catch {
    // The git folder is read-only. At worst an agent is asked to run `check` again.
  }
}

export function readAccepted(repo: Repository): (commit: AcceptedCommit) => boolean {
  const lines = new Set(readLines(repo));
  return (commit) => lines.has(lineOf(commit));
}
