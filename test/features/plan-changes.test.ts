import { expect, test } from 'vitest';
import { onlyAppendsSteps } from '../../src/support/shell-steps.ts';
import { feature, passing } from '../support/repo.ts';
import { verdictOn, WAIVER, withStatus } from '../support/tables.ts';
import { found, HANDOFF } from '../support/verdicts.ts';

test.each([
  ['npm test && npm run lint', true],
  ['npm test&&a && b 2>&1 | grep ok', true],
  ['npm test && node -e "a(); b() || c(\\"$HOME\\")"', true],
  ["npm test && grep -q 'a;b#' out", true],
  ['npm test && test "$PORT" = $(cat port)', true],
  ['npm test && a || true', false],
  ['npm test && a; true', false],
  ['npm test && a &', false],
  ['npm test && a\ntrue', false],
  ["npm test && echo \\' ; true \\'", false],
  ["npm test && echo $'\\'' ; true #'", false],
  ['npm test && echo "$(echo "\'")"; true #\'"', false],
  ['npm test -- none && a', false],
  ['npm tests && a', false],
  ['a && npm test', false],
  ['npm test &&', false],
  ['', false],
])('from "npm test" to %j only appends steps: %s', (after, expected) => {
  expect(onlyAppendsSteps('npm test', after)).toBe(expected);
});

const config = { statuses: { retired: ['superseded'] } };
const retired = (id, extra) => withStatus(id, 'superseded', extra);
const open = (id, extra) => withStatus(id, 'todo', extra);
const done = (id, extra) => withStatus(id, 'done', { evidence: 'ran the test: 3 passed', ...extra });
const notes = { [HANDOFF]: '# Handoff\n\nFinished F-1.\n' };
const closed = {
  config: { schema: 'schema.json' },
  base: {
    'schema.json': {
      properties: { features: { items: { propertyNames: { enum: ['id', 'description', 'passes', 'evidence'] } } } },
    },
  },
};

test.each(
  Object.entries({
    'retiring is a removal': [{ before: [open('F-1')], after: [retired('F-1')] }, ['features-kept F-1']],
    'one waiver retires a passing feature': [
      {
        before: [done('F-1')],
        after: [retired('F-1', { description: 'Replaced by F-9' })],
        files: { [WAIVER]: { rule: 'features-kept', features: ['F-1'], reason: 'Agreed with the team.' } },
      },
      ['features-kept F-1 waived'],
    ],
    'a retired feature may be deleted': [{ before: [open('F-1'), retired('F-2')], after: [open('F-1')] }, []],
    'but not while another names it': [
      { before: [open('F-1', { dependsOn: ['F-2'] }), retired('F-2')], after: [open('F-1', { dependsOn: ['F-2'] })] },
      ['list-valid F-1'],
    ],
    'a retired feature stays valid': [
      { before: [retired('F-1')], after: [retired('F-1', { dependsOn: {} })] },
      ['list-valid F-1'],
    ],
    'a retired feature holds nobody up': [
      {
        before: [open('F-1', { dependsOn: ['F-2'] }), retired('F-2')],
        after: [done('F-1', { dependsOn: ['F-2'] }), retired('F-2')],
        files: notes,
      },
      [],
    ],
    'a dependency on a retired feature may go': [
      { before: [open('F-1', { dependsOn: ['F-2'] }), retired('F-2')], after: [open('F-1'), retired('F-2')] },
      [],
    ],
    'a dependency that closes a cycle may go, and no other': [
      {
        before: [open('F-1', { dependsOn: ['F-2'] }), open('F-2', { dependsOn: ['F-1', 'F-3'] }), open('F-3')],
        after: [open('F-1'), open('F-2', { dependsOn: ['F-1'] }), open('F-3')],
      },
      ['definitions-frozen F-2'],
    ],
    'from retired to passing needs evidence': [
      { before: [retired('F-1')], after: [withStatus('F-1', 'done')], files: notes },
      ['evidence F-1'],
    ],
    'an open feature gains a step and a part': [
      {
        before: [feature('F-1', { verify: 'npm test' })],
        after: [feature('F-1', { verify: 'npm test && npm run e2e', dependencies: ['F-2'] }), feature('F-2')],
      },
      [],
    ],
    'a passing feature gains no step': [
      { before: [passing('F-1', { verify: 'a' })], after: [passing('F-1', { verify: 'a && b' })] },
      ['definitions-frozen F-1'],
    ],
    'a step may not take over': [
      { before: [feature('F-1', { verify: 'a' })], after: [feature('F-1', { verify: 'a && b || true' })] },
      ['definitions-frozen F-1'],
    ],
    "a team's schema sees no record and no reason": [
      {
        ...closed,
        before: [passing('F-1'), feature('F-2')],
        after: [passing('F-1', { proof: { level: 'claimed' } }), feature('F-2', { blocked_reason: 'Needs a key' })],
      },
      [],
    ],
    "a team's schema sees a proof field of their own": [
      { ...closed, before: [passing('F-1')], after: [passing('F-1', { proof: 'a screenshot' })] },
      ['list-valid F-1'],
    ],
  }),
)('%s', async (_name, [change, expected]) => {
  const { findings } = await verdictOn({ config, ...change });
  expect(found({ findings: findings.map((one) => ({ ...one, waived: one.waiver })) })).toEqual(expected);
});
