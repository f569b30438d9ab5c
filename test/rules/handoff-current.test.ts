import { HANDOFF, ruleTable, waiver } from '../support/tables.ts';

const work = { files: { 'src/send.js': '1' } };
const writes = (text) => ({ files: { [HANDOFF]: text } });
const note = writes('Sending is half done.\n');

ruleTable('handoff-current', {
  valid: {
    'a handoff after the work': { commits: [work, note] },
    'a handoff before the work': { commits: [note, work] },
    'a range of housekeeping': { commits: [{ message: 'Bump', files: { 'package-lock.json': {} } }] },
    'a range that belongs to no feature': { commits: [{ ...work, message: 'Tidy\n\nNo-Feature: logging' }] },
    'a push in the middle of a shift': { commits: [work], options: { midShift: true } },
    'a staged change': work,
  },
  waived: {
    'work with no handoff': { commits: [work, { files: waiver('handoff-current') }] },
  },
  invalid: {
    'work with no handoff': {
      commits: [work],
      says: 'none leaves new text',
      fix: HANDOFF,
      finding: { commit: null, file: HANDOFF },
    },
    'a note that is taken back': {
      base: writes('Start\n').files,
      commits: [work, note, writes('Start\n')],
      says: 'none leaves new text',
    },
    'only a new date': {
      base: writes('Updated 1 March 2026\n').files,
      commits: [work, writes('Updated 2 March 2026\n')],
      says: 'none leaves new text',
    },
    'a squashed range': { commits: [work], options: { squashMessage: 'F-1: send' }, says: 'none leaves new text' },
  },
});
