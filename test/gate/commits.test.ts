// Every way a commit comes about, through real hooks.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { feature, passing, project, repoAt, scratch, tempFolder } from '../support/repo.ts';
import { found, HANDOFF, honestPass, LIST, list, tryCommit, withPassing } from '../support/verdicts.ts';

function gated() {
  const repo = project();
  repo.installHooks();
  return repo;
}
const cut = list(feature('F-1'), feature('F-2'));
const refusal = (rule) => ({ code: 1, out: expect.stringContaining(`✖ ${rule}`) });
const accepted = { code: 0, out: '' };

describe('the content being committed', () => {
  test('bad content is refused although it is fixed on disk', () => {
    const repo = gated();
    repo.stage(cut);
    repo.write(withPassing());
    expect(tryCommit(repo, '-m', 'F-1')).toMatchObject(refusal('features-kept'));
  });

  test('good content is accepted although the disk holds bad content', () => {
    const repo = gated();
    repo.stage(honestPass('F-1'));
    repo.write({ [LIST]: '{ broken', 'docs/feature_list.json': '[' });
    expect(tryCommit(repo, '-m', 'F-1')).toMatchObject(accepted);
  });

  test.each([[['-a']], [[LIST, HANDOFF]], [['-i', LIST, HANDOFF]]])(
    'git commit %j is judged on its own index',
    (flags) => {
      const repo = gated();
      repo.write(cut);
      expect(tryCommit(repo, '-m', 'F-1', ...flags)).toMatchObject(refusal('features-kept'));
      repo.write(honestPass('F-1'));
      expect(tryCommit(repo, '-m', 'F-1', ...flags)).toMatchObject(accepted);
    },
  );

  test('a staged handoff that the paths leave out does not count', () => {
    const repo = gated();
    repo.stage(honestPass('F-1'));
    expect(tryCommit(repo, '-m', 'F-1', LIST)).toMatchObject(refusal('handoff-updated'));
  });

  test('judging neither needs the index lock nor changes the index', () => {
    const repo = project();
    repo.stage(cut);
    const index = join(repo.root, '.git', 'index');
    const before = readFileSync(index);
    writeFileSync(`${index}.lock`, '');
    expect(found(repo.report('check'))).toEqual(['features-kept F-3']);
    expect(readFileSync(index)).toEqual(before);
  });
});

test.each(['sha1', 'sha256'])('a first commit (%s) needs evidence, but no citation or handoff', (format) => {
  const repo = scratch(`--object-format=${format}`);
  repo.installHooks();
  repo.stage({ ...list(feature('F-1', { passes: true })), 'harness-gate.json': { commands: {} }, 'app.js': '1' });
  expect(tryCommit(repo, '-m', 'Start')).toMatchObject(refusal('evidence'));
  repo.stage(list(passing('F-1')));
  expect(tryCommit(repo, '-m', 'Start')).toMatchObject(accepted);
  expect(tryCommit(repo, '--amend', '-m', 'Start again')).toMatchObject(accepted);
});

describe('amends', () => {
  test.each([['--amend'], ['--am'], ['--amend', '--reset-author']])(
    '%s %s is judged against the parent of HEAD',
    (...flags) => {
      const repo = gated();
      repo.commit('F-1', honestPass('F-1'));
      expect(tryCommit(repo, ...flags, '-m', 'Tidy')).toMatchObject(refusal('message-cites'));
      // Taking back a pass that was never shared is no regression.
      repo.stage(withPassing());
      expect(tryCommit(repo, ...flags, '-m', 'F-1: started')).toMatchObject(accepted);
    },
  );

  test.each([[['-m', '--amend']], [['--amend', '--no-amend', '-m', 'F-1']], [['-C', 'HEAD']]])(
    '%j is no amend',
    (flags) => {
      const repo = gated();
      repo.commit('F-1', honestPass('F-1'));
      repo.stage(withPassing());
      expect(tryCommit(repo, ...flags)).toMatchObject(refusal('passes-forward'));
    },
  );

  test('an amend with nothing staged still answers for what the commit does', () => {
    const repo = gated();
    repo.commit('F-1', cut);
    expect(tryCommit(repo, '--amend', '--no-edit')).toMatchObject(refusal('features-kept'));
    expect(found(repo.report('check', '--amend'))).toEqual(['features-kept F-3']);
  });
});

