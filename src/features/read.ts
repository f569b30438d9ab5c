import { sameJson } from '../support/json.ts';
import { LIMITS } from '../support/limits.ts';
import { type Content, type JsonDocument, parseJson, type Unreadable } from '../support/parse-json.ts';
import { type Feature, toFeature } from './feature.ts';
import { findEntries } from './shape.ts';
import type { Statuses } from './states.ts';

/** Without the parsed document, which a replay would keep alive long enough to slow the collector. */
export interface FeatureList extends Omit<JsonDocument, 'value'> {
  path: string;
  features: Feature[];
  statuses: Statuses;
}

/**
 * Reads one version of a list. Features that are as in `previous` are the very same objects,
 * so that later steps pass over them with one comparison.
 */
export async function readList(
  path: string,
  content: Content,
  statuses: Statuses,
  previous?: FeatureList,
): Promise<FeatureList | Unreadable> {
  const document = await parseJson(content);
  if ('cause' in document) return document;
  const entries = findEntries(document.value);
  if (!entries) return { cause: 'holds no features: expected an array of them, or one under "features"' };
  if (entries.length > LIMITS.features) {
    return { cause: `has ${entries.length} features, over the limit of ${LIMITS.features}` };
  }
  const known = previous?.path === path && previous.statuses === statuses ? previous.features : [];
  const features = entries.map((entry, index) => {
    const same = known[index];
    return same && sameJson(same.entry, entry.value) && sameJson(same.at, entry.at)
      ? same
      : toFeature(path, entry, index + 1, statuses);
  });
  return { text: document.text, duplicateKeys: document.duplicateKeys, path, features, statuses };
}
