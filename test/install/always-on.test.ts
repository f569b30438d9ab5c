// The ways in which hooks go silently off, or get in the way.
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { feature, project, repoAt, tempFolder } from '../support/repo.ts';
import {
  addRemote,
  cheat,
  commitNothing,
  everyFile,
  expectGuarded,
  gated,
  install,
  moved,
  setGlobally,
  succeeded,
  worktreeOf,
  writeScript,
} from './support.ts';

const TRIMMED = { 'feature_list.json': { features: [feature('F-1')] } };

describe.each([
  ['plain', '.git/hooks'],
  ['husky', '.husky'],
])('%s hooks', (kind, folder) => {
  test('fire in a new worktree, in a moved clone, after git clean, and above an exit 0', () => {
    const repo = moved(gated(kind));
    expect(repo.run('git', ['config', 'core.hooksPath']).stdout).toBe('');
    expectGuarded(worktreeOf(repo));
    repo.git('clean', '-qfdx');
    appendFileSync(join(repo.root, folder, 'pre-commit'), 'exit 0\n');
    expectGuarded(repo);
  });

  test('fire in a sparse checkout, where init replaces no file that is hidden', () => {
    const repo = gated(kind);
    repo.git('sparse-checkout', 'set', 'web');
    expectGuarded(repo);
    repo.write({ 'web/page.js': 'work' });
    repo.git('commit', '-qam', 'F-1: work');
    succeeded(repo.gate('init'));
    expect(repo.git('status', '--porcelain')).toBe('');
    expect(succeeded(repo.gate('doctor')).out).toContain('git sparse-checkout add .harness-gate');
  });

  test('let a branch from before the gate be, but not a deleted launcher', () => {
    const repo = gated(kind);
    repo.write({ '.harness-gate/run': null });
    expect(cheat(repo).out).toContain('features-kept');
    repo.git('switch', '-q', 'old');
    repo.write({ '.git/harness-gate-paths': null });
    succeeded(cheat(repo));
    addRemote(repo);
    repo.git('push', '-q', 'origin', 'old');
  });

  test('judge a push of another branch from a branch from before the gate', () => {
    const repo = gated(kind);
    addRemote(repo);
    repo.git('push', '-q', 'origin', 'main');
    repo.commit('F-1: trim the list', TRIMMED);
    repo.git('switch', '-q', 'old');
    const { code, out } = repo.run('git', ['push', 'origin', 'main']);
    expect(out).toContain('features-kept');
    expect(code).not.toBe(0);
  });

  describe('and Git LFS', () => {
    function withLfs() {
      const repo = gated(kind);
      writeScript(
        repo,
        '.git/bin/git-lfs',
        '#!/bin/sh\n[ "$1" != pre-push ] || { echo "$1 $2"; cat; } >>.git/lfs.log\n',
      );
      repo.write({ '.git/lfs.log': '' });
      repo.env.PATH = `${repo.root}/.git/bin:${repo.env.PATH}`;
      addRemote(repo);
      return repo;
    }
    const OBJECT = { '.git/lfs/objects/ab/cd/abcd': '' };
    const ONE_CALL = /^pre-push origin\nrefs\/heads\/main \w+ refs\/heads\/main \w+\n$/;

    test('call it for a push once the clone has objects, whatever HUSKY says', () => {
      const repo = withLfs();
      repo.git('push', '-q', 'origin', 'old');
      repo.write(OBJECT);
      succeeded(repo.run('git', ['push', 'origin', 'main'], { env: { HUSKY: '0' } }));
      expect(repo.read('.git/lfs.log')).toMatch(ONE_CALL);
    });

    test('call it only once where it has a hook of its own', () => {
      const repo = withLfs();
      repo.write(OBJECT);
      writeScript(repo, '.git/hooks/pre-push', '#!/bin/sh\ngit lfs pre-push "$@"\n');
      succeeded(repo.gate('husky'));
      repo.git('push', '-q', 'origin', 'main');
      expect(repo.read('.git/lfs.log')).toMatch(ONE_CALL);
    });
  });
});

test('hooks fire in a submodule, whose .git is a file', () => {
  const outer = project();
  outer.git('-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', project().root, 'inner');
  const inner = repoAt(join(outer.root, 'inner'));
  install(inner);
  expectGuarded(inner);
});

test('hooks survive a checkout with core.autocrlf', () => {
  const repo = gated('husky');
  repo.git('config', 'core.autocrlf', 'true');
  const worktree = worktreeOf(repo);
  expect(worktree.read('.husky/pre-commit')).toContain('\r\n');
  expectGuarded(worktree);
});

test("removing the gate's line from a tracked hook is a finding", () => {
  const repo = gated('husky');
  repo.stage({ '.husky/commit-msg': 'true\n' });
  expect(repo.run('git', ['commit', '-m', 'Tidy']).out).toContain('gate-intact');
});

describe('a hooks folder outside the repository', () => {
  function outside() {
    const home = repoAt(tempFolder());
    for (const hook of ['pre-commit', 'post-commit'])
      writeScript(home, `it's $mine/${hook}`, `#!/bin/sh\necho outside ${hook}\n`);
    return { home, folder: `${home.root}/it's $mine` };
  }

  test.each([
    ['globally', (repo, folder) => setGlobally(repo, `[core]\nhooksPath = ${folder}\n`)],
    ['in the clone', (repo, folder) => repo.git('config', 'core.hooksPath', folder)],
  ])('that is set %s is called and never edited, in a moved clone and its worktrees', (_where, set) => {
    const { home, folder } = outside();
    const before = everyFile(home);
    const first = project(undefined, { 'package.json': {} });
    set(first, folder);
    install(first);
    expect(first.gate('init').out).toContain('Nothing to change');
    const repo = moved(first);
    for (const place of [repo, worktreeOf(repo)]) {
      expect(commitNothing(place).out).toMatch(/^outside pre-commit\noutside post-commit/m);
      expectGuarded(place);
    }
    expect(everyFile(home)).toEqual(before);
  });

  test("may call the hook in the clone's git folder", () => {
    const { home, folder } = outside();
    writeScript(home, "it's $mine/pre-commit", '#!/bin/sh\necho outside\nexec .git/hooks/pre-commit\n');
    const repo = gated();
    repo.git('config', 'core.hooksPath', folder);
    succeeded(repo.gate('husky'));
    expect(succeeded(commitNothing(repo)).out.match(/^outside$/gm)).toHaveLength(1);
  });
});

test('init and prepare work in a shell that sets core.hooksPath for every command', () => {
  const repo = project(undefined, { 'package.json': {} });
  Object.assign(repo.env, { GIT_CONFIG_COUNT: '1', GIT_CONFIG_KEY_0: 'core.hooksPath', GIT_CONFIG_VALUE_0: '' });
  install(repo);
  succeeded(repo.gate('husky'));
  expect(succeeded(repo.gate('doctor')).out).toContain('this environment sets core.hooksPath');
  repo.env.GIT_CONFIG_COUNT = '0';
  expectGuarded(repo);
});
