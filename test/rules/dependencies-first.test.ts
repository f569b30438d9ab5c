import { feature, passing } from '../support/repo.ts';
import { LIST, ruleTable, waiver, withStatus } from '../support/tables.ts';

const passesAfter = (first, needs = { dependencies: ['F-1'] }) => ({
  before: [first, feature('F-2', needs)],
  after: [first, passing('F-2', needs)],
});
const needsOne = { dependencies: ['F-1'] };

ruleTable('dependencies-first', {
  valid: {
    'a dependency that passes': passesAfter(passing('F-1')),
    'a dependency that passes in the same commit': {
      ...passesAfter(feature('F-1')),
      after: [passing('F-1'), passing('F-2', needsOne)],
    },
    'starting work before the dependency passes': {
      after: [feature('F-1'), withStatus('F-2', 'in progress', needsOne)],
    },
    'reopening a dependency of a passing feature': {
      before: [passing('F-1'), passing('F-2', needsOne)],
      after: [feature('F-1'), passing('F-2', needsOne)],
    },
    'the first list': { base: { [LIST]: undefined }, after: [feature('F-1'), passing('F-2', needsOne)] },
    'an ID that passes in its own list and is open in another': {
      config: { featureLists: ['api.json', LIST] },
      base: { 'api.json': [feature('F-1')] },
      ...passesAfter(passing('F-1')),
    },
  },
  waived: {
    'an open dependency': { ...passesAfter(feature('F-1')), files: waiver('dependencies-first', 'F-2') },
  },
  invalid: {
    'an open dependency': {
      ...passesAfter(feature('F-1')),
      on: ['F-2'],
      says: 'depends on F-1, not yet passing',
      fix: 'harness-gate status',
    },
    'one under depends_on, as a single string': {
      ...passesAfter(withStatus('F-1', 'in review'), { depends_on: 'f-1' }),
      says: 'F-1',
    },
    'one under dependsOn, as an integer': { ...passesAfter(feature(1), { dependsOn: [1] }), says: 'Feature #1' },
    'one that is reopened in the same commit': {
      ...passesAfter(passing('F-1')),
      after: [feature('F-1'), passing('F-2', needsOne)],
      says: 'F-1',
    },
    'one of a feature that is added as passing': {
      after: [feature('F-1'), feature('F-2'), passing('F-3', needsOne)],
      on: ['F-3'],
      says: 'F-1',
    },
    'one in another list': {
      config: { featureLists: [LIST, 'api.json'] },
      base: { 'api.json': [feature('A-1')] },
      ...passesAfter(passing('F-1'), { dependencies: ['F-1', 'A-1'] }),
      says: 'depends on A-1,',
    },
  },
});
