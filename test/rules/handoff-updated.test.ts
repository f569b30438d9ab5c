import { feature, passing } from '../support/repo.ts';
import { HANDOFF, LIST, ruleTable, waiver } from '../support/tables.ts';

const after = [passing('F-1'), feature('F-2')];
const NOTE = 'Sending works. Editing comes next.\n';
const passWith = (files, base = {}) => ({ after, files, base });
const edit = (earlier, later) => passWith({ [HANDOFF]: later }, { [HANDOFF]: earlier });
const everyCommit = { config: { handoff: { when: 'every-commit' } } };
const named = { config: { handoff: { files: ['notes/*.md'] } } };

ruleTable('handoff-updated', {
  valid: {
    'a pass with new text': passWith({ [HANDOFF]: NOTE }),
    'a pass with a new log': passWith({ 'claude-progress.txt': NOTE }),
    'a pass with a new file in progress/': passWith({ 'progress/day-2.md': NOTE }),
    'a handoff beside the list': {
      base: { [LIST]: undefined, 'docs/prd.json': [feature('F-1')] },
      files: { 'docs/prd.json': [passing('F-1')], 'docs/progress.txt': NOTE },
    },
    'a handoff that the config names': { ...named, ...passWith({ 'notes/monday.md': NOTE }) },
    'work with no pass': { files: { 'src/send.js': '1' } },
    'the first list': { base: { [LIST]: undefined }, after },
    'every-commit: work with new text': { ...everyCommit, files: { 'src/send.js': '1', [HANDOFF]: NOTE } },
    'every-commit: housekeeping': { ...everyCommit, files: { 'README.md': 'Chat' } },
    'every-commit: work that belongs to no feature': {
      ...everyCommit,
      files: { 'src/log.js': '1' },
      message: 'Tidy\n\nNo-Feature: logging',
    },
  },
  waived: {
    'a pass with no handoff': passWith(waiver('handoff-updated')),
  },
  invalid: {
    'a pass with no handoff, naming the sections that one needs': {
      config: { handoff: { sections: ['Done', 'Next'] } },
      after: [passing('F-1'), feature('F-2')],
      says: 'not updated',
      fix: 'under the headings Done, Next',
    },
    'a pass with no handoff': {
      after,
      says: 'F-1 now passes but the handoff is not updated',
      fix: `git add ${HANDOFF}`,
      finding: { file: HANDOFF },
    },
    'a pass where the only handoff is a log': {
      ...passWith({}, { [HANDOFF]: undefined, 'progress.txt': NOTE }),
      says: 'not updated',
      finding: { file: 'progress.txt' },
    },
    'a pass that says it belongs to no feature': { after, message: 'Tidy\n\nNo-Feature: logging', says: 'not updated' },
    'only whitespace': { ...edit(NOTE, `\n  ${NOTE}\n`), says: 'gains no text' },
    'only a date': { ...edit(`2026-03-01: ${NOTE}`, `2026-03-02: ${NOTE}`), says: 'gains no text' },
    'only the generated block': {
      ...edit(NOTE, `${NOTE}<!-- harness-gate:generated -->\nVerified: F-1\n<!-- /harness-gate:generated -->\n`),
      says: 'gains no text',
    },
    'a deleted handoff': { ...passWith({ [HANDOFF]: null }), says: 'not updated' },
    'a renamed handoff': {
      ...passWith({ [HANDOFF]: null, 'progress.md': NOTE }, { [HANDOFF]: NOTE }),
      says: 'gains no text',
    },
    'text in a file that is no handoff': {
      ...passWith({ 'README.md': NOTE, 'src/progress.md': NOTE }),
      says: 'not updated',
    },
    'a usual handoff where the config names others': {
      ...named,
      ...passWith({ [HANDOFF]: NOTE }),
      says: 'not updated',
      finding: { file: 'notes/handoff.md' },
    },
    'every-commit: work with no handoff': {
      ...everyCommit,
      files: { 'src/send.js': '1' },
      says: 'This commit works on a feature',
    },
  },
});
