// Which features a commit message names.
import { squeeze } from '../support/text.ts';
import { joins, rangeCounter } from './citation-syntax.ts';
import { citedIds, indexIds } from './cited-ids.ts';
import { citedNumbers } from './cited-numbers.ts';
import { type Feature, isNumbered, keyOf } from './feature.ts';

export interface Citations {
  cites(feature: Feature): boolean;
  citesAny(): boolean;
}

/** Indexes the IDs once, as a replay reads many messages against one list. */
export function citationReader(features: readonly Feature[]): (message: string) => Citations {
  const numbered = new Set(features.filter(isNumbered).map(({ label }) => Number(label)));
  const named = indexIds((numbered.size > 0 ? features.filter(needsNoWord) : features).map(({ key }) => key));

  return (message) => {
    const text = keyOf(squeeze(message));
    const span = rangeCounter();
    const ids = named.known.size > 0 ? citedIds(text, named, span) : new Set<string>();
    const numbers = numbered.size > 0 ? citedNumbers(text, numbered, span) : new Set<number>();
    const isQuoted = (feature: Feature): boolean =>
      feature.id === undefined && quotationsOf(feature).some((words) => quotes(text, words));
    return {
      cites: (feature) =>
        ids.has(feature.key) || (isNumbered(feature) && numbers.has(Number(feature.label))) || isQuoted(feature),
      citesAny: () => ids.size > 0 || numbers.size > 0 || (numbered.size > 0 && features.some(isQuoted)),
    };
  };
}

/** "007" is no pull request, so it also counts without a word. */
function needsNoWord(feature: Feature): boolean {
  return !isNumbered(feature) || /^0\d/.test(feature.label);
}

const quotations = new WeakMap<Feature, string[]>();

function quotationsOf(feature: Feature): string[] {
  const texts = quotations.get(feature) ?? feature.texts.map((words) => keyOf(words).replace(/[.。]$/, ''));
  quotations.set(feature, texts);
  return texts;
}

function quotes(text: string, words: string): boolean {
  for (let start = words ? text.indexOf(words) : -1; start !== -1; start = text.indexOf(words, start + 1)) {
    if (!joins(text, start) && !joins(text, start + words.length)) return true;
  }
  return false;
}
