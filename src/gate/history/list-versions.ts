import { type Citations, citationReader } from '../../features/citations.ts';
import type { Feature } from '../../features/feature.ts';
import { type FeatureList, readList } from '../../features/read.ts';
import type { Statuses } from '../../features/states.ts';
import type { Repository } from '../../git/repository.ts';
import { Recent } from '../../support/collections.ts';
import type { Unreadable } from '../../support/content.ts';

export interface ListVersion {
  path: string;
  oid: string;
}

/** Parses each version of a list once, and holds only the few that a replay is about to need again. */
export class ListVersions {
  readonly #repo: Repository;
  readonly #parsed = new Recent<Promise<FeatureList | Unreadable>>(6);
  readonly #latest = new Map<string, FeatureList>();
  readonly #statusKeys = new Map<Statuses, number>();
  #citations: { features: readonly Feature[]; read(message: string): Citations } | undefined;

  constructor(repo: Repository) {
    this.#repo = repo;
  }

  read({ path, oid }: ListVersion, statuses: Statuses): Promise<FeatureList | Unreadable> {
    if (!this.#statusKeys.has(statuses)) this.#statusKeys.set(statuses, this.#statusKeys.size);
    return this.#parsed.get(`${oid} ${this.#statusKeys.get(statuses)} ${path}`, async () => {
      const content = await this.#repo.objects.read(oid);
      const list = await readList(path, content, statuses, this.#latest.get(path));
      if (!('cause' in list)) this.#latest.set(path, list);
      return list;
    });
  }

  /** Those of the versions that can be read. */
  async readAll(versions: readonly (ListVersion | undefined)[], statuses: Statuses): Promise<FeatureList[]> {
    const lists: FeatureList[] = [];
    for (const version of versions) {
      const list = version && (await this.read(version, statuses));
      if (list && !('cause' in list)) lists.push(list);
    }
    return lists;
  }

  /** The index of IDs is kept for as long as the labels stay the same. */
  citationsIn(message: string, features: readonly Feature[]): Citations {
    const known = this.#citations?.features;
    const sameLabels =
      known === features ||
      (known?.length === features.length &&
        features.every(
          (feature, index) => feature === known[index] || (feature.id !== undefined && feature.id === known[index]?.id),
        ));
    this.#citations = {
      features,
      read: sameLabels && this.#citations ? this.#citations.read : citationReader(features),
    };
    return this.#citations.read(message);
  }
}

export function featuresOf(lists: readonly FeatureList[]): readonly Feature[] {
  return lists.length === 1 && lists[0] ? lists[0].features : lists.flatMap((list) => list.features);
}
