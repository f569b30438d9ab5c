import { feature, passing } from '../support/repo.ts';
import { ruleTable, unnamed, waiver, withStatus } from '../support/tables.ts';

const from = (before, after) => ({ before: [before], after: [after] });
const status = (before, after) => from(withStatus('F-1', before), withStatus('F-1', after));
const sent = unnamed('Send', { passes: true });

ruleTable('passes-forward', {
  valid: {
    'a pass': from(feature('F-1'), passing('F-1')),
    'one passing word for another': status('done', 'PASSED'),
    'a status in place of the flag': from(passing('F-1'), withStatus('F-1', 'complete')),
    'one open status for another': status('in review', 'blocked'),
    'a removal, which is for features-kept': { before: [passing('F-1')], after: [] },
    'two features with the same text that change places': {
      before: [sent, unnamed('Send')],
      after: [unnamed('Send'), sent],
    },
    'a reused ID in a fresh list': { ...from(passing('F-1'), feature('F-1')), files: waiver('features-kept') },
  },
  waived: {
    'an admitted regression': { ...from(passing('F-1'), feature('F-1')), files: waiver('passes-forward', 'F-1') },
  },
  invalid: {
    'true to false': {
      ...from(passing('F-1'), feature('F-1')),
      on: ['F-1'],
      says: 'was passing and no longer is',
      fix: 'harness-gate reopen F-1 --reason',
      finding: { line: 6 },
    },
    'done to in progress': { ...status('done', 'in_progress'), says: 'no longer' },
    'done to an unknown status': { ...status('done', 'cancelled'), says: 'no longer' },
    'a dropped state': { ...from(passing('F-1'), passing('F-1', { passes: undefined })), says: 'no longer' },
    'a passing status that the config adds': {
      config: { statuses: { passing: ['shipped'] } },
      ...status('shipped', 'todo'),
      says: 'no longer',
    },
    'a feature without an ID, named by its text in the fix': {
      ...from(sent, unnamed('Send')),
      on: ['1'],
      says: 'no longer',
      fix: 'reopen Send ',
    },
  },
});
