import { feature, passing } from '../support/repo.ts';
import { json, LIST, ruleTable, unnamed, waiver, withStatus } from '../support/tables.ts';

const [one, two] = [feature('F-1'), feature('F-2')];
const adding = (...entries) => ({ after: [one, two, ...entries] });
const clean = json([one, two]);
const saved = (content) => ({ files: { [LIST]: content } });
const needing = (id, ...dependencies) => feature(id, { dependencies });
const teamSchema = {
  config: { schema: 'list.schema.json' },
  base: { 'list.schema.json': { properties: { features: { items: { required: ['owner'] } } } } },
};

ruleTable('list-valid', {
  valid: {
    'a new feature with fields of its own': adding(feature('F-3', { owner: 'ui', effort: { days: 2 } })),
    'an integer ID, and no ID': adding(feature(3), unnamed('Send a message')),
    'states that agree': adding(passing('F-3', { status: 'Done', state: 'passing' })),
    'a status that the config adds': {
      config: { statuses: { open: ['spec ready'] } },
      ...adding(withStatus('F-3', 'Spec_Ready')),
    },
    'a dependency in another letter case, and a diamond': adding(needing('F-3', 'f-1'), needing('F-4', 'F-1', 'F-3')),
    'a dependency on a feature of another list': {
      config: { featureLists: [LIST, 'api.json'] },
      base: { 'api.json': [feature('A-1')] },
      ...adding(needing('F-3', 'A-1')),
    },
    'one ID in two lists': {
      config: { featureLists: [LIST, 'api.json'] },
      base: { 'api.json': [] },
      files: { 'api.json': [one] },
    },
    'a BOM, CRLF and tabs': saved(`\ufeff${clean.replaceAll('\n', '\r\n').replaceAll('  ', '\t')}`),
    'text that only looks like a repeated key': adding(feature('F-3', { notes: '"id": 1, "id": 2', path: 'C:\\' })),
    'an inherited status, when its feature moves and is edited': {
      before: [one, withStatus('F-2', 'verified')],
      after: [feature('F-0'), withStatus('F-2', 'verified', { notes: 'new' }), one],
    },
    'an inherited duplicate ID and cycle': {
      before: [one, one, needing('F-2', 'F-2')],
      after: [feature('F-0'), one, one, needing('F-2', 'F-2')],
    },
    'an inherited repeated key': {
      base: { [LIST]: clean.replace('"passes"', '"n": 1, "n": 2, "passes"') },
      ...saved(clean.replace('"passes"', '"n": 1, "n": 3, "passes"')),
    },
    "what the team's schema asks for, beside what was there before it": {
      ...teamSchema,
      ...adding(feature('F-3', { owner: 'ui' })),
    },
    'the repair of a broken list': { base: { [LIST]: '[{' }, ...saved(clean) },
  },
  waived: {
    'an unknown status': { ...adding(withStatus('F-3', 'parked')), files: waiver('list-valid', 'F-3') },
  },
  invalid: {
    'a missing comma': {
      ...saved(clean.replace('},', '}')),
      says: 'a comma is missing',
      finding: { file: LIST, line: 7 },
    },
    'a trailing comma': { ...saved(clean.replace(/\}\n\]/, '},\n]')), says: 'a comma is left over' },
    'a comment': { ...saved(`// features\n${clean}`), says: 'JSON has no comments' },
    'conflict markers': { ...saved(clean.replace('  {', '<<<<<<< HEAD\n  {')), says: 'merge conflict markers' },
    'an empty file': { ...saved(''), says: 'is empty' },
    'UTF-16': { ...saved(Buffer.from(`\ufeff${clean}`, 'utf16le')), says: 'UTF-16', fix: 'UTF-8' },
    'JSON that is no list': { ...saved({ name: 'chat' }), says: 'holds no features' },
    'a list that was already unreadable': { base: { [LIST]: '[{' }, files: { 'a.js': '1' }, says: 'not valid JSON' },
    'a repeated key': {
      ...saved(clean.replace('"passes": false', '"passes": true,\n"passes": false')),
      on: ['F-1'],
      says: 'the key "passes" appears twice',
      finding: { line: 6 },
    },
    'a repeated key in a list keyed by ID': {
      ...saved('{"F-1": {"name": "A", "passes": false}, "F-1": {"name": "B", "passes": false}}'),
      says: 'the key "F-1" appears twice',
    },
    'a duplicate ID in another letter case': { ...adding(feature('f-2')), on: ['f-2'], says: 'its ID is used twice' },
    'an integer ID beside the same string': { ...adding(feature(3), feature('3')), says: 'its ID is used twice' },
    'a third use of an inherited duplicate': {
      before: [one, one],
      after: [one, one, one],
      says: 'its ID is used twice',
    },
    'an ID that is given to a feature and already taken': {
      before: [one, unnamed('Send')],
      after: [one, unnamed('Send', { id: 'F-1' })],
      says: 'its ID is used twice',
    },
    'an unknown dependency': { after: [one, needing('F-2', 'F-9')], on: ['F-2'], says: 'depends on F-9' },
    'a dependency whose feature is removed': {
      before: [needing('F-1', 'F-2'), two],
      after: [needing('F-1', 'F-2')],
      on: ['F-1'],
      says: 'depends on F-2',
    },
    'a dependency on itself': { after: [one, needing('F-2', 'F-2')], says: 'lead back to it' },
    'each member of a cycle, and not what hangs on it': {
      before: [needing('F-1', 'F-2'), two, needing('F-3', 'F-1')],
      after: [needing('F-1', 'F-2'), needing('F-2', 'F-1'), needing('F-3', 'F-1')],
      on: ['F-1', 'F-2'],
      says: 'lead back to it',
    },
    'an unknown status': { after: [one, withStatus('F-2', 'verified')], on: ['F-2'], says: '"verified" is unknown' },
    'one unknown status in place of another': {
      before: [withStatus('F-1', 'verified')],
      after: [withStatus('F-1', 'cancelled')],
      says: '"cancelled" is unknown',
    },
    'an inherited problem that spreads to another feature': {
      before: [withStatus('F-1', 'verified'), two],
      after: [withStatus('F-1', 'verified'), withStatus('F-2', 'verified')],
      on: ['F-2'],
      says: 'is unknown',
    },
    'states that disagree': { ...adding(feature('F-3', { status: 'done' })), says: '"passes" and "status" disagree' },
    'a state in quotes': { ...adding(feature('F-3', { passes: 'true' })), says: '"passes" must be of type boolean' },
    'no state': { ...adding({ id: 'F-3', title: 'Send' }), says: 'it has no state' },
    'blank text': { ...adding(feature('F-3', { description: ' ' })), says: 'it has no text' },
    'an entry that is no object': { ...adding('Send a message'), says: 'it has no text' },
    'a fraction as an ID': { ...adding(feature(1.5)), says: '"id" must be of type string or integer' },
    'evidence that is true': { ...adding(feature('F-3', { evidence: true })), says: '"evidence" must be of type' },
    "a breach of the team's schema": {
      ...teamSchema,
      ...adding(feature('F-3')),
      on: ['F-3'],
      says: "'owner' (the project's schema)",
    },
    'a problem in the first list': { base: { [LIST]: undefined }, after: [one, one], says: 'its ID is used twice' },
  },
});
