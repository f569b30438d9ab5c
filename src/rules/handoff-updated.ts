import { citationOf } from '../features/feature.ts';
import { listSome, shellWord } from '../support/text.ts';
import type { Outline, Rule } from './rule.ts';

function isDue({ features, handoff, needsCitation }: Outline): boolean {
  return features.newlyPassing.length > 0 || (handoff.when === 'every-commit' && needsCitation);
}

export const handoffUpdated: Rule = {
  level: 'error',
  promise: 'The handoff is updated with each pass',
  harm: { label: 'handoff not updated', weight: 50 },
  excusable: true,
  readsHandoff: isDue,
  check: (change) => {
    const { features, handoff } = change;
    const passing = features.newlyPassing.map(({ after }) => citationOf(after));
    if (!isDue(change) || handoff.edits.some((edit) => edit.gainedText)) return [];
    const file = handoff.edits[0]?.path ?? handoff.main;
    const reason =
      passing.length > 0
        ? `${listSome(passing)} now ${passing.length > 1 ? 'pass' : 'passes'}`
        : 'This commit works on a feature';
    const lack =
      handoff.edits.length > 0
        ? `${file} gains no text (whitespace, dates and the generated block do not count)`
        : 'the handoff is not updated in the same commit';
    // A file that is written for the first time would otherwise be refused again, for lacking them.
    const headings = handoff.sections.length > 0 ? `, under the headings ${handoff.sections.join(', ')}` : '';
    const fix = `write in ${file} what you did, what is unverified and what comes next${headings}, then run\ngit add ${shellWord(file)}`;
    return [{ file, message: `${reason} but ${lack}.`, fix }];
  },
};
