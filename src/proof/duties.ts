// What a change asks of proof: the claims that the gate must see for itself, and the records that must stay true.

import { isDeepStrictEqual } from 'node:util';
import type { Feature } from '../features/feature.ts';
import { isPassing } from '../features/feature.ts';
import { plainChanges } from '../gate/history/changed-paths.ts';
import type { Gate } from '../gate/history/context.ts';
import type { Origin } from '../gate/judge/findings.ts';
import type { Commit } from '../git/commits.ts';
import { diffTree } from '../git/diff.ts';
import { groupBy } from '../support/collections.ts';
import type { Claim } from './claims.ts';
import { claimsIn } from './claims.ts';
import type { Site } from './lab.ts';
import type { GuardedProof } from './touched.ts';
import { guardedProofs } from './touched.ts';
import { versionAt } from './work.ts';

/** A claim, and the tree on which it was made. */
export interface DueClaim extends Claim {
  site: Site;
}

export interface Duties {
  claims: DueClaim[];
  guarded: GuardedProof[];
}

/** `site` is the change itself: the staged tree, or the tip of a range. */
export async function dutiesOf(gate: Gate, origin: Origin, site: Site): Promise<Duties> {
  const { repo } = gate;
  const { candidate, paths } = origin.transition;
  const claims: DueClaim[] = [];
  const sites = new Map<Commit, Site>();
  /** The commit since which each record is guarded, if that is not the start of the change. */
  const writtenAt = new Map<Feature, Commit | undefined>();

  for (const claim of claimsIn(origin)) {
    const written = origin.commits && (await lastWritten(gate, claim.feature, origin.commits));
    writtenAt.set(claim.feature, written?.commit);
    if (!origin.commits) claims.push({ ...claim, site });
    if (!written) continue;
    const { commit, feature, before } = written;
    const features = await gate.states.featuresIn(await gate.states.at(commit.sha));
    const at = sites.get(commit) ?? { tree: commit.tree, head: commit.sha, parents: commit.parents, features };
    sites.set(commit, at);
    // The list was read anew, so the feature is looked up among the very objects that the site holds.
    const own =
      at.features.find((other) => other.list === feature.list && isDeepStrictEqual(other.at, feature.at)) ?? feature;
    claims.push({ ...claim, feature: own, isNew: !before || !isPassing(before), earlier: before?.proof, site: at });
  }

  const recorded = origin.features.after.filter(
    (feature) => isPassing(feature) && feature.proof && (origin.commits || !writtenAt.has(feature)),
  );
  const guarded: GuardedProof[] = [];
  for (const [commit, features] of groupBy(recorded, (feature) => writtenAt.get(feature))) {
    const since = commit?.sha ?? candidate.parents[0];
    // A later commit of the range may have weakened what an earlier one proved.
    const changes = commit ? plainChanges(await diffTree(repo, commit.tree, candidate.tree)) : paths;
    if (since) guarded.push(...(await guardedProofs(repo, features, { since, tree: candidate.tree, paths: changes })));
  }
  return { claims, guarded };
}

/** The last of the commits that gave the feature its pass or its record. What a merge only brings in is not written by it. */
async function lastWritten(
  gate: Gate,
  feature: Feature,
  commits: readonly Commit[],
): Promise<{ commit: Commit; feature: Feature; before?: Feature } | undefined> {
  const listsAt = async (commit: string): Promise<string> =>
    (await gate.states.at(commit)).lists.map(({ oid }) => oid).join();
  const isAsNow = (version: Feature | undefined): version is Feature =>
    version !== undefined && isPassing(version) && isDeepStrictEqual(version.proof, feature.proof);
  for (const commit of commits.toReversed()) {
    const inParents = await Promise.all(commit.parents.map(listsAt));
    if (inParents.includes(await listsAt(commit.sha))) continue;
    const after = await versionAt(gate, commit.sha, feature, true);
    const before = await Promise.all(commit.parents.map((parent) => versionAt(gate, parent, feature, true)));
    if (isAsNow(after) && !before.some(isAsNow)) return { commit, feature: after, before: before[0] };
  }
  return undefined;
}
