// Which branch a work tree is on, and which is the default one.
import { existsSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { records } from './process.ts';
import type { Repository } from './repository.ts';

export interface Branches {
  /** The branch that is checked out or being rebased. A linked work tree that has none goes by its own name. */
  current: string | undefined;
  /** The names that count as the default branch: the remote's, or else the usual ones. */
  defaults: string[];
}

export async function readBranches(repo: Repository): Promise<Branches> {
  const target = async (ref: string): Promise<string> =>
    (await repo.query(['symbolic-ref', '-q', ref], { mayBeEmpty: true })).trim();
  const [head, remoteHead] = await Promise.all([target('HEAD'), target('refs/remotes/origin/HEAD')]);
  const rebased = ['rebase-merge', 'rebase-apply']
    .map((folder) => join(repo.gitDir, folder, 'head-name'))
    .find(existsSync);
  const branch = /^refs\/heads\/(.+)/.exec(head || (rebased ? readFileSync(rebased, 'utf8') : ''))?.[1];
  return {
    current: branch ?? (repo.gitDir === repo.commonDir ? undefined : basename(repo.gitDir)),
    defaults: remoteHead ? [remoteHead.replace('refs/remotes/origin/', '')] : ['main', 'master'],
  };
}

/** The tips of the local and remote branches, with the branch's name. `--no-merged=HEAD` is one possible filter. */
export async function branchTips(repo: Repository, ...filters: string[]): Promise<{ name: string; sha: string }[]> {
  const output = await repo.query([
    'for-each-ref',
    '--format=%(objectname) %(refname)',
    ...filters,
    'refs/heads/',
    'refs/remotes/',
  ]);
  return records(output, '\n').map((line) => {
    const [sha = '', ref = ''] = line.split(' ');
    return { name: ref.replace(/^refs\/(?:heads|remotes\/[^/]+)\//, ''), sha };
  });
}
