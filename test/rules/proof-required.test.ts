import { feature, passing } from '../support/repo.ts';
import { ruleTable, waiver } from '../support/tables.ts';

const requiring = (level) => ({ proof: { require: level } });
const at = (level, more) => [passing('F-1', { proof: { level, tests: [], ...more } }), feature('F-2')];
const claimed = [passing('F-1'), feature('F-2')];
const drawn = { untestable: 'It is a drawing.' };

ruleTable('proof-required', {
  valid: {
    'a claim, with no requirement': { after: claimed },
    'the required level': { config: requiring('tested'), after: at('tested') },
    'a higher level': { config: requiring('tested'), after: at('proven') },
    'a claim from before the requirement': {
      config: requiring('proven'),
      before: claimed,
      after: [...claimed, feature('F-3')],
    },
    'a feature that was planned as untestable': {
      config: requiring('proven'),
      before: [feature('F-1', drawn)],
      after: [passing('F-1', drawn)],
    },
  },
  waived: {
    'a claim': { config: requiring('tested'), after: claimed, files: waiver('proof-required', 'F-1') },
  },
  invalid: {
    'a claim': { config: requiring('tested'), after: claimed, on: ['F-1'], says: 'is only claimed', fix: 'pass F-1' },
    'too low a level': {
      config: requiring('proven'),
      after: at('tested'),
      says: 'is only tested, and this project requires proven',
    },
    'a proof field of another shape': {
      config: requiring('tested'),
      after: at('proven', { by: 'me' }),
      says: 'is only claimed',
    },
    'a feature that is added as passing': {
      config: requiring('tested'),
      after: [feature('F-1'), feature('F-2'), passing('F-3')],
      on: ['F-3'],
      says: 'claimed',
    },
    'a claim in the commit that lowers the requirement': {
      config: requiring('tested'),
      after: claimed,
      files: { 'harness-gate.json': { commands: {} } },
      says: 'requires tested',
    },
  },
});
