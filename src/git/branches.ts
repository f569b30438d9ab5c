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

/** The ref that a symbolic ref such as HEAD points to, or '' if it points to none. */
export async function refTarget(repo: Repository, ref: string): Promise<string> {
  return (await repo.query(['symbolic-ref', '-q', ref], { mayBeEmpty: true })).trim();
}

export async function readBranches(repo: Repository): Promise<Branches> {
  const [head, remoteHead] = await Promise.all([refTarget(repo, 'HEAD'), refTarget(repo, 'refs/remotes/origin/HEAD')]);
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

/** The remote's default branch, else a usual name that exists, else the current branch. */
export async function defaultBranch(repo: Repository): Promise<string> {
  const usual = ['refs/remotes/origin/', 'refs/heads/'].flatMap((folder) => [`${folder}main`, `${folder}master`]);
  const existing = records(await repo.query(['for-each-ref', '--format=%(refname)', ...usual]), '\n');
  const ref =
    (await refTarget(repo, 'refs/remotes/origin/HEAD')) ||
    usual.find((one) => existing.includes(one)) ||
    (await refTarget(repo, 'HEAD'));
  return ref.replace(/^refs\/(?:heads|remotes\/origin)\//, '') || 'main';
}
