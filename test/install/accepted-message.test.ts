// commit-msg starts no second Node for a message that pre-commit has accepted, and for no other.
import { appendFileSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { gated, succeeded, writeScript } from './support.ts';

function watched(kind) {
  const repo = gated(kind);
  repo.write({ '.git/log.cjs': "require('node:fs').appendFileSync('.git/started', process.argv[3] + ' ');" });
  repo.env.NODE_OPTIONS = '--require ./.git/log.cjs';
  repo.stage({ 'app.js': 'work' });
  return Object.assign(repo, { tryCommit: (...args) => repo.run('git', ['commit', '-q', ...args]) });
}

describe.runIf(process.platform === 'linux')('a message on the command line', () => {
  test.each([
    ['plain hooks', 'plain', ['-m', 'F-1: work']],
    ['husky', 'husky', ['-am', 'F-1: work']],
    ['paragraphs to tidy', 'plain', ['-m', '\n工作 \\n $HOME  \n\n\n  more', '-m', 'For F-1.\n']],
  ])('starts the gate once: %s', (_name, kind, args) => {
    const repo = watched(kind);
    succeeded(repo.tryCommit(...args));
    expect(repo.read('.git/started')).toBe('pre-commit ');
  });

  test('is refused by commit-msg, not by pre-commit', () => {
    const repo = watched();
    expect(repo.tryCommit('-m', 'work').out.match(/message-cites/g)).toHaveLength(1);
    expect(repo.read('.git/started')).toBe('pre-commit commit-msg ');
  });

  test.each([
    ['replaced', 'echo work >"$1"'],
    ['cut short', 'head -n 1 "$1" >.git/cut && cp .git/cut "$1"'],
  ])('is judged again once another hook has %s it', (_name, edit) => {
    const repo = watched();
    writeScript(repo, '.git/hooks/prepare-commit-msg', `#!/bin/sh\n${edit}\n`);
    expect(repo.tryCommit('-m', 'work', '-m', 'For F-1').out).toContain('message-cites');
  });

  test('is judged again once a hook has added to it, or has staged more', () => {
    for (const edit of ['printf more >>"$1"', 'sleep 0.05; touch late.js; git add late.js']) {
      const repo = watched();
      appendFileSync(join(repo.root, '.git/hooks/commit-msg'), `${edit}\n`);
      succeeded(repo.tryCommit('-m', 'F-1: work'));
      expect(repo.read('.git/started')).toBe('pre-commit commit-msg ');
    }
  });

  test('does not excuse the same message in a later commit', () => {
    const repo = watched();
    repo.git('reset', '-q');
    writeScript(repo, '.git/hooks/prepare-commit-msg', '#!/bin/sh\nrm "$0"; exit 1\n');
    expect(repo.tryCommit('--allow-empty', '--date=@1 +0000', '-m', 'work').code).toBe(1);
    expect(existsSync(join(repo.root, '.git/harness-gate-accepted'))).toBe(true);
    repo.stage();
    expect(repo.tryCommit('--date=@1 +0000', '-m', 'work').out).toContain('message-cites');
  });

  test('is judged as git will store it', () => {
    const repo = watched();
    expect(repo.tryCommit('--cleanup=strip', '-m', 'work', '-m', '# F-1').out).toContain('message-cites');
  });
});
