import type { JsonPath } from './json.ts';
import { clip } from './text.ts';
import type { Side } from './three-way.ts';

export interface Conflict {
  message: string;
  fix: string;
}

/** What merging a list or a handoff gives. */
export interface MergedFile {
  /** The whole file, if every conflict is decided for that side. With no conflict the two are the same. */
  text: Record<Side, string>;
  conflicts: Conflict[];
}

/** Characters that JSON text cannot hold otherwise. */
const SIDE_TAGS: Record<Side, string> = { ours: '\x01', theirs: '\x02' };

/**
 * One side's version of a disputed feature, with a tag on each line. No line of it then equals a line of the other
 * side's, so the conflict markers go around the whole feature, and not around the lines that differ.
 */
export function tagged(text: string, side: Side): string {
  return SIDE_TAGS[side] + text.replaceAll('\n', `\n${SIDE_TAGS[side]}`);
}

export function withoutSideTags(text: string): string {
  return text.replaceAll(SIDE_TAGS.ours, '').replaceAll(SIDE_TAGS.theirs, '');
}

export function changedTwoWays(at: JsonPath, subject = ''): Conflict {
  const field = at.length > 0 ? `"${clip(at.join('.'), 80)}"` : '';
  return {
    message: `${[subject, field].filter(Boolean).join(': ') || 'The file'} was changed in two different ways.`,
    fix: 'keep the version that is right, or combine the two.',
  };
}
