// The commits that built a feature.

import type { Citations } from '../features/citations.ts';
import { citationReader } from '../features/citations.ts';
import type { Feature } from '../features/feature.ts';
import { isPassing } from '../features/feature.ts';
import { sortedKey } from '../features/pair.ts';
import type { Gate } from '../gate/history/context.ts';
import type { Commit } from '../git/commits.ts';
import { readCommit, subjectOf, treeOf } from '../git/commits.ts';
import type { TreeChange } from '../git/diff.ts';
import { diffTrees } from '../git/diff.ts';
import { groupBy } from '../support/collections.ts';
import { GateError } from '../support/errors.ts';
import type { Lab, ProofTree } from './lab.ts';
import { sourceMatcher } from './roles.ts';

export interface Work {
  /** The first commit that names the feature and changes source. Undefined if no commit does. */
  start: string | undefined;
  /** The tree from before that commit, or else from before the change that is being judged. */
  base: string;
  /** What each commit of the work changed, and last what the change itself does. */
  committed: TreeChange[];
  own: TreeChange[];
}

/** `isNew` says that the feature passes with the change at `site`. Otherwise it passed in some earlier commit. */
export async function findWork(lab: Lab, site: ProofTree, feature: Feature, isNew: boolean): Promise<Work> {
  const { repo } = lab.gate;
  const commits = await commitsOfWork(lab, site, feature, isNew);
  const steps = await Promise.all(
    [...commits, site].map(async ({ parents, tree }) => [await treeOf(repo, parents[0]), tree] as const),
  );
  const diffs = await diffTrees(repo, steps);
  const isSource = await sourceMatcher(lab.policy, lab.isRecord);
  const first = commits.findIndex((_, index) => diffs[index]?.some(({ path }) => isSource(path)));
  return {
    start: commits[first]?.sha,
    // With no such commit the index is -1, which is the change itself.
    base: steps.at(first)?.[0] ?? repo.trees.empty,
    committed: diffs.slice(0, -1).flat(),
    own: diffs.at(-1) ?? [],
  };
}

/**
 * Oldest first. The search goes back through the commits that cite the feature, until it was added or until it passed
 * for the time before. A pass must cite its feature, so no other commit's list has to be read.
 */
async function commitsOfWork(lab: Lab, site: ProofTree, feature: Feature, isNew: boolean): Promise<Commit[]> {
  const work: Commit[] = [];
  let wasOpenSince = isNew;
  for (const { commit, citations, inSubject } of await citingCommits(lab, site)) {
    if (!citations.cites(feature)) continue;
    // Where a shallow clone ends, a commit seems to add the whole project, so what it really changed is not known.
    if (commit.parents.length === 0 && (await readCommit(lab.gate.repo, commit.sha)).parents.length > 0) break;
    const after = await versionAt(lab.gate, commit.sha, feature);
    if (!after || (isPassing(after) && wasOpenSince)) break;
    const before = await versionAt(lab.gate, commit.parents[0], feature);
    const wasPassing = before !== undefined && isPassing(before);
    // A range such as "F1-F20" is how a plan is cited, and is work on a feature only where that feature passes.
    // Nor is "Next: F-2" in a commit whose subject names another feature, or in which another one passes.
    const isAboutIt = inSubject.citesAny()
      ? inSubject.names(feature)
      : citations.names(feature) && !(await addsPass(lab.gate, commit));
    if (isAboutIt || (isPassing(after) && !wasPassing)) work.push(commit);
    wasOpenSince ||= !isPassing(after) || !wasPassing;
    if (!before || (wasPassing && wasOpenSince)) break;
  }
  return work.reverse();
}

async function addsPass({ states }: Gate, { sha, parents: [parent] }: Commit): Promise<boolean> {
  const passingAt = async (commit: string): Promise<number> =>
    (await states.featuresIn(await states.at(commit))).filter(isPassing).length;
  return parent !== undefined && (await passingAt(sha)) > (await passingAt(parent));
}

interface CitingCommit {
  commit: Commit;
  citations: Citations;
  inSubject: Citations;
}

const citingAt = new WeakMap<ProofTree, CitingCommit[]>();

/** Newest first. The messages are read once for all the features of a site. */
async function citingCommits(lab: Lab, site: ProofTree): Promise<CitingCommit[]> {
  const known = citingAt.get(site);
  if (known) return known;
  const read = citationReader(site.features);
  const citing = (await lab.historyOf(site.parents)).toReversed().flatMap((commit) => {
    try {
      return commit.parents.length > 1
        ? []
        : [{ commit, citations: read(commit.message), inSubject: read(subjectOf(commit.message)) }];
    } catch (error) {
      // An old message that is past a limit cites nothing, and is not this change's fault.
      if (error instanceof GateError) return [];
      throw error;
    }
  });
  citingAt.set(site, citing);
  return citing;
}

const textIndexes = new WeakMap<readonly Feature[], Map<string, Feature[]>>();

/** The same feature in a commit. A new milestone uses old IDs again, so its text decides, unless it `mayBeReworded`. */
export async function versionAt(
  { states }: Gate,
  commit: string | undefined,
  feature: Feature,
  mayBeReworded = false,
): Promise<Feature | undefined> {
  if (commit === undefined) return undefined;
  const features = await states.featuresIn(await states.at(commit));
  const byText = textIndexes.get(features) ?? groupBy(features, (other) => sortedKey(other.texts));
  textIndexes.set(features, byText);
  const alike: Feature[] = byText.get(sortedKey(feature.texts)) ?? [];
  const hasSameId = (other: Feature): boolean => other.key === feature.key;
  return (
    alike.find(hasSameId) ??
    alike.find((other) => other.id === undefined || alike.length === 1) ??
    (mayBeReworded ? features.find(hasSameId) : undefined)
  );
}
