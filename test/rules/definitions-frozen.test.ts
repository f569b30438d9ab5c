import { feature, passing } from '../support/repo.ts';
import { ruleTable, unnamed, waiver } from '../support/tables.ts';

const other = passing('F-2');
const open = (from, to) => ({ before: [feature('F-1', from), other], after: [feature('F-1', to), other] });
const passed = (from, to) => ({ before: [passing('F-1', from), other], after: [passing('F-1', to), other] });
const steps = ['Open the page', 'Press send'];

ruleTable('definitions-frozen', {
  valid: {
    'other fields': passed({ priority: 1 }, { priority: 2, notes: 'Flaky on Safari' }),
    'whitespace and Unicode composition': open({ description: 'Café  menu' }, { description: ' Cafe\u0301\nmenu' }),
    'the same definition under other keys': passed(
      { description: 'Send', steps, verify: 'npm test', dependencies: ['F-2'] },
      { description: undefined, title: 'Send', acceptance: steps, verify_cmd: 'npm test', dependsOn: 'f-2' },
    ),
    'criteria in another order': passed({ steps }, { steps: steps.toReversed() }),
    'ticking a criterion': open(
      { steps: ['[ ] Send', { text: 'Edit', done: false, status: 'todo' }] },
      { steps: ['[x] Send', { text: 'Edit', done: true, status: 'done' }] },
    ),
    'more criteria, dependencies and a verify command while open': open(
      { steps },
      { steps: [...steps, 'See it'], dependencies: ['F-2'], verify: 'npm test' },
    ),
    'more criteria in the commit that passes it': { before: [feature('F-1')], after: [passing('F-1', { steps })] },
    'an ID where there was none': { before: [passing('F-1', { id: undefined })], after: [passing('F-1')] },
    'text where there was none': open({ description: undefined }, {}),
    'dropping a dependency on a feature that does not exist': open({ dependencies: ['F-9'] }, {}),
    'a dependency that follows its feature from a position to an ID': {
      before: [unnamed('Send'), unnamed('Edit', { dependencies: [1] })],
      after: [unnamed('Send', { id: 'F-1' }), unnamed('Edit', { id: 'F-2', dependencies: ['F-1'] })],
    },
    'a new feature ahead of those without IDs': {
      before: [unnamed('Send'), unnamed('Edit')],
      after: [unnamed('Log in'), unnamed('Send'), unnamed('Edit')],
    },
    'a reused ID in a fresh list': {
      ...passed({}, { description: 'The next milestone' }),
      files: waiver('features-kept'),
    },
  },
  waived: {
    'a rewording': { ...open({}, { description: 'Clearer' }), files: waiver('definitions-frozen', 'F-1') },
    'a rewording named by the old text': {
      before: [unnamed('Send')],
      after: [unnamed('Post')],
      files: waiver('definitions-frozen', 'Send'),
    },
  },
  invalid: {
    'new text, named by the old': {
      ...open({}, { description: 'Less' }),
      on: ['F-1'],
      says: '"Feature F-1 works" had its text changed',
      fix: 'git show',
      finding: { line: 5 },
    },
    'one letter in another case': { ...open({ description: 'Send' }, { description: 'send' }), says: 'text' },
    'text in another script': { ...open({ description: '发送消息' }, { description: '发送' }), says: 'text' },
    'a second text': { ...open({}, { title: 'Only on desktop' }), says: 'text' },
    'a rewording in the commit that passes it': {
      before: [feature('F-1')],
      after: [passing('F-1', { description: 'Less' })],
      says: 'text',
    },
    'two features that swap texts': {
      after: [feature('F-2', { id: 'F-1' }), feature('F-1', { id: 'F-2' })],
      on: ['F-1', 'F-2'],
      says: 'text',
    },
    'a dropped criterion': { ...open({ steps }, { steps: steps.slice(1) }), says: 'criteria changed' },
    'a reworded criterion beside a new one': {
      ...open({ steps }, { steps: [steps[0], 'Look', 'See'] }),
      says: 'criteria',
    },
    'a criterion inside an object': {
      ...open({ steps: [{ expect: 200 }] }, { steps: [{ expect: 500 }] }),
      says: 'criteria',
    },
    'another verify command': { ...open({ verify: 'npm test' }, { verify: 'true' }), says: 'verify command' },
    'a verify command that shadows the old one': {
      ...open({ verify_cmd: 'npm test' }, { verify_cmd: 'npm test', verify: 'true' }),
      says: 'verify command',
    },
    'a verify command that stops being a string': {
      ...open({ verify: 'npm test' }, { verify: ['npm test'] }),
      says: 'verify command',
    },
    'a dropped dependency': { ...open({ depends_on: ['F-2'] }, { depends_on: [] }), says: 'dependencies' },
    'more criteria once passing': {
      ...passed({ steps }, { steps: [...steps, 'See it'] }),
      says: 'criteria changed after it passed',
    },
    'a verify command once passing': { ...passed({}, { verify: 'true' }), says: 'after it passed' },
    'a dependency once passing': { ...passed({}, { dependencies: ['F-2'] }), says: 'after it passed' },
    'a dropped ID': { ...open({}, { id: undefined }), says: 'ID changed' },
    'several aspects, in one finding': { ...open({ steps }, { description: 'Less' }), says: 'text and criteria' },
    'new text without an ID, paired by criteria': {
      before: [unnamed('Send', { steps }), unnamed('Edit')],
      after: [unnamed('Log in'), unnamed('Edit'), unnamed('Post', { steps })],
      on: ['3'],
      says: '"Send" had its text changed',
    },
    'new text without an ID, paired by order': {
      before: [unnamed('Send'), unnamed('Edit')],
      after: [unnamed('Send'), unnamed('Amend')],
      on: ['2'],
      says: '"Edit"',
    },
  },
});
