import { GateError } from '../support/errors.ts';
import { clip } from '../support/text.ts';
import { records } from './process.ts';
import type { Repository } from './repository.ts';

export interface CommitHeader {
  sha: string;
  tree: string;
  parents: string[];
}

export interface Commit extends CommitHeader {
  /** Seconds since 1970. */
  time: number;
  message: string;
}

export function subjectOf(message: string): string {
  return message.trimStart().split('\n', 1)[0] ?? '';
}

/** Reads the object itself, which names its parents even where a shallow clone hides them. */
export async function findCommit(repo: Repository, revision: string): Promise<CommitHeader | undefined> {
  const object = await repo.objects.find(`${revision}^{commit}`, Infinity);
  if (!object?.bytes) return undefined;
  const header = object.bytes.toString('latin1', 0, object.bytes.indexOf('\nauthor '));
  const [tree = '', ...parents] = header.split('\n').map((line) => line.slice(line.indexOf(' ') + 1));
  return { sha: object.oid, tree, parents };
}

export async function readCommit(repo: Repository, revision: string): Promise<CommitHeader> {
  const commit = await findCommit(repo, revision);
  if (commit) return commit;
  throw new GateError(
    `"${clip(revision, 80)}" is not a commit in this repository.`,
    repo.shallow
      ? 'fetch the history with: git fetch --unshallow'
      : 'check the spelling, or fetch it first with: git fetch',
  );
}

/** A first commit's missing parent has the empty tree. */
export async function treeOf(repo: Repository, commit: string | undefined): Promise<string> {
  return commit ? (await readCommit(repo, commit)).tree : repo.trees.empty;
}

const COMMIT_FORMAT = ['--encoding=UTF-8', '--format=%T %ct %P%n%B%x00'];

/** Parents before children. `selection` is as for `git rev-list`, and `excluded` may be any number of commits. */
export async function listCommits(
  repo: Repository,
  selection: readonly string[],
  excluded: readonly string[] = [],
): Promise<Commit[]> {
  const input = excluded.map((commit) => `^${commit}\n`).join('');
  return parseCommits(
    await repo.query(['rev-list', '--reverse', '--topo-order', ...COMMIT_FORMAT, ...selection, '--stdin', '--'], {
      input,
    }),
  );
}

/** Newest first. A branch without a commit has none. */
export async function latestCommits(repo: Repository, count: number): Promise<Commit[]> {
  return parseCommits(await repo.query(['rev-list', `-${count}`, ...COMMIT_FORMAT, '--ignore-missing', 'HEAD', '--']));
}

export function parseCommits(output: string): Commit[] {
  const record = /commit ([0-9a-f]+)\n([0-9a-f]+) (-?\d*) ([0-9a-f ]*)\n([^\0]*)\0\n?/y;
  const commits: Commit[] = [];
  for (let match = record.exec(output); match; match = record.exec(output)) {
    const [, sha = '', tree = '', time, parents, message = ''] = match;
    commits.push({ sha, tree, time: Number(time), parents: parents ? parents.split(' ') : [], message });
  }
  return commits;
}

/** The best common ancestors of the first commit and the others. */
export async function mergeBases(repo: Repository, commits: readonly string[]): Promise<string[]> {
  return records(await repo.query(['merge-base', '--all', ...commits], { mayBeEmpty: true }), '\n');
}

/** Without those that are an ancestor of another. */
export async function independent(repo: Repository, commits: readonly string[]): Promise<string[]> {
  if (commits.length < 2) return [...commits];
  const kept = new Set(records(await repo.query(['merge-base', '--independent', ...commits]), '\n'));
  return commits.filter((commit) => kept.has(commit));
}
