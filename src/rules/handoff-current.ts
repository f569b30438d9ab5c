import type { Rule } from './rule.ts';

export const handoffCurrent: Rule = {
  level: 'error',
  promise: 'The handoff covers the range',
  harm: { label: 'ranges without a handoff', weight: 45 },
  judges: 'ranges',
  excusable: true,
  readsHandoff: ({ needsCitation }) => needsCitation,
  check: ({ needsCitation, handoff }) => {
    if (!needsCitation || handoff.edits.some((edit) => edit.gainedText)) return [];
    return [
      {
        file: handoff.main,
        message: 'These commits work on features, but none leaves new text in the handoff.',
        fix: `write in ${handoff.main} what you did, what is unverified and what comes next, and commit it.`,
      },
    ];
  },
};
