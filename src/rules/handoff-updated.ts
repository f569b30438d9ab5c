import { citationOf } from '../features/feature.ts';
import { listSome, shellWord } from '../support/text.ts';
import type { Rule } from './rule.ts';

export const handoffUpdated: Rule = {
  check: ({ features, handoff, needsCitation }) => {
    const passing = features.newlyPassing.map(({ after }) => citationOf(after));
    const due = passing.length > 0 || (handoff.when === 'every-commit' && needsCitation);
    if (!due || handoff.edits.some((edit) => edit.gainedText)) return [];
    const file = handoff.edits[0]?.path ?? handoff.main;
    const reason =
      passing.length > 0
        ? `${listSome(passing)} now ${passing.length > 1 ? 'pass' : 'passes'}`
        : 'This commit works on a feature';
    const lack =
      handoff.edits.length > 0
        ? `${file} gains no text (whitespace, dates and the generated block do not count)`
        : 'the handoff is not updated in the same commit';
    const fix = `write in ${file} what you did, what is unverified and what comes next, then run\ngit add ${shellWord(file)}`;
    return [{ file, message: `${reason} but ${lack}.`, fix }];
  },
};
