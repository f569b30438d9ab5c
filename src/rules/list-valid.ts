import { describeFeature } from '../features/feature.ts';
import { groupBy, unique } from '../support/collections.ts';
import type { Rule } from './rule.ts';

export const listValid: Rule = {
  level: 'error',
  promise: 'The feature list is valid',
  harm: { label: 'problems brought into the list', weight: 95 },
  namesFeatures: true,
  judges: 'both',
  onFirstList: true,
  readsListProblems: true,
  check: ({ listProblems }) =>
    [...groupBy(listProblems, (problem) => problem.feature ?? problem.list).values()].map((problems) => {
      const [{ feature, list, at, line }] = problems;
      const shown = problems.slice(0, 5);
      const subject = feature ? `${describeFeature(feature)} is invalid` : `${list} is invalid`;
      const causes = unique(shown.map((problem) => problem.message)).join('; ');
      return {
        feature,
        file: list,
        at,
        line,
        message: at || feature ? `${subject}: ${causes}.` : `${list} ${causes}.`,
        fix: `${unique(shown.map((problem) => problem.fix)).join('; ')}.`,
      };
    }),
};
