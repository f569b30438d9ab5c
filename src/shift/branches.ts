// What other branches and work trees have done to the lists, so that finished work is not handed out again.

import { type Feature, isPassing, keyOf, titleOf } from '../features/feature.ts';
import type { Gate } from '../gate/history/context.ts';
import { featuresOf } from '../gate/history/list-versions.ts';
import type { Waiver } from '../gate/policy/waivers.ts';
import { findCommit, mergeBases } from '../git/commits.ts';
import { listRefs } from '../git/refs.ts';
import { workTreeName, workTreesOf } from '../git/work-trees.ts';
import { groupBy } from '../support/collections.ts';
import { MIRRORED_BRANCHES } from './ledger.ts';
import { reopeningsOnDisk, wasReopenedSince } from './reopenings.ts';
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
 * `near` leaves out remote-tracking branches. There may be hundreds, and in a partial clone reading one uses the network.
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

export interface SettledElsewhere {
  /** As that branch has it. */
  feature: Feature;
  branch: string;
}

/** `claim` looks at the branches at least twice, and parsing their lists is most of its work. */
const settledByCommit = new WeakMap<WorkingCopy, Map<string, Feature[]>>();

/** The features that are open here, but that another branch has passed, blocked or retired since it forked. */
export async function settledElsewhere(
  gate: Gate,
  copy: WorkingCopy,
  tips: readonly Tip[],
): Promise<Map<Feature, SettledElsewhere>> {
  const found = new Map<Feature, SettledElsewhere>();
  if (tips.length === 0) return found;
  const open = groupBy(
    copy.features.filter((feature) => !isSettled(feature)),
    identityAcrossBranches,
  );
  const openKeys = new Set([...open.values()].map(([feature]) => feature.id && feature.key));
  const known = settledByCommit.get(copy) ?? new Map<string, Feature[]>();
  settledByCommit.set(copy, known);
  const isWanted = (feature: Feature): boolean =>
    isSettled(feature) && openKeys.has(feature.id && feature.key) && open.has(identityAcrossBranches(feature));
  const settledAt = async (commit: string): Promise<Feature[]> => {
    const settled = known.get(commit) ?? (await featuresAt(gate, copy, commit)).filter(isWanted);
    known.set(commit, settled);
    return settled;
  };
  let reopenings: Waiver[] | undefined;

  for (const { name, oid } of tips) {
    const settled = (await settledAt(oid)).filter(
      (feature) => !found.has(open.get(identityAcrossBranches(feature))?.[0] as Feature),
    );
    if (settled.length === 0) continue;
    const [fork] = (await findCommit(gate.repo, 'HEAD')) ? await mergeBases(gate.repo, ['HEAD', oid]) : [];
    const stateAtFork = new Map(
      (fork ? await settledAt(fork) : []).map((old) => [identityAcrossBranches(old), old.state]),
    );
    reopenings ??= await reopeningsOnDisk(gate);
    for (const feature of settled) {
      if (stateAtFork.get(identityAcrossBranches(feature)) === feature.state) continue;
      // A branch that was squashed or rebased in still looks unmerged, long after its pass has been undone.
      if (isPassing(feature) && (await wasReopenedSince(gate, oid, feature, reopenings))) continue;
      for (const here of open.get(identityAcrossBranches(feature)) ?? []) found.set(here, { feature, branch: name });
    }
  }
  return found;
}
