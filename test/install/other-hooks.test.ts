// The gate beside the hooks that a repository already has.
import { existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { feature, project, repoAt, tempFolder } from '../support/repo.ts';
import { everyFile, expectGuarded, install, succeeded, writeScript } from './support.ts';

const commitNothing = (repo, options) => repo.run('git', ['commit', '--allow-empty', '-m', 'F-1: nothing'], options);
const NODE_HOOK = "#!/usr/bin/env node\nconsole.log('theirs ran');\nprocess.exit(process.env.REFUSE ? 1 : 0);\n";

test.each([
  ['ends with its verdict', '#!/bin/sh\necho theirs ran\n[ -z "$REFUSE" ]'],
  ['relies on -e', '#!/bin/sh -e\necho theirs ran\ntest -z "$REFUSE"\ntrue\n'],
  ['changes folder and exits', '#!/bin/sh\nset -u\ncd /\necho theirs ran\nprintenv REFUSE && exit 3\nexit 0\n'],
  ['execs', '#!/usr/bin/env sh\necho theirs ran\nexec test -z "$REFUSE"\n'],
  ['is no shell script', NODE_HOOK],
])('a hook that %s still runs and still refuses, and so does the gate', (_kind, script) => {
  const repo = project(undefined, { 'package.json': {} });
  writeScript(repo, '.git/hooks/pre-commit', script);
  install(repo);
  expect(existsSync(join(repo.root, '.husky'))).toBe(false);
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
  const remote = tempFolder();
  repo.git('init', '-q', '--bare', remote);
  repo.git('remote', 'add', 'origin', remote);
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

test('an existing husky keeps its hooks and its prepare script', () => {
  const manifest = { scripts: { prepare: 'husky' } };
  const repo = project(undefined, { 'package.json': manifest, '.husky/pre-commit': 'echo theirs ran\n' });
  install(repo);
  expect(JSON.parse(repo.read('package.json'))).toEqual(manifest);
  expect(commitNothing(repo).out).toContain('theirs ran');
  expectGuarded(repo);
});

test('a global hooks folder is called and never edited', () => {
  const home = repoAt(tempFolder());
  for (const hook of ['pre-commit', 'post-commit'])
    writeScript(home, `my hooks/${hook}`, `#!/bin/sh\necho global ${hook}\n`);
  home.write({ config: `[core]\nhooksPath = ${home.root}/my hooks\n` });
  const before = everyFile(home);
  const repo = project(undefined, { 'package.json': {} });
  repo.env.GIT_CONFIG_GLOBAL = join(home.root, 'config');
  install(repo);
  expect(commitNothing(repo).out).toMatch(/global pre-commit\nglobal post-commit/);
  expectGuarded(repo);
  expect(repo.gate('init').out).toContain('Nothing to change');
  expect(everyFile(home)).toEqual(before);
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
  expect(hooks['pre-push'].commands['zz-harness-gate'].use_stdin).toBe(true);
  expectGuarded(repo);
  repo.stage({ 'feature_list.json': { features: [] } });
  expect(repo.run('sh', ['-c', hooks['pre-commit'].commands['zz-harness-gate'].run]).out).toContain('features-kept');
});
