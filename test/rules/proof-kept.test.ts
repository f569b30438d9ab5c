import { feature, passing } from '../support/repo.ts';
import { ruleTable, waiver } from '../support/tables.ts';

const at = (level, tests = ['a.test.js > F-1 sends']) => [passing('F-1', { proof: { level, tests } })];

ruleTable('proof-kept', {
  valid: {
    'a raised record': { before: at('tested'), after: at('proven') },
    'a record with other tests': { before: at('proven'), after: at('proven', ['b.test.js > F-1 sends it']) },
    'a reopening': { before: at('proven'), after: [feature('F-1')] },
    'a removal, which another rule judges': { before: [...at('proven'), feature('F-2')], after: [feature('F-2')] },
    "a change to the list's own proof field": {
      before: [passing('F-1', { proof: 'see the ticket' })],
      after: [passing('F-1')],
    },
  },
  waived: {
    'a lowered record': { before: at('proven'), after: at('tested'), files: waiver('proof-kept', 'F-1') },
  },
  invalid: {
    'a removed record': {
      before: at('proven'),
      after: [passing('F-1')],
      on: ['F-1'],
      says: 'its proof is removed',
      fix: 'reopen F-1',
    },
    'a lowered record': { before: at('proven'), after: at('tested'), says: 'lowered from proven to tested' },
    'a record that drops its tests': { before: at('tested'), after: at('tested', []), says: 'no longer names a test' },
    'a record that turns into one of earlier work': {
      before: at('tested', []),
      after: [passing('F-1', { proof: { level: 'tested', tests: [], builtEarlier: true } })],
      says: 'which work',
    },
    'a record that is bent out of shape': { before: at('proven'), after: at('Proven'), says: 'is removed' },
  },
});
