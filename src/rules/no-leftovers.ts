import { clip, shellWord } from '../support/text.ts';
import { addedMarkers } from './added-lines.ts';
import type { Rule } from './rule.ts';

const LEFTOVER_FILE =
  /(?:\.(?:orig|rej|bak|swp|swo)|~|(?:^|\/)(?:\.DS_Store|Thumbs\.db|nohup\.out|npm-debug\.log))$|_(?:BACKUP|BASE|LOCAL|REMOTE)_\d+\.\w+$/;

const CONFLICT = '^(?:<{7}|>{7}) \\S';
const withDebugger = (statement: string): RegExp => new RegExp(`${CONFLICT}|^[ \\t]*(?:${statement})`, 'm');
const MARKERS: [path: RegExp, marker: RegExp][] = [
  [/\.(?:[cm]?[jt]sx?|vue|svelte|html)$/, withDebugger('debugger(?:;|[ \\t]*\\r?$)')],
  [/\.py$/, withDebugger('breakpoint\\(\\)|(?:import i?pdb; ?)?i?pdb\\.set_trace\\(\\)')],
  [/\.rb$/, withDebugger('binding\\.(?:pry|irb)\\b|byebug\\b')],
  [/\.rs$/, withDebugger('dbg!\\(')],
  [/(?<!\.(?:patch|diff))$/, new RegExp(CONFLICT, 'm')],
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
    ...addedMarkers(change, marker)
      // In a handoff a conflict is an error, which handoff-complete reports.
      .filter(({ file }) => !change.handoff.conflicts?.some(({ path }) => path === file))
      .map(({ file, line, text }) => ({
        file,
        line,
        message: `A leftover is added: ${clip(text, 80)}`,
        fix: /^[<>]/.test(text) ? 'finish resolving the conflict.' : 'remove the line.',
      })),
  ],
};
