import { filledSections } from '../handoff/sections.ts';
import type { Change, FindingDraft, Rule } from './rule.ts';

function gapsIn(text: string, required: readonly string[]): string[] {
  if (text.includes('\0')) return ['it is not UTF-8 text (it may be saved as UTF-16)'];
  const filled = filledSections(text, required);
  return required.flatMap((name) => {
    if (!filled.has(name)) return `"${name}" is missing`;
    return filled.get(name) ? [] : `"${name}" is not filled in`;
  });
}

function missingSections({ edits, sections }: Change['handoff']): FindingDraft[] {
  if (sections.length === 0) return [];
  const judged = edits.map(({ path, text }) => ({ path, gaps: gapsIn(text, sections) }));
  // Any one handoff satisfies the rule, so that a plain log can be kept beside it.
  const [best] = judged.sort((left, right) => left.gaps.length - right.gaps.length);
  if (!best || best.gaps.length === 0) return [];
  return [
    {
      file: best.path,
      message: `${best.path} is incomplete: ${best.gaps.join('; ')}.`,
      fix: `give it a heading with some text for each of: ${sections.join(', ')}. "Nothing" is an answer; "TODO" is not.`,
    },
  ];
}

function unresolvedConflicts({ conflicts = [] }: Change['handoff']): FindingDraft[] {
  return conflicts.map(({ path, line }) => ({
    file: path,
    line,
    message: `${path} holds merge conflict markers.`,
    fix: 'keep what both sides wrote, and delete the lines with the markers. To quote such a line, indent it.',
  }));
}

export const handoffComplete: Rule = {
  level: 'error',
  promise: 'The handoff has its sections, and no conflict',
  harm: { label: 'handoffs left incomplete', weight: 40 },
  readsHandoff: ({ handoff }) => handoff.sections.length > 0,
  readsHandoffConflicts: true,
  check: ({ handoff }) => [...unresolvedConflicts(handoff), ...missingSections(handoff)],
};
