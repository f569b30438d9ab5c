// HEAD's log, which each work tree has for itself. It tells a commit that was made here from one that was fetched.
import { type CommitHeader, findCommit } from './commits.ts';
import { records } from './process.ts';
import type { Repository } from './repository.ts';

export interface HeadMove {
  /** The whole entry, by which it can be found again. */
  entry: string;
  commit: string;
  /** Seconds since 1970. */
  time: number;
  /** False if HEAD went to a commit that existed already. */
  madeCommit: boolean;
}

/**
 * An entry reads `<action>: <detail>`, and git never translates it. An action that is not known to make no commit counts
 * as making one, so that another tool's commit is not overlooked.
 */
function makesCommit(reason: string): boolean {
  const [action = '', detail = ''] = reason.split(/: (.*)/s);
  if (/^(?:|checkout|reset|clone|branch|initial pull|.* \((?:start|reset|finish|abort)\))$/i.test(action)) return false;
  return action.startsWith('commit') || !/^fast-forward(?: \(.*\))?$/i.test(detail);
}

/** Newest first. None on a branch without a commit, or where the log is switched off. */
export async function headMoves(repo: Repository, most: number): Promise<HeadMove[]> {
  if (!(await findCommit(repo, 'HEAD'))) return [];
  const format = ['--no-show-signature', '--no-color', '--date=unix', '--format=%H %gd %gs'];
  const log = await repo.query(['log', '--walk-reflogs', `--max-count=${most}`, ...format, 'HEAD', '--']);
  return records(log, '\n').map((entry) => {
    const [, commit = '', time, reason = ''] = /^(\w+) \S*@\{(\d+)\} ?(.*)$/s.exec(entry) ?? [];
    return { entry, commit, time: Number(time), madeCommit: makesCommit(reason) };
  });
}

/** Those of the commits that are in the history of one of the tips, which are given as for `git rev-list`. */
export async function reachableFrom<Commit extends Pick<CommitHeader, 'sha'>>(
  repo: Repository,
  tips: readonly string[],
  commits: readonly Commit[],
): Promise<Commit[]> {
  if (commits.length === 0) return [];
  const input = commits.map(({ sha }) => `${sha}\n`).join('');
  const args = ['rev-list', '--ignore-missing', '--stdin', '--not', ...tips, '--'];
  const outside = new Set(records(await repo.query(args, { input }), '\n'));
  return commits.filter(({ sha }) => !outside.has(sha));
}
