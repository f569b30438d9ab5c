// The other branches and work trees, and the features that they hold.

import { type Feature, keyOf, titleOf } from '../features/feature.ts';
import type { Gate } from '../gate/history/context.ts';
import { featuresOf } from '../gate/history/list-versions.ts';
import { findCommit } from '../git/commits.ts';
import { listRefs } from '../git/refs.ts';
import { workTreeName, workTreesOf } from '../git/work-trees.ts';
import { groupBy } from '../support/collections.ts';
import { MIRRORED_BRANCHES } from './notes.ts';
import type { WorkingCopy } from './working-copy.ts';

/** A branch that has had no commit for this long is taken to be given up. */
const ABANDONED_AFTER_MS = 30 * 24 * 3600_000;

export interface Tip {
  /** A branch, or the folder of a work tree that is on none. */
  name: string;
  oid: string;
  /** In milliseconds since 1970. Zero, with an empty subject, for a work tree that is on no branch. */
  time: number;
  subject: string;
}

/** The same for one feature on every branch. It includes the text, as a new milestone may use an ID again. */
export function identityAcrossBranches(feature: Feature): string {
  return `${feature.list}\n${feature.id === undefined ? '' : feature.key}\n${keyOf(titleOf(feature))}`;
}

/** No agent has anything more to do on it. */
export function isSettled({ state }: Feature): boolean {
  return state !== 'open' && state !== 'active';
}

async function liveBranches({ repo }: Gate, { policy }: WorkingCopy, selection: string[]): Promise<Tip[]> {
  const remote = policy.config?.claims?.remote;
  return (
    (await listRefs(repo, ['--sort=-committerdate', ...selection]))
      // The mirror of the claims remote drops deleted branches, which its remote-tracking branches do not.
      .filter(({ name }) => !remote || !name.startsWith(`refs/remotes/${remote}/`))
      .map(({ name, oid, time, subject }) => ({
        name: name.replace(MIRRORED_BRANCHES, () => `${remote}/`).replace(/^refs\/(?:heads|remotes)\//, ''),
        oid,
        time: time * 1000,
        subject,
      }))
      .filter(({ time }) => Date.now() - time < ABANDONED_AFTER_MS)
  );
}

/** The branches of the claims remote, as they were last fetched. */
export function sharedTips(gate: Gate, copy: WorkingCopy): Promise<Tip[]> {
  return liveBranches(gate, copy, [MIRRORED_BRANCHES]);
}

/**
 * `near` leaves out remote-tracking branches. There may be hundreds, and a partial clone lacks their lists.
 * The branches of the claims remote count either way, as `claim` has read them already.
 */
export type Reach = 'near' | 'all';

/** The branches and other work trees that may hold commits which HEAD lacks. */
export async function otherTips(gate: Gate, copy: WorkingCopy, reach: Reach = 'all'): Promise<Tip[]> {
  const { repo } = gate;
  const head = await findCommit(repo, 'HEAD');
  const folders = [
    'refs/heads/',
    ...(reach === 'all' ? ['refs/remotes/'] : []),
    ...(copy.policy.config?.claims?.remote ? [MIRRORED_BRANCHES] : []),
  ];
  const own = workTreeName(repo);
  const [branches, ...heads] = await Promise.all([
    liveBranches(gate, copy, [...(head ? ['--no-merged=HEAD'] : []), ...folders]),
    ...workTreesOf(repo)
      .filter(({ name, isDetached, isMissing }) => name !== own && isDetached && !isMissing)
      .map(async ({ root, head }) => ({
        name: root,
        oid: (await findCommit(repo, head))?.sha ?? '',
        time: 0,
        subject: '',
      })),
  ]);
  const tips = [...branches, ...heads.filter(({ oid }) => oid && oid !== head?.sha)];
  return [...groupBy(tips, ({ oid }) => oid).values()].map(([first]) => first);
}

/** The features of a commit, in the files where this work tree has its lists. */
export async function featuresAt(gate: Gate, copy: WorkingCopy, commit: string): Promise<readonly Feature[]> {
  const tree = (await findCommit(gate.repo, commit))?.tree ?? gate.repo.trees.empty;
  const versions = await Promise.all(
    copy.lists.map(async ({ path }) => {
      const oid = await gate.repo.trees.oidOf(tree, path);
      return oid ? { path, oid } : undefined;
    }),
  );
  return featuresOf(await gate.versions.readAll(versions, copy.policy.statuses));
}
