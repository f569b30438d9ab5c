import { citationOf, type Feature } from '../features/feature.ts';
import { listSome } from '../support/text.ts';
import type { Change, FindingDraft, Rule } from './rule.ts';

const isActive = (feature: Feature): boolean => feature.state === 'active';

function severalPassing({ features }: Change): FindingDraft[] {
  const passing = features.newlyPassing.map(({ after }) => after);
  if (passing.length < 2) return [];
  const message = `${passing.length} features pass at once: ${listSome(passing.map(citationOf))}.`;
  return [{ file: passing[0]?.list, message, fix: 'pass one feature in each commit, with its own evidence.' }];
}

function severalActive({ features }: Change): FindingDraft[] {
  const started = [
    ...features.added,
    ...features.changed.filter(({ before }) => !isActive(before)).map(({ after }) => after),
  ];
  const feature = started.findLast(isActive);
  const active = feature ? features.after.filter(isActive) : [];
  if (active.length < 2) return [];
  const message = `${active.length} features are in progress at once: ${listSome(active.map(citationOf))}.`;
  return [{ feature, message, fix: 'finish one first, or set the others back to an open or blocked status.' }];
}

export const oneFeature: Rule = {
  level: 'warning',
  promise: 'One feature at a time',
  harm: { label: 'several features at once', weight: 10 },
  namesFeatures: true,
  check: (change) => [...severalPassing(change), ...severalActive(change)],
};
