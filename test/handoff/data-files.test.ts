import { expect, test } from 'vitest';
import { recordMatcher } from '../../src/gate/judge/change.ts';
import { DEFAULT_POLICY } from '../../src/gate/policy/policy.ts';
import { feature, passing } from '../support/repo.ts';
import { verdictOn } from '../support/tables.ts';
import { found, HANDOFF } from '../support/verdicts.ts';

const NOTES = 'The form now sends, and search comes next.';

test.each([
  ['progress-auth.md', 'Sends.', true, true],
  ['claude-progress-2026-01.txt', 'Sends.', true, true],
  ['progress-auth.txt', NOTES, true, false],
  ['progress.json', { next: NOTES }, true, false],
  ['progress.json', { level: 3, name: 'Dark cave' }, false, false],
  ['progress-bar.json', { label: 'Your upload is in progress' }, false, false],
  ['progress/levels.json', { intro: NOTES }, false, false],
  ['progress-frames.txt', '[=  ]\n[== ]\nready\n', false, false],
])('%s with %j is a handoff: %s, and skips the commands: %s', async (path, content, isHandoff, skipsCommands) => {
  const files = { [path]: content };
  expect(found(await verdictOn({ files, message: 'tidy' }))).toEqual(isHandoff ? [] : ['message-cites']);
  const pass = await verdictOn({ files, after: [passing('F-1'), feature('F-2')] });
  expect(found(pass)).toEqual(isHandoff ? [] : ['handoff-updated']);
  expect((await recordMatcher(DEFAULT_POLICY, ['feature_list.json']))(path)).toBe(skipsCommands);
});

test('a file that the config names is a handoff, whatever it holds', async () => {
  const config = { handoff: { files: ['progress-bar.json'] } };
  expect(found(await verdictOn({ config, files: { 'progress-bar.json': { at: 3 } }, message: 'tidy' }))).toEqual([]);
});

const CONFLICT = '<<<<<<< HEAD\r\nThe hose is in.\r\n=======\r\nThe tap is in.\r\n>>>>>>> tap\r\n';

test.each([
  ['a conflict', '', `# Notes\n${CONFLICT}`, [2]],
  ['half of one', '', 'The tap is in.\n>>>>>>> tap\n', [2]],
  ['a second conflict', CONFLICT, CONFLICT + CONFLICT, [6]],
  ['an old conflict', CONFLICT, `${CONFLICT}More.\n`, []],
  ['a quoted marker and an underline', '', 'Notes\n=======\n  <<<<<<< HEAD\n', []],
])('%s in a handoff', async (_name, before, after, lines) => {
  const { findings } = await verdictOn({ base: { [HANDOFF]: before }, files: { [HANDOFF]: after } });
  expect(findings).toMatchObject(lines.map((line) => ({ rule: 'handoff-complete', level: 'error', line })));
});
