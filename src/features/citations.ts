// Which features a commit message names.
import { squeeze } from '../support/text.ts';
import { joins, Mentions, rangeCounter } from './citation-syntax.ts';
import { citedIds, indexIds } from './cited-ids.ts';
import { citedNumbers } from './cited-numbers.ts';
import { type Feature, keyOf } from './feature.ts';

export interface Citations {
  cites(feature: Feature): boolean;
  /** The message cites the feature by itself, and not just as a member or an end of a range. */
  names(feature: Feature): boolean;
  citesAny(): boolean;
}

/** Indexes the IDs once, as a replay reads many messages against one list. */
export function citationReader(features: readonly Feature[]): (message: string) => Citations {
  const labels = features.map(citedAs);
  const numbered = new Set(labels.filter(isNumber).map(Number));
  // "007" is no pull request, so it also counts without a word.
  const plain = labels.filter((label) => !isNumber(label) || /^0\d/.test(label));
  const named = indexIds([...plain, ...features.filter(({ id, localId }) => id !== localId).map(({ key }) => key)]);

  return (message) => {
    const text = keyOf(squeeze(message));
    const span = rangeCounter();
    const ids = named.known.size > 0 ? citedIds(text, named, span) : new Mentions<string>();
    const numbers = numbered.size > 0 ? citedNumbers(text, numbered, span) : new Mentions<number>();
    const isQuoted = (feature: Feature): boolean =>
      feature.id === undefined && quotationsOf(feature).some((words) => quotes(text, words));
    const isAmong = (kind: 'cited' | 'named', feature: Feature): boolean => {
      const label = citedAs(feature);
      const byId = ids[kind].has(feature.key) || ids[kind].has(label);
      return byId || (isNumber(label) && numbers[kind].has(Number(label))) || isQuoted(feature);
    };
    return {
      cites: (feature) => isAmong('cited', feature),
      names: (feature) => isAmong('named', feature),
      citesAny: () => ids.cited.size > 0 || numbers.cited.size > 0 || (numbered.size > 0 && features.some(isQuoted)),
    };
  };
}

const isNumber = (label: string): boolean => /^\d+$/.test(label);

/** A message need not name the Task Master tag that it works in. */
function citedAs({ id, localId, key }: Feature): string {
  return localId === undefined || localId === id ? key : keyOf(localId);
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
