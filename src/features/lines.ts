import { isDefined } from '../support/collections.ts';
import type { JsonPath } from '../support/json.ts';
import { linesOf } from '../support/json-source.ts';
import type { Feature } from './feature.ts';
import type { FeatureList } from './read.ts';

/** `at` is from the feature if there is one, else from the top of the file. */
type Place = { feature?: Feature; at?: JsonPath };

/** With more places than this, one pass over the whole list is quicker. */
const MOST_LOOKED_UP_ALONE = 16;

export function linesInList({ text, spans }: FeatureList, places: readonly Place[]): number[] {
  const own = places
    .slice(0, MOST_LOOKED_UP_ALONE)
    .map(({ feature }) => spans.find(({ value }) => value === feature?.entry))
    .filter(isDefined);
  if (own.length < places.length)
    return linesOf(
      text,
      places.map(({ feature, at = [] }) => [...(feature?.at ?? []), ...at]),
    );
  return own.flatMap(({ start, end }, index) =>
    linesOf(text.slice(start, end), [places[index]?.at ?? []]).map((line) => line + lineBreaksBefore(text, start)),
  );
}

function lineBreaksBefore(text: string, offset: number): number {
  let count = 0;
  for (let next = text.indexOf('\n'); next !== -1 && next < offset; next = text.indexOf('\n', next + 1)) count++;
  return count;
}
