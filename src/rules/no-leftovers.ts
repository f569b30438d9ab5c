import { CONFLICT_MARKER } from '../handoff/conflicts.ts';
import { clip, shellWord } from '../support/text.ts';
import { addedMarkers } from './added-lines.ts';
import type { Rule } from './rule.ts';

const LEFTOVER_FILE =
  /(?:\.(?:orig|rej|bak|swp|swo)|~|(?:^|\/)(?:\.DS_Store|Thumbs\.db|nohup\.out|npm-debug\.log))$|_(?:BACKUP|BASE|LOCAL|REMOTE)_\d+\.\w+$/;

/** The pattern starts with the telling word and looks back for the start of the line, which is five times as fast. */
const withDebugger = (word: string, { before = '', after = '' } = {}): RegExp =>
  new RegExp(`${CONFLICT_MARKER.source}|(?:${word})(?<=^[ \\t]*${before}(?:${word}))${after}`, 'm');
const MARKERS: [path: RegExp, marker: RegExp][] = [
  [/\.(?:[cm]?[jt]sx?|vue|svelte|html)$/, withDebugger('debugger', { after: '(?:;|[ \\t]*\\r?$)' })],
  [/\.py$/, withDebugger('breakpoint\\(\\)|pdb\\.set_trace\\(\\)', { before: '(?:import i?pdb; ?)?i?' })],
  [/\.rb$/, withDebugger('binding\\.(?:pry|irb)|byebug', { after: '\\b' })],
  [/\.rs$/, withDebugger('dbg!\\(')],
  [/(?<!\.(?:patch|diff))$/, CONFLICT_MARKER],
];

const marker = (path: string): RegExp | undefined => MARKERS.find(([kind]) => kind.test(path))?.[1];

export const noLeftovers: Rule = {
  level: 'warning',
  promise: 'No leftovers are committed',
  harm: { label: 'leftovers committed', weight: 20 },
  onFirstList: true,
  marker,
  check: (change) => [
    ...change.addedFiles
      .filter((file) => LEFTOVER_FILE.test(file))
      .map((file) => ({
        file,
        message: `${file} looks like a leftover file.`,
        fix: `take it out of the commit with\ngit rm --cached -- ${shellWord(file)}`,
      })),
    ...addedMarkers(change, marker).map(({ file, line, text }) => ({
      file,
      line,
      message: `A leftover is added: ${clip(text, 80)}`,
      fix: /^[<>]/.test(text) ? 'finish resolving the conflict.' : 'remove the line.',
    })),
  ],
};
