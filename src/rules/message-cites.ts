import { citationOf, describeFeature, type Feature, titleOf } from '../features/feature.ts';
import { nextFeature } from '../features/select.ts';
import { clip, shellWord } from '../support/text.ts';
import type { Rule } from './rule.ts';

const examples = new WeakMap<readonly Feature[], Feature | undefined>();

/** Worked out once for each version of the list, as an audit may meet thousands of uncited commits. */
function exampleIn(features: readonly Feature[]): Feature | undefined {
  if (!examples.has(features)) examples.set(features, nextFeature(features) ?? features[0]);
  return examples.get(features);
}

export const messageCites: Rule = {
  level: 'error',
  promise: 'Messages cite their features',
  harm: { label: 'citations missing', weight: 30 },
  namesFeatures: true,
  readsMessage: true,
  excusable: true,
  check: ({ features, needsCitation, citations }) => {
    if (!needsCitation || !citations) return [];
    if (features.newlyPassing.length > 0) {
      const cited = features.newlyPassing
        .filter(({ before, after }) => citations.cites(after) || (before && citations.cites(before)))
        .map(({ after }) => after);
      // A task and its subtasks that pass together are one piece of work, and either may be cited for it.
      const labels = new Set(cited.map(({ label }) => label));
      const tasks = new Set(cited.map(({ parent }) => parent));
      const named = new Set(cited);
      const uncited = features.newlyPassing.filter(
        ({ after }) => !named.has(after) && !tasks.has(after.label) && !(after.parent && labels.has(after.parent)),
      );
      return uncited.map(({ after }) => ({
        feature: after,
        message: `${describeFeature(after)} now passes but the commit message does not cite it.`,
        fix: `name it in the message, as in\ngit commit -m ${shellWord(`${citationOf(after)}: ${clip(titleOf(after), 60)}`)}`,
      }));
    }
    if (citations.citesAny()) return [];
    const example = exampleIn(features.after);
    return [
      {
        message: 'The commit message cites no feature of the list.',
        fix:
          `name the feature that the commit works on${example ? `, as in "${clip(citationOf(example), 80)}: …"` : ''}. ` +
          'If it belongs to none, end the message with the line\nNo-Feature: <reason>',
      },
    ];
  },
};
