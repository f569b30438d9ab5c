// What `pass` and `prove` saw, in words.
import type { Gap, Sighting } from '../rules/runs.ts';
import { clip } from '../support/text.ts';

export function sightingText({ level, builtEarlier, shownBy, gap }: Sighting): string {
  const bullets = (tests: readonly string[]): string[] => [
    ...tests.slice(0, 5).map((test) => `  ${clip(test, 200)}`),
    ...(tests.length > 5 ? [`  and ${tests.length - 5} more`] : []),
  ];
  if (level === 'proven')
    return [`Level: proven. With the work these pass, and without it they fail:`, ...bullets(shownBy)].join('\n');
  if (level === 'tested') {
    const why = builtEarlier
      ? 'It was built earlier, and fails with no source.'
      : 'It is green, but no test was seen to fail by name without the work.';
    return [`Level: tested. ${why}`, ...bullets(shownBy)].join('\n');
  }
  return `Level: claimed. ${CLAIMED[gap?.kind ?? 'no-tests']}`;
}

const CLAIMED: Record<Gap['kind'], string> = {
  untestable: 'It is planned as untestable, so only its evidence speaks for it.',
  'no-tests': 'No test names it or came with its work, so only its evidence speaks for it.',
  'none-passes': 'Its tests are all skipped, so only its evidence speaks for it.',
  'tests-fail': 'Its tests fail.',
  'verify-fails': 'Its verify command fails.',
  empty: 'Its tests check nothing, so only its evidence speaks for it.',
  borrowed: "It has only other features' tests, so only its evidence speaks for it.",
  'green-before': 'Its tests pass without the work too, so only its evidence speaks for it.',
};
