import { HANDOFF, ruleTable, waiver } from '../support/tables.ts';

const config = { handoff: { sections: ['Verified Now', 'Next Best Step'] } };
const writes = (text, others = {}) => ({ config, files: { [HANDOFF]: text, ...others } });
const withNext = (body) => `## Verified Now\n\nSending.\n\n## Next Best Step\n\n${body}\n`;

ruleTable('handoff-complete', {
  valid: {
    'every section filled': writes(withNext('Editing.')),
    'a BOM and CRLF': writes(`\ufeff${withNext('Editing.').replaceAll('\n', '\r\n')}`),
    'a JSON handoff': { config, files: { 'handoff.json': { verifiedNow: ['F-1'], next_best_step: 'Editing.' } } },
    'a plain log beside a complete handoff': writes(withNext('Editing.'), { 'progress.txt': 'Sending works.\n' }),
    'an incomplete handoff that is not touched': { config, files: { 'src/send.js': '1' } },
    'any text where the config names no sections': { files: { [HANDOFF]: 'Sending works.\n' } },
  },
  waived: {
    'a missing section': writes('Sending works.\n', waiver('handoff-complete')),
  },
  invalid: {
    'a missing section': {
      ...writes('## Verified Now\n\nSending.\n'),
      says: '"Next Best Step" is missing',
      finding: { file: HANDOFF },
    },
    'an empty section': { ...writes(withNext('')), says: '"Next Best Step" is not filled in' },
    'a placeholder': { ...writes(withNext('- TODO')), says: 'not filled in' },
    'every gap, in one finding': {
      ...writes('## Verified Now\n'),
      says: '"Verified Now" is not filled in; "Next Best Step" is missing',
    },
    'UTF-16, by name': { ...writes(Buffer.from(`\ufeff${withNext('Editing.')}`, 'utf16le')), says: 'UTF-16' },
  },
});
