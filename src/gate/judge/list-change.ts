// What a transition does to the feature lists.

import { diffFeatures, type FeatureDiff } from '../../features/diff.ts';
import { isArchived } from '../../features/discover.ts';
import { realEvidence } from '../../features/evidence.ts';
import { type Feature, isPassing } from '../../features/feature.ts';
import { pairMerge } from '../../features/merge.ts';
import { type Pair, type Pairing, pairFeatures } from '../../features/pair.ts';
import { type ListProblem, newProblems } from '../../features/problems.ts';
import { isBelow, proofLevel } from '../../features/proof-record.ts';
import type { FeatureList } from '../../features/read.ts';
import { unique } from '../../support/collections.ts';
import type { Gate } from '../history/context.ts';
import { featuresOf, type ListVersion } from '../history/list-versions.ts';
import type { TreeState } from '../history/states.ts';
import type { Transition } from '../history/transition.ts';
import type { Policy } from '../policy/policy.ts';
import { requiredProof } from '../policy/policy.ts';
import type { Waiver } from '../policy/waivers.ts';
import { startsFreshList, waiverFor } from '../policy/waivers.ts';
import { rivalLists, schemaInForce, unreadableLists } from './list-files.ts';

export interface ListChange {
  /** The lists' paths, before and after. Empty if there never was one. */
  paths: string[];
  /** Where one cannot be read, its last readable version. */
  lists: FeatureList[];
  unreadable: boolean;
  isFirst: boolean;
  features: FeatureDiff;
  /** A function, as only some rules ask for them, and finding them takes a pass over the lists. */
  findProblems(): Promise<ListProblem[]>;
}

interface ListOptions {
  policy: Policy;
  waivers: readonly Waiver[];
  /** Whether a list that was already unreadable is blamed again. */
  blockWhileBroken: boolean;
  isNetEffect: boolean;
}

const NO_PAIRS: Pairing = { pairs: [], added: [], removed: [] };

export async function listChange(gate: Gate, transition: Transition, options: ListOptions): Promise<ListChange> {
  const { policy, waivers } = options;
  const { parents, bases, diff } = transition;
  const state =
    policy.lists === transition.state.policy.lists
      ? transition.state
      : await gate.states.next(parents[0], transition.state.tree, diff, policy);
  const read = async (earlier: TreeState): Promise<FeatureList[]> => {
    const versions = await counterparts(gate, earlier, state, transition, policy);
    const found = await gate.versions.readAll(versions, policy.statuses);
    // A list that only the base of a range names is not brought in by each commit of an older branch.
    const joinsOthers = ({ path }: FeatureList): boolean =>
      earlier.lists.length > 0 &&
      !earlier.lists.some((list) => list.readable?.path === path) &&
      transition.state.lists.some((list) => list.path === path);
    return found.map((list) => (joinsOthers(list) ? unjudged(list, policy) : list));
  };
  const lists = await gate.states.listsIn(state, policy);
  const sides: FeatureList[][] = [];
  // Most commits leave the lists alone.
  for (const parent of parents) sides.push(parent.lists === state.lists ? lists : await read(parent));

  const after = featuresOf(lists);
  const before = featuresOf(sides.flat());
  const untouched = sides.every(
    (side) => side.length === lists.length && side.every((list, index) => list === lists[index]),
  );
  let pairing = NO_PAIRS;
  if (!untouched && bases.length === 0) pairing = pairFeatures(before, after);
  else if (!untouched)
    pairing = pairMerge((await Promise.all(bases.map(read))).map(featuresOf), sides.map(featuresOf), after);
  const isReopened = (pair: Pair): boolean =>
    waiverFor(waivers, 'passes-forward', [pair.before, pair.after]) !== undefined;
  if (options.isNetEffect) pairing = withReopenings(pairing, isReopened);
  const features = diffFeatures(before, after, pairing, startsFreshList(waivers), isReopened);

  return {
    paths: unique([...parents.flatMap((parent) => parent.lists), ...state.lists].map((list) => list.path)),
    lists,
    unreadable: state.lists.some((list) => list.unreadable),
    isFirst: sides.every((side) => side.length === 0),
    features,
    findProblems: async () => [
      ...unreadableLists(transition, state, options.blockWhileBroken),
      ...(await rivalLists(gate, parents, state)),
      ...(untouched ? [] : newProblems(lists, sides, features, await schemaInForce(gate, transition, policy))),
    ],
  };
}

/** The versions in an earlier tree to compare the lists with. */
async function counterparts(
  { repo, states }: Gate,
  earlier: TreeState,
  state: TreeState,
  { paths }: Transition,
  policy: Policy,
): Promise<(ListVersion | undefined)[]> {
  const isIn = ({ lists }: TreeState, path: string): boolean => lists.some((list) => list.path === path);
  const versions: (ListVersion | undefined)[] = [];
  for (const { path, readable } of earlier.lists) {
    // One that is still there but no longer a list was dropped from the config, which gate-intact judges.
    if (isIn(state, path) || !(await repo.trees.oidOf(state.tree, path))) versions.push(readable);
  }
  for (const { path } of state.lists.filter((list) => !isIn(earlier, list.path))) {
    const adopted = states.namedLists(policy) && (await repo.trees.oidOf(earlier.tree, path));
    const origin = earlier.lists.length === 0 ? paths.find((change) => change.path === path)?.move : undefined;
    if (adopted) versions.push({ path, oid: adopted });
    else if (origin?.before[0] && !isArchived(origin.path)) versions.push({ path: origin.path, oid: origin.before[0] });
  }
  return versions;
}

/**
 * A list that joins others lay outside the gate, where anything could be written into it. Only a pass with evidence
 * is taken over, and its proof record is left out here so that it counts as new, and is checked.
 */
function unjudged(list: FeatureList, { config }: Policy): FeatureList {
  const features = list.features.map((feature): Feature => {
    if (!isPassing(feature)) return feature;
    const stands =
      realEvidence(feature.evidence).length > 0 && !isBelow(proofLevel(feature), requiredProof({ config }));
    return { ...feature, proof: undefined, ...(stands ? {} : { state: 'open', evidence: undefined }) };
  });
  return { ...list, features };
}

/** Within a range a feature may be reopened, given more criteria and passed again. */
function withReopenings(pairing: Pairing, isReopened: (pair: Pair) => boolean): Pairing {
  const reopened = (feature: Feature): Feature => ({ ...feature, state: 'open', evidence: undefined });
  const pairs = pairing.pairs.map(({ before, after }) =>
    after.state === 'passing' && before.evidence !== after.evidence && isReopened({ before, after })
      ? { before: reopened(before), after }
      : { before, after },
  );
  return { ...pairing, pairs };
}
