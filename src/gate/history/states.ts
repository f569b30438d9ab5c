// What the gate knows about a tree: its policy and its lists.

import { LIST_PLACES, listRank } from '../../features/discover.ts';
import type { Feature } from '../../features/feature.ts';
import type { FeatureList } from '../../features/read.ts';
import { readCommit } from '../../git/commits.ts';
import { diffTree, type TreeChange } from '../../git/diff.ts';
import { lastTouch } from '../../git/file-history.ts';
import type { Repository } from '../../git/repository.ts';
import { unique } from '../../support/collections.ts';
import type { Unreadable } from '../../support/content.ts';
import { CONFIG_FILE } from '../../support/file-names.ts';
import { DEFAULT_POLICY, type Policy, readPolicy } from '../policy/policy.ts';
import { filesOfTree } from './files.ts';
import type { ListVersions } from './list-versions.ts';
import { featuresOf } from './list-versions.ts';
import { type ListSlot, type Location, locateLists, moveTarget, sharesFeatures } from './locate.ts';

export interface TreeState extends Location {
  tree: string;
  /** The last valid one. */
  policy: Policy;
  configProblem: Unreadable | undefined;
}

export class States {
  /** Before the first commit. */
  readonly empty: TreeState;
  readonly #repo: Repository;
  readonly #versions: ListVersions;
  readonly #chosenList: string | undefined;
  readonly #ofCommit = new Map<string, TreeState>();
  readonly #policies = new Map<string, Policy | Unreadable>();

  constructor(repo: Repository, versions: ListVersions, chosenList: string | undefined) {
    this.#repo = repo;
    this.#versions = versions;
    this.#chosenList = chosenList;
    this.empty = {
      tree: repo.trees.empty,
      policy: DEFAULT_POLICY,
      configProblem: undefined,
      lists: [],
      missing: [],
      candidates: [],
    };
  }

  remember(commit: string, state: TreeState): void {
    this.#ofCommit.set(commit, state);
  }

  /** History is read only if the commit's own tree leaves something open. */
  async at(commit: string): Promise<TreeState> {
    const known = this.#ofCommit.get(commit);
    if (known) return known;
    const { tree } = await readCommit(this.#repo, commit);
    let state = await this.#read(this.empty, tree, []);
    const named = this.namedLists(state.policy);
    if (state.configProblem) state = (await this.#replay(commit, [CONFIG_FILE], 'any')) ?? state;
    else if (named ? state.missing.length > 0 : state.candidates.length !== 1) {
      state =
        (await this.#replay(commit, named ?? unique([...LIST_PLACES, ...state.candidates]), 'added-or-deleted')) ??
        state;
    }
    const broken = state.lists.filter((list) => list.unreadable).map((list) => list.path);
    if (broken.length > 0)
      state = (await this.#replay(commit, state.configProblem ? [...broken, CONFIG_FILE] : broken, 'any')) ?? state;
    this.remember(commit, state);
    return state;
  }

  /** The state of `tree`, which differs from its parent's by `changes`. `imposed` stands in for the tree's own policy. */
  async next(parent: TreeState, tree: string, changes: readonly TreeChange[], imposed?: Policy): Promise<TreeState> {
    const relevant = changes.filter(({ path }) => this.#concernsLists(parent, path));
    const reshaped = relevant.some(
      ({ path, before, after, isFile }) => path === CONFIG_FILE || !before || !after || !isFile,
    );
    if (reshaped || imposed || parent === this.empty) return this.#read(parent, tree, changes, imposed);
    if (relevant.length === 0) return { ...parent, tree };
    const lists: ListSlot[] = [];
    for (const list of parent.lists) {
      const oid = relevant.find(({ path }) => path === list.path)?.after;
      lists.push(oid ? await this.#inspect({ ...list, oid }, parent.policy) : list);
    }
    return { ...parent, tree, lists };
  }

  /** Where a list cannot be read, its last readable version. */
  listsIn({ lists, policy }: TreeState, { statuses }: Policy = policy): Promise<FeatureList[]> {
    return this.#versions.readAll(
      lists.map((list) => list.readable),
      statuses,
    );
  }

  async featuresIn(state: TreeState): Promise<readonly Feature[]> {
    return featuresOf(await this.listsIn(state));
  }

  namedLists(policy: Policy): string[] | undefined {
    return this.#chosenList ? [this.#chosenList] : policy.lists;
  }

  #concernsLists({ lists, missing }: TreeState, path: string): boolean {
    if (path === CONFIG_FILE || missing.includes(path)) return true;
    return (
      lists.some((list) => list.path === path || list.named === path) ||
      (/\.json$/i.test(path) && listRank(path) !== undefined)
    );
  }

  async #read(parent: TreeState, tree: string, changes: readonly TreeChange[], imposed?: Policy): Promise<TreeState> {
    const own = await this.#policyIn(tree);
    const policy = imposed ?? ('cause' in own ? parent.policy : own);
    const location = await locateLists(filesOfTree(this.#repo, tree), this.namedLists(policy), parent.lists, (list) =>
      moveTarget(this.#versions, changes, list),
    );
    const lists: ListSlot[] = [];
    for (const { path, named, isTwin, previous } of location.lists) {
      const oid = (await this.#repo.trees.oidOf(tree, path)) as string;
      lists.push(await this.#inspect({ path, named, isTwin, oid, readable: previous?.readable }, policy));
    }
    if (parent === this.empty && this.#repo.shallow && lists[0]) {
      lists.push(...(await this.#twinsOf(lists[0], tree, location.candidates, policy)));
    }
    return { ...location, lists, tree, policy, configProblem: 'cause' in own ? own : undefined };
  }

  async #twinsOf(list: ListSlot, tree: string, candidates: readonly string[], policy: Policy): Promise<ListSlot[]> {
    const twins: ListSlot[] = [];
    for (const path of candidates.filter((candidate) => candidate !== list.path)) {
      const version = { path, oid: (await this.#repo.trees.oidOf(tree, path)) as string };
      if (await sharesFeatures(this.#versions, version, list))
        twins.push(await this.#inspect({ ...version, named: path, isTwin: true }, policy));
    }
    return twins;
  }

  async #policyIn(tree: string): Promise<Policy | Unreadable> {
    const oid = await this.#repo.trees.oidOf(tree, CONFIG_FILE);
    if (!oid) return DEFAULT_POLICY;
    const policy = this.#policies.get(oid) ?? (await readPolicy(await this.#repo.objects.read(oid)));
    this.#policies.set(oid, policy);
    return policy;
  }

  async #inspect(slot: ListSlot, policy: Policy): Promise<ListSlot> {
    const list = await this.#versions.read(slot, policy.statuses);
    if ('cause' in list) return { ...slot, unreadable: list };
    return { ...slot, unreadable: undefined, readable: { path: slot.path, oid: slot.oid } };
  }

  /** Starts from just before the last commit that touched the paths, and comes forward again. */
  async #replay(commit: string, paths: string[], kind: 'any' | 'added-or-deleted'): Promise<TreeState | undefined> {
    const touched = await lastTouch(this.#repo, commit, paths, kind);
    if (!touched) return undefined;
    const [parent] = (await readCommit(this.#repo, touched)).parents;
    // A shallow clone ends here.
    let state = parent && (await this.#repo.objects.find(parent)) ? await this.at(parent) : this.empty;
    for (const step of unique([touched, commit])) {
      const { tree } = await readCommit(this.#repo, step);
      state = await this.next(state, tree, await diffTree(this.#repo, state.tree, tree));
    }
    return state;
  }
}
