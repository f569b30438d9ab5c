import { passing } from '../support/repo.ts';
import { LIST, ruleTable, waiver, withStatus } from '../support/tables.ts';

const states = (...statuses) => statuses.map((status, index) => withStatus(`F-${index + 1}`, status));
const both = [passing('F-1'), passing('F-2')];

ruleTable('one-feature', {
  valid: {
    'one pass beside an older one': { before: states('done', 'todo'), after: states('done', 'done') },
    'passing one and starting the next': { before: states('active', 'todo'), after: states('done', 'in progress') },
    'switching from one to another': { before: states('active', 'todo'), after: states('blocked', 'active') },
    'two that were already in progress': {
      before: states('active', 'active', 'todo'),
      after: states('in_progress', 'active', 'blocked'),
    },
    'the first list': { base: { [LIST]: undefined }, after: both },
    'two passes in two commits': {
      commits: [{ files: { [LIST]: states('done', 'todo') } }, { files: { [LIST]: both } }],
    },
  },
  waived: {
    'two passes': { after: both, files: waiver('one-feature') },
  },
  invalid: {
    'two passes': { after: both, says: '2 features pass at once: F-1, F-2' },
    'a pass beside a feature that is added as passing': {
      before: states('todo'),
      after: both,
      says: '2 features pass',
    },
    'a second feature in progress': {
      before: states('active', 'todo'),
      after: states('active', 'In-Progress'),
      on: ['F-2'],
      says: 'in progress at once: F-1, F-2',
    },
    'a second one that is added in progress': {
      before: states('active'),
      after: states('active', 'active'),
      on: ['F-2'],
      says: 'in progress',
    },
  },
});
