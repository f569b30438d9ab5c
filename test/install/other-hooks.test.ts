// The gate beside the hooks that a repository already has.
import { rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { feature, project, ROOT } from '../support/repo.ts';
import {
  addRemote,
  commitNothing,
  expectGuarded,
  gated,
  install,
  succeeded,
  worktreeOf,
  writeScript,
} from './support.ts';

const NODE_HOOK = "#!/usr/bin/env node\nconsole.log('theirs ran');\nprocess.exit(process.env.REFUSE ? 1 : 0);\n";

test.each([
  ['ends with its verdict', '#!/bin/sh\necho theirs ran\n[ -z "$REFUSE" ]'],
  ['relies on -e', '#!/bin/sh -e\necho theirs ran\ntest -z "$REFUSE"\ntrue\n'],
  ['changes folder and exits', '#!/bin/sh\nset -u\ncd /\necho theirs ran\nprintenv REFUSE && exit 3\nexit 0\n'],
  ['execs', '#!/usr/bin/env sh\necho theirs ran\nexec test -z "$REFUSE"\n'],
  ['is no shell script', NODE_HOOK],
])('a hook that %s still runs and still refuses, and so does the gate', (_kind, script) => {
  const repo = gated('husky');
  writeScript(repo, '.git/hooks/pre-commit', script);
  succeeded(repo.gate('init'));
  expect(succeeded(commitNothing(repo)).out.match(/theirs ran/g)).toHaveLength(1);
  expect(commitNothing(repo, { env: { REFUSE: '1' } }).code).not.toBe(0);
  expectGuarded(repo);
  expect(repo.gate('init').out).toContain('Nothing to change');
});

test('the gate sees what a formatter staged', () => {
  const repo = project();
  writeScript(
    repo,
    '.git/hooks/pre-commit',
    '#!/bin/sh\n[ -z "$FORMAT" ] || { echo "{" >feature_list.json; git add -A; }\n',
  );
  install(repo);
  expect(commitNothing(repo, { env: { FORMAT: '1' } }).out).toContain('list-valid');
});

test('an existing pre-push gets its arguments and its input, and so does the gate', () => {
  const repo = project();
  writeScript(repo, '.git/hooks/pre-push', '#!/bin/sh\necho "$# $1" >.git/seen\ncat >>.git/seen\n');
  install(repo);
  addRemote(repo);
  repo.git('push', '-q', 'origin', 'main');
  const head = repo.git('rev-parse', 'HEAD');
  expect(repo.read('.git/seen')).toBe(`2 origin\nrefs/heads/main ${head} refs/heads/main ${'0'.repeat(40)}\n`);
  repo.commit('F-1: trim the list', { 'feature_list.json': { features: [feature('F-1')] } });
  const { code, out } = repo.run('git', ['push', 'origin', 'main']);
  expect(out).toContain('features-kept');
  expect(code).not.toBe(0);
});

test('a linked hook keeps its name, and its target is not edited', () => {
  const repo = project();
  const script = '#!/bin/sh\necho "ran as $(basename "$0")"\n';
  writeScript(repo, 'tools/dispatch', script);
  repo.commit('Add a hook');
  symlinkSync('../../tools/dispatch', join(repo.root, '.git/hooks/pre-commit'));
  install(repo);
  expect(repo.read('tools/dispatch')).toBe(script);
  expect(commitNothing(repo).out).toContain('ran as pre-commit');
  expectGuarded(repo);
});

test('a second hook that is moved aside does not overwrite the first', () => {
  const repo = project();
  writeScript(repo, '.git/hooks/pre-commit', NODE_HOOK);
  install(repo);
  writeScript(repo, '.git/hooks/pre-commit', NODE_HOOK.replace('theirs', 'newer'));
  succeeded(repo.gate('init'));
  expect(repo.read('.git/hooks/chained-pre-commit')).toBe(NODE_HOOK);
  expect(commitNothing(repo).out).toContain('newer ran');
});

test('a hook that was switched off stays off', () => {
  const repo = project();
  repo.write({ '.git/hooks/pre-commit': '#!/bin/sh\nexit 1\n' });
  install(repo);
  expectGuarded(repo);
});

describe('a project that runs husky itself', () => {
  const runHusky = (repo) => succeeded(repo.run(process.execPath, [join(ROOT, 'node_modules/husky/bin.js')]));
  function withHusky(files = {}) {
    const repo = project(undefined, {
      'package.json': { scripts: { prepare: 'husky' } },
      '.husky/pre-commit': 'echo "theirs ran as $0"\ntest -z "$REFUSE"\ntrue\n',
      '.husky/post-commit': 'echo after\n',
      ...files,
    });
    repo.git('branch', 'old');
    writeScript(repo, '.git/hooks/commit-msg', '#!/bin/sh\necho husky had switched this off; exit 1\n');
    runHusky(repo);
    install(repo);
    return repo;
  }

  test('keeps its hooks, on every branch, with what husky promises', () => {
    const repo = withHusky();
    expect(JSON.parse(repo.read('package.json')).scripts.prepare).toBe('husky && (harness-gate husky || exit 0)');
    expect(repo.git('ls-files', '.husky/_')).toBe('');
    expect(repo.read('.git/hooks/unused/commit-msg')).toContain('switched this off');
    expect(succeeded(commitNothing(repo)).stderr).toBe('theirs ran as .husky/pre-commit\nafter\n');
    expect(commitNothing(repo, { env: { REFUSE: '1' } }).out).toContain('husky - pre-commit script failed');
    expect(succeeded(commitNothing(repo, { env: { REFUSE: '1', HUSKY: '0' } })).stderr).toBe('');
    repo.write({ '.git/home/husky/init.sh': 'export REFUSE=1\n' });
    expect(commitNothing(repo, { env: { XDG_CONFIG_HOME: join(repo.root, '.git/home') } }).code).toBe(1);
    expectGuarded(repo);
    repo.git('switch', '-q', 'old');
    expect(succeeded(commitNothing(repo)).stderr).toBe('theirs ran as .husky/pre-commit\nafter\n');
  });

  test('stays gated after husky alone has run, and so does its next worktree', () => {
    const repo = withHusky();
    runHusky(repo);
    expectGuarded(repo);
    expectGuarded(worktreeOf(repo));
    expect(repo.run('git', ['config', 'core.hooksPath']).stdout).toBe('');
  });

  test('can still load husky.sh in a new worktree', () => {
    const repo = withHusky({ '.husky/pre-commit': '#!/bin/sh\n. "$(dirname -- "$0")/_/husky.sh"\necho theirs ran\n' });
    const worktree = worktreeOf(repo);
    expect(succeeded(commitNothing(worktree)).out).toContain('theirs ran');
    expect(worktree.git('status', '--porcelain')).toBe('');
  });
});

test.each([
  ['core.hooksPath', (repo) => repo.git('config', 'core.hooksPath', 'tools/hooks')],
  [
    'a link',
    (repo) => {
      rmSync(join(repo.root, '.git/hooks'), { recursive: true });
      symlinkSync('../tools/hooks', join(repo.root, '.git/hooks'));
    },
  ],
])('tracked hooks that git reaches through %s run once, and a sparse checkout is gated without them', (_way, point) => {
  const repo = project(undefined, { 'web/page.js': '' });
  writeScript(repo, 'tools/hooks/pre-commit', '#!/usr/bin/env bash\necho theirs ran\n');
  repo.commit('Add a hook');
  point(repo);
  install(repo);
  expect(repo.git('ls-files', 'tools').split('\n')).toHaveLength(4);
  expect(succeeded(commitNothing(repo)).stderr).toBe('theirs ran\n');
  repo.git('sparse-checkout', 'set', 'web');
  expectGuarded(repo);
});

test("the pre-commit framework's script is left alone, and the gate becomes its legacy hook", () => {
  const repo = project(undefined, { 'package.json': {}, '.pre-commit-config.yaml': 'repos: []\n' });
  const script =
    '#!/usr/bin/env bash\n# File generated by pre-commit: https://pre-commit.com\nexec pre-commit hook-impl\n';
  writeScript(repo, '.git/hooks/pre-commit', script);
  succeeded(repo.gate('init'));
  expect(repo.read('.git/hooks/pre-commit')).toBe(script);
  repo.stage({ 'feature_list.json': { features: [] } });
  expect(repo.run('.git/hooks/pre-commit.legacy').out).toContain('features-kept');
});

test('lefthook gets commands that run the gate, and keeps its own', () => {
  const config = '# Ours\npre-commit:\n    commands:\n        lint:\n            run: eslint {staged_files} # fast\n';
  const repo = project(undefined, { 'package.json': {}, 'lefthook.yml': `${config}pre-push:\n` });
  writeScript(repo, '.git/hooks/commit-msg', '#!/bin/sh\necho another tool\n');
  install(repo);
  expect(repo.read('lefthook.yml').startsWith(config)).toBe(true);
  const hooks = parse(repo.read('lefthook.yml'));
  expect(Object.keys(hooks)).toEqual(['pre-commit', 'pre-push', 'pre-merge-commit']);
  // lefthook skips a command that has no files, as in a push of another branch.
  expect(hooks['pre-push'].commands['zz-harness-gate']).toEqual({
    run: 'sh .harness-gate/run hook pre-push "{1}" # {files}',
    files: 'git rev-parse --git-path HEAD',
    use_stdin: true,
  });
  expectGuarded(repo);
  repo.stage({ 'feature_list.json': { features: [] } });
  expect(repo.run('sh', ['-c', hooks['pre-commit'].commands['zz-harness-gate'].run]).out).toContain('features-kept');
});
