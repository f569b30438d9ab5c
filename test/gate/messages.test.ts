// The hook's verdict must be the verdict on the message that git then stores.
import { expect, test } from 'vitest';
import { project } from '../support/repo.ts';

// `typed` is what an editor puts above git's template. The branch name and the staged line both hold an ID.
const cases = [
  ['a plain citation', true, { args: ['-m', 'F-1: work'] }],
  ['no citation', false, { args: ['-m', 'Work'] }],
  ['a "#" subject given with -m', true, { args: ['-m', '#123 F-1'] }],
  ['a comment line in the editor', false, { typed: 'Work\n# F-1' }],
  ["git's template", false, { typed: 'Work' }],
  ['the verbose diff', false, { typed: 'Work', args: ['-v'] }],
  ['the verbose diff, by setting', false, { typed: 'Work', config: ['commit.verbose=true'] }],
  ['text above the verbose diff', true, { typed: 'F-1', args: ['-v'] }],
  ['"#" under another comment character', true, { typed: '# F-1', config: ['core.commentChar=;'] }],
  [
    'a comment under another comment character',
    false,
    { typed: 'Work\n; F-1', config: ['core.commentChar=;'], args: ['-v'] },
  ],
  [
    '"#" under an automatic comment character',
    true,
    { typed: '', args: ['-e', '-m', '#1 F-1'], config: ['core.commentChar=auto'] },
  ],
  [
    'the template under an automatic one',
    false,
    { typed: '', args: ['-e', '-m', '#1 work'], config: ['core.commentChar=auto'] },
  ],
  ['--cleanup=strip with -m', false, { args: ['--cleanup=strip', '-m', 'Work', '-m', '# F-1'] }],
  ['commit.cleanup=strip with -m', false, { args: ['-m', 'Work', '-m', '# F-1'], config: ['commit.cleanup=strip'] }],
  ['"#" above the scissors', true, { typed: '# F-1', args: ['--cleanup=scissors'] }],
  ['the template below the scissors', false, { typed: 'Work', args: ['--cleanup', 'scissors'] }],
  [
    'a scissors line inside -m',
    true,
    { args: ['-m', 'Work\n# ------------------------ >8 ------------------------\nF-1'] },
  ],
  ['an editor that is ":"', false, { args: ['-e', '-m', 'Work'], editor: ':' }],
  ['a No-Feature trailer', true, { args: ['-m', 'Work', '--trailer', 'No-Feature: tooling'] }],
  ['a No-Feature trailer in a comment', false, { typed: 'Work\n\n# No-Feature: tooling' }],
  ['an encoding by a name that only git knows', true, { args: ['-m', 'F-1'], config: ['i18n.commitEncoding=cp936'] }],
  ['CRLF line ends', true, { args: ['-m', 'Work\r\n\r\nNo-Feature: tooling\r\n'] }],
];

test.each(cases)('%s: accepted is %s', (_name, accepted, { args = [], config = [], typed = '', editor }) => {
  const repo = project();
  repo.installHooks();
  repo.git('switch', '-qc', 'F-2');
  repo.stage({ 'app.js': '// F-3\n' });
  const GIT_EDITOR =
    editor ?? 'prepend() { { printf "%s\\n" "$TYPED"; cat "$1"; } >"$1.new"; mv "$1.new" "$1"; }; prepend';
  const commit = (...more) =>
    repo.run('git', [...config.flatMap((setting) => ['-c', setting]), 'commit', '-q', ...args, ...more], {
      env: { GIT_EDITOR, TYPED: typed },
    });

  const hooked = commit();
  expect(hooked.code === 0, hooked.out).toBe(accepted);
  if (!accepted) {
    expect(hooked.out).toContain('message-cites');
    expect(commit('--no-verify').code).toBe(0);
  }
  expect(repo.report('check', 'HEAD').ok).toBe(accepted);
});

test('with handoff.when "every-commit", the message decides whether the handoff is due', () => {
  const repo = project(undefined, { 'harness-gate.json': { commands: {}, handoff: { when: 'every-commit' } } });
  repo.installHooks();
  repo.stage({ 'app.js': '1' });
  expect(repo.run('git', ['commit', '-m', 'F-1: work']).out).toContain('✖ handoff-updated');
  expect(repo.run('git', ['commit', '-m', 'Tidy\n\nNo-Feature: formatting']).code).toBe(0);
});

test('a Dependabot commit needs no citation', () => {
  const repo = project();
  repo.commit('Bump vite from 7.0.0 to 7.0.1', {
    'web/package.json': { dependencies: { vite: '7.0.1' } },
    'web/pnpm-lock.yaml': 'a: 1\n',
  });
  expect(repo.report('check', 'HEAD~1..HEAD').findings).toEqual([]);
});
