import { expect } from 'vitest';
import { feature, passing } from '../support/repo.ts';
import { LIST, ruleTable, waiver, withStatus } from '../support/tables.ts';

const SEEN = 'npm test -- send: 4 passed';
const passes = (evidence, earlier) => ({
  before: [feature('F-1', { evidence: earlier })],
  after: [passing('F-1', { evidence })],
});
const stays = (earlier, evidence) => ({
  before: [passing('F-1', { evidence: earlier })],
  after: [passing('F-1', { evidence })],
});

ruleTable('evidence', {
  valid: {
    'a string': passes(SEEN),
    'an object': passes({ command: 'npm test -- send', exit: 0 }),
    'an array of both': passes(['done', { log: 'logs/send.txt' }]),
    'one more entry than before': passes(['curl gave 500', SEEN], ['curl gave 500']),
    'an open feature with a placeholder': { after: [feature('F-1', { evidence: 'TODO' }), feature('F-2')] },
    'better evidence for a passing feature': stays(SEEN, 'npm test -- send: 6 passed'),
    'an edit to a feature that already passed without any': {
      before: [withStatus('F-1', 'done')],
      after: [withStatus('F-1', 'done', { notes: 'old' })],
    },
    'clearing it while reopening': { before: [passing('F-1')], after: [feature('F-1')] },
  },
  waived: {
    'a pass without any': { ...passes(undefined), files: waiver('evidence', 'F-1') },
  },
  invalid: {
    'a pass without any': {
      ...passes(undefined),
      on: ['F-1'],
      says: 'now passes but has no evidence',
      fix: 'harness-gate pass F-1 --evidence',
      finding: { file: LIST, line: 6 },
    },
    'a pass whose verify command would give it': {
      after: [feature('F-1', { passes: true, verify: 'npm test' })],
      says: 'no evidence',
      finding: { fix: expect.stringMatching(/pass F-1$/) },
    },
    'a pass by status': { after: [withStatus('F-1', 'Completed')], says: 'no evidence' },
    'a pass by a status that the config adds': {
      config: { statuses: { passing: ['shipped'] } },
      after: [withStatus('F-1', 'shipped')],
      says: 'no evidence',
    },
    'a pass by a built-in status that the config calls open': {
      config: { statuses: { open: ['done'] } },
      after: [withStatus('F-1', 'done')],
      says: 'no evidence',
    },
    'a feature that is added as passing': {
      after: [feature('F-3', { passes: true })],
      on: ['F-3'],
      says: 'no evidence',
    },
    'a pass in the first list': {
      base: { [LIST]: undefined },
      after: [feature('F-1', { passes: true })],
      says: 'no evidence',
    },
    'a reused ID that passes in a fresh list': {
      before: [passing('F-1')],
      after: [feature('F-1', { description: 'The next milestone', passes: true })],
      files: waiver('features-kept'),
      says: 'no evidence',
    },
    blanks: { ...passes([' ', {}]), says: 'no evidence' },
    'an object without strings': { ...passes({ verified: true, tests: 4 }), says: 'no evidence' },
    'a placeholder': { ...passes('Done.'), says: 'is a placeholder', finding: { line: 7 } },
    'an object of a placeholder and a date': {
      ...passes({ result: 'ok', at: '2026-03-01T10:00:00Z' }),
      says: 'is a placeholder',
    },
    'the evidence that it had': { ...passes(` ${SEEN}\n`, SEEN), says: 'that it had before' },
    'the evidence that it had, rewrapped beside a placeholder': {
      ...passes([{ run: SEEN }, 'ok'], SEEN),
      says: 'that it had before',
    },
    'evidence that is removed': { ...stays(SEEN, undefined), says: 'still passes but its evidence is gone' },
    'evidence that is emptied': { ...stays([SEEN], []), says: 'is gone' },
    'evidence that becomes a placeholder': { ...stays(SEEN, 'n/a'), says: 'is gone' },
  },
});
