import { groupBy } from '../support/collections.ts';
import { listSome } from '../support/text.ts';
import type { Rule } from './rule.ts';
import { waiverAdvice } from './waiver-advice.ts';

export const gateIntact: Rule = {
  level: 'error',
  promise: 'The gate is not weakened',
  harm: { label: 'changes that weaken the gate', weight: 85 },
  judges: 'both',
  onFirstList: true,
  guardsConfig: true,
  check: ({ weakenings, hints }) =>
    [...groupBy(weakenings, (weakening) => weakening.file).values()].map((inFile) => {
      const [{ file, line, invalid, what }] = inFile;
      if (invalid) return { file, line, message: `${file} ${what}.`, fix: 'correct the file and stage it again.' };
      return {
        file,
        message: `This weakens the gate: ${listSome(inFile.map((weakening) => weakening.what))}.`,
        fix: `undo that in ${file}. The change:\n${hints.showChange(file)}\n${waiverAdvice(hints)}`,
      };
    }),
};
