// What a change asks of proof: the claims that the gate must see for itself, and the records that must stay true.

import { isDeepStrictEqual } from 'node:util';
import type { Feature } from '../features/feature.ts';
import { isPassing } from '../features/feature.ts';
import { plainChanges } from '../gate/history/changed-paths.ts';
import type { Gate } from '../gate/history/context.ts';
import type { Origin } from '../gate/judge/findings.ts';
import type { Commit } from '../git/commits.ts';
import { readCommit } from '../git/commits.ts';
import { diffTree } from '../git/diff.ts';
import { groupBy } from '../support/collections.ts';
import type { ClaimedPass } from './claims.ts';
import { claimsIn } from './claims.ts';
import { projectJobs, proofJobs } from './jobs.ts';
import type { Lab, ProofTree } from './lab.ts';
import type { GuardedProof } from './touched.ts';
import { guardedProofs, untouchedProofs } from './touched.ts';
import { versionAt } from './work.ts';

/** A claim, and the tree on which it was made. Its `feature` is as that tree has it. */
export interface DueClaim extends ClaimedPass {
  site: ProofTree;
  /** The same feature at the end of the change, which is what a finding points at. */
  latest: Feature;
}

export interface Duties {
  claims: DueClaim[];
  guarded: GuardedProof[];
}

/** `site` is the change itself: the staged tree, or the tip of a range. */
export async function dutiesOf({ gate, policy }: Lab, origin: Origin, site: ProofTree): Promise<Duties> {
  const recorded = origin.features.after.filter((feature) => isPassing(feature) && feature.proof);
  // In a merge queue every commit was judged in its pull request, and the tests only run forward.
  if (origin.commits?.length === 0) return { claims: [], guarded: untouchedProofs(recorded) };

  const claims = await dueClaims(gate, origin, site);
  const sites = new Map(claims.map((claim) => [claim.latest, claim.site]));
  const { candidate, paths } = origin.transition;
  const starts = await Promise.all(candidate.parents.map((sha) => readCommit(gate.repo, sha)));
  /** The commit from which a record is guarded. Undefined stands for all the parents. */
  const baselines = new Map<Feature, Pick<ProofTree, 'head' | 'tree'> | undefined>();
  const asSites = starts.map(({ sha, tree }) => ({ head: sha, tree }));
  for (const feature of recorded)
    baselines.set(feature, sites.get(feature) ?? (await onlySideWith(gate, feature, asSites)));

  const commands = [...(await projectJobs(gate.repo, policy, candidate.tree)), ...proofJobs(policy)].map(
    ({ run }) => run,
  );
  const guarded: GuardedProof[] = [];
  for (const [baseline, features] of groupBy(recorded, (feature) => baselines.get(feature))) {
    const since = baseline ? baseline.head : candidate.parents[0];
    // A record that the staged change writes is seen in full, and has no earlier state to keep.
    if (since === undefined) continue;
    // A later commit of a range may have weakened what an earlier one proved.
    const changes = baseline ? plainChanges(await diffTree(gate.repo, baseline.tree, candidate.tree)) : paths;
    guarded.push(
      ...(await guardedProofs(gate.repo, features, { since, tree: candidate.tree, paths: changes }, commands)),
    );
  }
  return { claims, guarded };
}

/** A merge may settle a conflict by taking one side's files. A record that only the other side brings must still hold. */
async function onlySideWith<Side extends { head: string }>(
  gate: Gate,
  feature: Feature,
  sides: readonly Side[],
): Promise<Side | undefined> {
  if (sides.length < 2) return undefined;
  const holders: Side[] = [];
  for (const side of sides) {
    const version = await versionAt(gate, side.head, feature, true);
    if (version && isPassing(version) && isDeepStrictEqual(version.proof, feature.proof)) holders.push(side);
  }
  return holders.length < sides.length ? holders[0] : undefined;
}

async function dueClaims(gate: Gate, origin: Origin, site: ProofTree): Promise<DueClaim[]> {
  const { commits, transition } = origin;
  const claims = claimsIn(origin).map((claim) => ({ ...claim, site, latest: claim.feature }));
  if (!commits) return claims;

  // Where some commits were judged elsewhere, a claim that none of the others wrote is theirs.
  const reached = new Set([...transition.candidate.parents, ...commits.map(({ sha }) => sha)]);
  const isWholeRange =
    commits.at(-1)?.tree === transition.candidate.tree &&
    commits.every(({ parents }) => parents.every((parent) => reached.has(parent)));
  const sites = new Map<Commit, ProofTree>();
  const due: DueClaim[] = [];
  for (const claim of claims) {
    const written = await lastWritten(gate, claim.feature, commits);
    if (!written) {
      if (isWholeRange) due.push(claim);
      continue;
    }
    const { commit, feature, before } = written;
    const features = await gate.states.featuresIn(await gate.states.at(commit.sha));
    const at = sites.get(commit) ?? { tree: commit.tree, head: commit.sha, parents: commit.parents, features };
    sites.set(commit, at);
    // The list may have been read anew, so the feature is looked up among the very objects that the site holds.
    const own = at.features.find((other) => other.list === feature.list && isDeepStrictEqual(other.at, feature.at));
    due.push({
      ...claim,
      feature: own ?? feature,
      isNew: !before || !isPassing(before),
      earlier: before?.proof,
      site: at,
    });
  }
  return due;
}

/** The last commit that gave the feature its pass or its record. A merge that only brings it in has not written it. */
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
