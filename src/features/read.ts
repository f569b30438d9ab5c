import { isDeepStrictEqual } from 'node:util';
import type { Content, Unreadable } from '../support/content.ts';
import { LIMITS } from '../support/limits.ts';
import { type JsonDocument, parseJson } from '../support/parse-json.ts';
import { type Feature, toFeature } from './feature.ts';
import { findEntries } from './shape.ts';
import type { Statuses } from './states.ts';

/** One version of a list file. The parsed document is not kept, as an audit would hold many of them in memory. */
export interface FeatureList extends Pick<JsonDocument, 'text' | 'duplicateKeys'> {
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
    return { cause: `has ${entries.length} features, over the limit of ${LIMITS.features}`, overLimit: true };
  }

  const known = previous?.path === path && previous.statuses === statuses ? previous.features : [];
  const features = entries.map((entry, index) => {
    const same = known[index];
    const isSame = same && isDeepStrictEqual(same.entry, entry.value) && isDeepStrictEqual(same.at, entry.at);
    return isSame ? same : toFeature(path, entry, index + 1, statuses);
  });
  return { text: document.text, duplicateKeys: document.duplicateKeys, path, features, statuses };
}