describe('reverts, fixups and squashes', () => {
  test('"Revert" lifts the citation and no list rule', () => {
    const repo = gated();
    repo.commit('F-1: code', { 'app.js': '1' });
    repo.git('revert', '--no-commit', 'HEAD');
    expect(tryCommit(repo, '--no-edit')).toMatchObject(accepted);
    repo.commit('F-1', honestPass('F-1'));
    repo.git('revert', '--no-commit', 'HEAD');
    expect(tryCommit(repo, '--no-edit')).toMatchObject(refusal('passes-forward'));
  });

  test.each(['--fixup=HEAD', '--fixup=amend:HEAD', '--squash=HEAD'])('%s needs no citation', (flag) => {
    const repo = gated();
    repo.stage({ 'app.js': '1' });
    expect(repo.run('git', ['commit', '-q', flag], { env: { GIT_EDITOR: 'true' } })).toMatchObject(accepted);
  });

  test('a squash merge is one ordinary commit', () => {
    const repo = gated();
    repo.git('switch', '-qc', 'side');
    repo.commit('F-1', honestPass('F-1'));
    repo.git('switch', '-q', 'main');
    repo.git('merge', '--squash', 'side');
    expect(tryCommit(repo, '-m', 'Squashed')).toMatchObject(refusal('message-cites'));
    expect(tryCommit(repo, '--no-edit')).toMatchObject(accepted);
  });
});

describe('layouts', () => {
  const layouts = {
    'a linked worktree': (repo) => {
      const root = join(tempFolder(), 'linked tree');
      repo.git('worktree', 'add', '-q', '-b', 'linked', root);
      return repoAt(root);
    },
    'a submodule': (repo) => {
      const outer = scratch();
      outer.git('-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', repo.root, 'inner');
      const inner = repoAt(join(outer.root, 'inner'));
      inner.installHooks();
      return inner;
    },
    'a detached HEAD': (repo) => {
      repo.git('switch', '-q', '--detach');
      return repo;
    },
  };

  test.each(Object.keys(layouts))('in %s, from a subfolder', (name) => {
    const repo = layouts[name](gated());
    const commit = () => repo.run('git', ['commit', '-qam', 'F-1'], { cwd: 'sub' });
    repo.write({ ...cut, 'sub/note': '' });
    expect(commit()).toMatchObject(refusal('features-kept'));
    repo.write(honestPass('F-1'));
    expect(commit()).toMatchObject(accepted);
  });

  test('moving a submodule is work that needs a citation, whatever diff.ignoreSubmodules says', () => {
    const repo = gated();
    repo.git('config', 'diff.ignoreSubmodules', 'all');
    repo.git('update-index', '--add', '--cacheinfo', `160000,${'1'.repeat(40)},library`);
    expect(found(repo.report('check', '--message', 'Bump'))).toEqual(['message-cites']);
  });
});

test("the user's git settings change no verdict", () => {
  const repo = project(undefined, { 'harness-gate.json': { commands: {}, handoff: { files: ['进度 notes.md'] } } });
  repo.commit('F-1: 完成', { ...withPassing('F-1'), '进度 notes.md': '第一个功能完成了\n' });
  const bad = repo.commit('Tidy', { ...list(passing('F-1'), feature('F-2')), 'tëst\n"x".js': 'debugger;\n' });
  repo.commit('Break', { [LIST]: '{' });
  repo.stage(list(passing('F-1')));
  const verdicts = () => [repo.report('audit'), repo.report('check', 'HEAD~3..HEAD'), repo.report('check')];
  const expected = verdicts();
  expect(found(expected[0])).toEqual(['features-kept F-3', 'message-cites', 'no-leftovers', 'list-valid']);
  expect(found(expected[2])).toEqual(['features-kept F-2']);

  const settings = {
    'core.quotepath': 'false',
    'core.abbrev': '4',
    'core.autocrlf': 'true',
    'color.ui': 'always',
    'log.showSignature': 'true',
    'log.follow': 'true',
    'log.decorate': 'full',
    'log.diffMerges': 'off',
    'format.pretty': 'oneline',
    'diff.renames': 'copies',
    'diff.noprefix': 'true',
    'diff.relative': 'true',
    'diff.external': 'false',
    'i18n.logOutputEncoding': 'UTF-16',
    'status.showUntrackedFiles': 'no',
  };
  repo.git('replace', bad, `${bad}~1`);
  for (const [name, value] of Object.entries(settings)) repo.git('config', name, value);
  expect(verdicts()).toEqual(expected);
});
