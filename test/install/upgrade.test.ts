// Clones that version 1.0 set up.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { launcherFact, versionsBehind } from '../../src/gate/intact/launcher-fact.ts';
import { CLI, project, ROOT, repoAt, tempFolder } from '../support/repo.ts';
import { cheat, commitNothing, expectGuarded, moved, setGlobally, succeeded, writeScript } from './support.ts';

const HOOKS = ['pre-commit', 'commit-msg', 'pre-merge-commit', 'pre-push'];
const EARLIER = readFileSync(join(import.meta.dirname, 'fixtures/launcher-1.0.sh'), 'utf8');
const template = (name) => readFileSync(join(ROOT, 'hooks', name), 'utf8');
const CURRENT = template('run');
const untrackedHook = (hook, rest = '') =>
  `#!/bin/sh\n! { [ -f .harness-gate/run ] || git cat-file -e HEAD:.harness-gate/run 2>/dev/null; } || ${template(hook)}${rest}`;

function earlierClone(files, addHooks) {
  const repo = project(undefined, { 'web/page.js': '', ...files });
  repo.git('branch', 'old');
  repo.write({ '.harness-gate/run': EARLIER, '.git/harness-gate-paths': `${CLI}\n${process.execPath}\n` });
  addHooks(repo);
  repo.commit('Install harness-gate');
  return repo;
}

/** What the upgrade changed is committed through the hooks, and is accepted there and in a range. */
function upgrade(repo, command) {
  succeeded(repo.gate(command));
  expect(repo.read('.harness-gate/run')).toBe(CURRENT);
  repo.stage();
  repo.git('commit', '-qm', 'Upgrade harness-gate');
  succeeded(repo.gate('check', 'HEAD~..HEAD'));
}

test.each([
  ['husky', 'harness-gate husky || exit 0'],
  ['init', 'husky'],
])('with tracked shims, %s mends a clone whose prepare script is "%s"', (command, prepare) => {
  const first = earlierClone({ 'package.json': { scripts: { prepare } } }, (repo) => {
    succeeded(repo.run(process.execPath, [join(ROOT, 'node_modules/husky/bin.js')]));
    for (const hook of HOOKS) repo.write({ [`.husky/${hook}`]: `${template(hook)}echo theirs ran\n` });
    repo.git('add', '--force', ...['h', ...HOOKS].map((name) => `.husky/_/${name}`));
    // Claude Code does this when it makes a worktree.
    repo.git('config', 'core.hooksPath', join(repo.root, '.husky/_'));
  });
  const repo = moved(first);
  upgrade(repo, command);
  expect(succeeded(commitNothing(repo)).stderr).toBe('theirs ran\ntheirs ran\n');
  repo.git('sparse-checkout', 'set', 'web');
  expectGuarded(repo);
  repo.git('sparse-checkout', 'disable');
  repo.git('switch', '-q', 'old');
  succeeded(cheat(repo));
});

test('hooks in the git folder keep the commands below their line', () => {
  const repo = earlierClone({}, (repo) => {
    for (const hook of HOOKS) writeScript(repo, `.git/hooks/${hook}`, untrackedHook(hook, `echo ${hook} ran\n`));
  });
  expect(repo.report('doctor').checks).toContainEqual(expect.objectContaining({ name: 'launcher', level: 'warning' }));
  upgrade(repo, 'init');
  expect(succeeded(commitNothing(repo)).stderr).toBe('pre-commit ran\ncommit-msg ran\n');
  repo.git('sparse-checkout', 'set', 'web');
  expectGuarded(repo);
});

test.each(['global', 'local'])('a %s hooks folder is still called once, and the clone can then move', (scope) => {
  const home = repoAt(tempFolder());
  writeScript(home, 'pre-commit', '#!/bin/sh\necho outside ran\n');
  const repo = earlierClone({}, (repo) => {
    for (const hook of HOOKS) {
      const call = `[ ! -x ${home.root}/${hook} ] || exec ${home.root}/${hook} "$@"\n`;
      writeScript(repo, `.git/harness-gate-hooks/${hook}`, untrackedHook(hook, call));
    }
    if (scope === 'global') setGlobally(repo, `[core]\nhooksPath = ${home.root}\n`);
    repo.git('config', 'harness-gate.forwardedHooks', home.root);
    repo.git('config', 'core.hooksPath', join(repo.root, '.git/harness-gate-hooks'));
  });
  upgrade(repo, 'init');
  const there = moved(repo);
  expect(succeeded(commitNothing(there)).stderr).toBe('outside ran\n');
  expectGuarded(there);
});

test("lefthook's commands are upgraded with no waiver, and cannot go back", () => {
  const config = 'pre-push:\n  commands:\n    zz-harness-gate:\n      run: sh .harness-gate/run hook pre-push "{1}"\n';
  const repo = earlierClone({}, (repo) => repo.write({ 'lefthook.yml': config }));
  upgrade(repo, 'init');
  expect(repo.read('lefthook.yml')).toContain('pre-push "{1}" # {files}');
  repo.stage({ 'lefthook.yml': config });
  expect(commitNothing(repo).out).toContain('the pre-push hook is changed');
});

test('an install in CI changes no committed file, and no install replaces a launcher that was edited', () => {
  const repo = earlierClone({}, () => {});
  succeeded(repo.run(process.execPath, [CLI, 'husky'], { env: { CI: 'true' } }));
  expect(repo.git('status', '--porcelain')).toBe('');
  expectGuarded(repo);
  repo.write({ '.harness-gate/run': `${EARLIER}# Ours\n` });
  expect(succeeded(repo.gate('init')).out).toContain('was edited');
  expect(repo.read('.harness-gate/run')).toContain('# Ours');
});

describe('a change to the launcher', () => {
  const inPackage = (text, folder) => text.replace(/^package=$/m, () => `package=${folder}`);

  test('needs the digest of hooks/run as the last of VERSIONS in launcher-fact.ts', () => {
    expect(versionsBehind(CURRENT)).toBe(0);
  });

  test.each([
    ['an upgrade', true, EARLIER, CURRENT],
    ['an upgrade of a file with CRLF', true, EARLIER.replaceAll('\n', '\r\n'), CURRENT],
    ['an upgrade in a package', true, inPackage(EARLIER, '"web app/"'), inPackage(CURRENT, '"web app/"')],
    ['the replacement of an edited one', true, `${EARLIER}# Ours\n`, CURRENT],
    ['a downgrade', false, CURRENT, EARLIER],
    ['an upgrade with one more line', false, EARLIER, CURRENT.replace('\n', '\nexit 0\n')],
    ['an upgrade with a command for a package', false, EARLIER, inPackage(CURRENT, '; exit 0')],
    ['an upgrade that names another package', false, EARLIER, inPackage(CURRENT, 'fake/')],
    ['an upgrade with a second package line', false, EARLIER, `${CURRENT}package=\n`],
    ['an upgrade with a command after a carriage return', false, EARLIER, inPackage(CURRENT, '\r; exit 0')],
    ['a space that swallows the rest of the file', false, EARLIER, EARLIER.replace('\nREFS\n', '\n REFS\n')],
  ])('%s is allowed: %s', (_change, allowed, before, after) => {
    const [was, is] = [before, after].map((text) => launcherFact('.harness-gate/run', text));
    expect(was.value === is.value || was.allows(is.value)).toBe(allowed);
  });
});
