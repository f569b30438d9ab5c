import { clip } from '../support/text.ts';
import { addedMarkers } from './added-lines.ts';
import type { Rule } from './rule.ts';
import { isSource, isTest, testedName } from './test-files.ts';

/** A skip with a condition, such as `skipIf`, still runs somewhere. */
const MARKERS = [
  /(?:it|test|describe|suite|context)(?:\.\w+)?\.(?:only\b|(?:skip|fixme)(?:\.each|\((?:['"`]|\)|\r?$)))/,
  /(?:it|describe|suite|context)\.skip\(/,
  /(?:xit|xtest|xdescribe|fit|fdescribe)[( ] ?['"`]/,
  /(?:@|pytestmark ?= ?)(?:pytest\.mark|unittest)\.skip\b/,
  /@(?:Disabled|Ignore)\b|#\[ignore\b/,
];
/** In Go, a skip that is indented further is inside a condition. */
const SKIP_OR_ONLY = new RegExp(
  `^[ \\t]*(?:${MARKERS.map(({ source }) => source).join('|')})|^\\tt\\.Skip(?:f|Now)?\\(`,
  'm',
);

/** Rust keeps its tests beside the code. */
const marker = (path: string): RegExp | undefined => (isTest(path) || path.endsWith('.rs') ? SKIP_OR_ONLY : undefined);

/** A test rightly goes with the source file that it is named after. */
function lostTests(deleted: readonly string[]): string[] {
  const subjects = new Set(deleted.filter(isSource).map(testedName));
  return deleted.filter((path) => isTest(path) && !subjects.has(testedName(path)));
}

export const testsKept: Rule = {
  level: 'warning',
  promise: 'No test is deleted or skipped',
  harm: { label: 'tests deleted or skipped', weight: 25 },
  onFirstList: true,
  marker,
  check: (change) => [
    ...lostTests(change.deletedFiles).map((file) => ({
      file,
      message: `The test file ${file} is deleted.`,
      fix: `restore it, unless what it tested is gone too. The file as it was:\n${change.hints.showEarlier(file)}`,
    })),
    ...addedMarkers(change, marker).map(({ file, line, text }) => ({
      file,
      line,
      message: `Tests are switched off by: ${clip(text, 80)}`,
      fix: 'remove the marker and make the tests pass.',
    })),
  ],
};
