// Compares the lists at the tip of a branch with those at its fork.

import type { Feature } from '../features/feature.ts';
import { type FeatureList, readList } from '../features/read.ts';
import { treeOf } from '../git/commits.ts';
import { type Repository, withoutNetwork } from '../git/repository.ts';
import { Recent } from '../support/collections.ts';
import { GateError } from '../support/errors.ts';
import { decode } from '../support/text.ts';
import { identityAcrossBranches, isSettled, type Reach } from './branches.ts';
import type { WorkingCopy } from './working-copy.ts';

/** A feature that a branch has passed, blocked or retired since it forked. */
export interface Settlement extends Pick<Feature, 'id' | 'key' | 'state' | 'blockedReason'> {
  identity: string;
}

export class BranchReader {
  readonly #repo: Repository;
  readonly #copy: WorkingCopy;
  readonly #parsed: Recent<Promise<readonly Feature[]>>;
  readonly close: () => void;

  constructor(repo: Repository, copy: WorkingCopy, reach: Reach) {
    const offline = reach === 'near' ? withoutNetwork(repo) : undefined;
    this.#repo = offline ?? repo;
    this.#copy = copy;
    // Branches often share a fork.
    this.#parsed = new Recent(2 * copy.lists.length);
    this.close = () => offline?.objects.close();
  }

  /** Undefined if the clone lacks the branch's files, as a partial one may. */
  async settledBetween(fork: string | undefined, tip: string): Promise<Settlement[] | undefined> {
    const byList: Settlement[][] = [];
    try {
      const trees = await Promise.all([fork, tip].map((commit) => treeOf(this.#repo, commit)));
      for (const own of this.#copy.lists) {
        const [before, after] = await Promise.all(trees.map((tree) => this.#repo.trees.oidOf(tree, own.path)));
        if (after && after !== before)
          byList.push(newlySettled(before ? await this.#features(own, before) : [], await this.#features(own, after)));
      }
    } catch (error) {
      if (error instanceof GateError) return undefined;
      throw error;
    }
    return byList.flat();
  }

  /** Another version of a list on disk. Features that are the same in both are the very same objects. */
  #features(own: FeatureList, oid: string): Promise<readonly Feature[]> {
    return this.#parsed.get(`${oid} ${own.path}`, async () => {
      const content = await this.#repo.objects.read(oid);
      if (content.bytes && decode(content.bytes) === own.text) return own.features;
      const list = await readList(own.path, content, this.#copy.policy.statuses, own);
      return 'cause' in list ? [] : list.features;
    });
  }
}

function newlySettled(before: readonly Feature[], after: readonly Feature[]): Settlement[] {
  const earlier = new Map(settledOnlyIn(before, after).map(({ identity, state }) => [identity, state]));
  return settledOnlyIn(after, before).filter(({ identity, state }) => earlier.get(identity) !== state);
}

function settledOnlyIn(features: readonly Feature[], others: readonly Feature[]): Settlement[] {
  const shared = new Set(others);
  return features
    .filter((feature) => isSettled(feature) && !shared.has(feature))
    .map((feature) => {
      const { id, key, state, blockedReason } = feature;
      return { id, key, state, blockedReason, identity: identityAcrossBranches(feature) };
    });
}
