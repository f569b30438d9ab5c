import { sameJson } from '../support/json.ts';
import { LIMITS } from '../support/limits.ts';
import {
  type Content,
  type JsonDocument,
  parseJson,
  parseText,
  type Span,
  type Unreadable,
} from '../support/parse-json.ts';
import { type Feature, toFeature } from './feature.ts';
import { findEntries } from './shape.ts';
import type { Statuses } from './states.ts';

/** Without the parsed document, which a replay would keep alive long enough to slow the collector. */
export interface FeatureList extends Pick<JsonDocument, 'text' | 'duplicateKeys'> {
  path: string;
  features: Feature[];
  statuses: Statuses;
  /** How many versions in a row, up to this one, left most features as they were. */
  steadyVersions: number;
  /** Where the features stand in the text. Empty until a replay has found the list steady. */
  spans: Span[];
}

/** Finding the spans costs several plain parses, which a hook with its two versions would not win back. */
const STEADY_BEFORE_REPARSING = 4;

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
  const document = await parseJson(content, await parserAfter(previous));
  if ('cause' in document) return document;
  const entries = findEntries(document.value);
  if (!entries) return { cause: 'holds no features: expected an array of them, or one under "features"' };
  if (entries.length > LIMITS.features) {
    return { cause: `has ${entries.length} features, over the limit of ${LIMITS.features}` };
  }
  const known = previous?.path === path && previous.statuses === statuses ? previous.features : [];
  let unchanged = 0;
  const spans: Span[] = [];
  const features = entries.map((entry, index) => {
    const same = known[index];
    const isSame = same && sameJson(same.entry, entry.value) && sameJson(same.at, entry.at);
    const feature = isSame ? same : toFeature(path, entry, index + 1, statuses);
    const span = document.spans?.get(entry.value);
    if (span) spans.push(span.value === feature.entry ? span : { ...span, value: feature.entry });
    if (isSame) unchanged++;
    return feature;
  });
  // Keys that look like integers are not listed in the order of the text.
  spans.sort((left, right) => left.start - right.start);
  const steadyVersions = previous && unchanged > features.length * 0.8 ? previous.steadyVersions + 1 : 0;
  return {
    text: document.text,
    duplicateKeys: document.duplicateKeys,
    path,
    features,
    statuses,
    steadyVersions,
    spans,
  };
}

async function parserAfter(previous: FeatureList | undefined): Promise<typeof parseText> {
  if (!previous || previous.steadyVersions < STEADY_BEFORE_REPARSING) return parseText;
  const { reparseText } = await import('../support/json-reparse.ts');
  return (text) => reparseText(text, previous);
}
