import { feature, passing } from '../support/repo.ts';
import { LIST, ruleTable, unnamed, waiver } from '../support/tables.ts';

const [one, two] = [feature('F-1'), feature('F-2')];
const [send, edit, search] = ['Send', 'Edit', 'Search'].map((text) => unnamed(text));
const twoLists = { config: { featureLists: [LIST, 'api.json'] }, base: { 'api.json': [feature('A-1')] } };

ruleTable('features-kept', {
  valid: {
    'adding and reordering': { after: [two, feature('F-3'), one] },
    'another container': { files: { [LIST]: { phases: [{ features: [one] }, { features: [two] }] } } },
    'an ID in another letter case, or as a string': {
      before: [one, feature(2)],
      after: [{ ...one, id: 'f-1' }, feature('2')],
    },
    'reordering features without IDs': { before: [send, edit, search], after: [search, send, edit] },
    'giving features IDs': {
      before: [send, edit],
      after: [
        { id: 'F-1', ...edit },
        { id: 'F-2', ...send },
      ],
    },
    'a new ID for one of two features that shared one': {
      before: [one, { ...two, id: 'F-1' }],
      after: [one, two],
    },
    'moving a feature to another list': { ...twoLists, after: [one], files: { 'api.json': [feature('A-1'), two] } },
    'moving the list': { files: { [LIST]: null, 'docs/feature_list.json': [one, two] } },
  },
  waived: {
    'a feature named by ID': { after: [one], files: waiver('features-kept', 'f-2') },
    'a feature named by its text': { before: [send, edit], after: [edit], files: waiver('features-kept', 'Send') },
    'a fresh list that reuses an ID': {
      before: [passing('F-1'), passing('F-2')],
      after: [feature('F-1', { description: 'The next milestone' })],
      files: waiver('features-kept'),
    },
  },
  invalid: {
    'a removed feature': {
      after: [one],
      on: ['F-2'],
      says: 'F-2 "Feature F-2 works" was removed',
      fix: 'git show',
      finding: { file: LIST, line: null },
    },
    'a removed passing feature': { before: [passing('F-1'), two], after: [two], on: ['F-1'], says: 'removed' },
    'an emptied list': { after: [], on: ['F-1', 'F-2'], says: 'removed' },
    'a deleted list': { files: { [LIST]: null }, on: ['F-1', 'F-2'], says: 'removed' },
    'a list that is put in an archive': {
      files: { [LIST]: null, 'archive/feature_list.json': { features: [one, two] } },
      on: ['F-1', 'F-2'],
      says: 'removed',
    },
    'one of several lists deleted': { ...twoLists, files: { 'api.json': null }, on: ['A-1'], says: 'removed' },
    'features set aside under another key': {
      files: { [LIST]: { features: [], dropped: [one, two] } },
      on: ['F-1', 'F-2'],
      says: 'removed',
    },
    'a changed ID': { after: [one, { ...two, id: 'F-9' }], on: ['F-2'], says: 'removed' },
    'a feature without an ID, by its old position': {
      before: [send, edit, search],
      after: [send, search],
      on: ['2'],
      says: '"Edit" was removed',
    },
    'one of two features with the same text': { before: [send, send], after: [send], says: '"Send" was removed' },
    'a removal beside a problem in the list': { after: [one, one], on: ['F-2'], says: 'removed' },
    'a removal that a waiver for another feature does not cover': {
      after: [],
      files: waiver('features-kept', 'F-1'),
      on: ['F-2'],
      says: 'removed',
    },
    'a removal under a waiver for another rule': {
      after: [one],
      files: waiver('definitions-frozen', 'F-2'),
      says: 'removed',
    },
    'a removal under a waiver that is already committed': {
      base: waiver('features-kept', 'F-2'),
      after: [one],
      says: 'removed',
    },
  },
});
