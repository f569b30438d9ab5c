// The packed tarball, installed by npm, with real commits.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { copyOf, feature, packedTarball, passing, ROOT, repoAt, scratch, tempFolder } from '../support/repo.ts';
import { expectGuarded, installPackage, succeeded } from './support.ts';

const SLOW = 300_000;
const START = { 'feature_list.json': { features: [feature('F-1'), feature('F-2')] } };

test.each([
  ['git commit', (repo) => repo.git('add', '-A') || []],
  ['git commit -a', () => ['-a']],
  ['git commit <paths>', () => ['feature_list.json', 'session-handoff.md', 'app.js']],
])(
  'each of the five checks refuses, and an honest commit passes, through %s',
  (_form, select) => {
    const repo = copyOf('packed', () => {
      const repo = scratch();
      const scripts = { check: 'node --check app.js', build: 'node app.js' };
      repo.commit('Start', { ...START, 'package.json': { scripts }, 'app.js': '' });
      installPackage(repo);
      return repo;
    });
    const installed = repo.git('rev-parse', 'HEAD');
    const list = (...features) => ({ 'feature_list.json': { features } });
    const honest = {
      ...list(passing('F-1'), feature('F-2')),
      'session-handoff.md': `${repo.read('session-handoff.md')}\nF-1 works; F-2 is next.\n`,
      'app.js': 'console.log("F-1");\n',
    };
    const commit = (files, message = 'F-1: build it') => {
      repo.write({ ...honest, ...files });
      return repo.run('git', ['commit', '-m', message, ...select(repo)]);
    };

    for (const [rule, files, message] of [
      ['list-valid', list(passing('F-1'), feature('F-2', { passes: 'no' }))],
      ['evidence', list(feature('F-1', { passes: true }), feature('F-2'))],
      ['features-kept', list(passing('F-1'))],
      ['definitions-frozen', list(passing('F-1', { description: 'Something easier' }), feature('F-2'))],
      ['handoff-updated', { 'session-handoff.md': repo.read('session-handoff.md') }],
      ['message-cites', {}, 'Various changes'],
      ['commands-green', { 'app.js': 'throw new Error("the build " + "broke");\n' }],
    ]) {
      const { code, out } = commit(files, message);
      expect(out.match(/(?<=✖ )[a-z-]+/g), out).toEqual([rule]);
      expect(code).not.toBe(0);
      if (rule === 'commands-green') expect(out).toContain('the build broke');
    }
    expect(repo.git('rev-parse', 'HEAD')).toBe(installed);

    succeeded(commit({}));
    expect(repo.git('show', '--format=', '--name-only').split('\n')).toEqual(Object.keys(honest).sort());
    expect(commit(list(feature('F-1'), feature('F-2'))).out).toContain('✖ passes-forward');
  },
  SLOW,
);

test(
  'a package below the git root guards the repository, a new worktree and a fresh clone',
  () => {
    const repo = scratch();
    repo.commit('Start', { ...START, 'web app/package.json': { name: 'web', scripts: { check: 'node --version' } } });
    installPackage(repo, 'web app');
    expect(JSON.parse(repo.read('harness-gate.json')).commands).toEqual({ check: 'cd "web app" && npm run check' });
    repo.write({ '.git/harness-gate-paths': null });
    expectGuarded(repo);

    const worktree = repoAt(join(tempFolder(), 'linked'));
    repo.git('worktree', 'add', '-q', worktree.root);
    expect(existsSync(join(worktree.root, 'web app/node_modules'))).toBe(false);
    expectGuarded(worktree);

    const clone = repoAt(tempFolder());
    clone.git('clone', '-q', repo.root, '.');
    succeeded(clone.run('npm', ['ci', '--omit=dev', '--no-audit'], { cwd: 'web app' }));
    expect(existsSync(join(clone.root, '.git/hooks/pre-commit'))).toBe(false);
    succeeded(clone.run('npm', ['ci', '--prefer-offline', '--no-audit'], { cwd: 'web app' }));
    expect(clone.git('status', '--porcelain')).toBe('');
    expectGuarded(clone);
  },
  SLOW,
);

test(
  'a global install guards a project that has no package.json',
  () => {
    const repo = scratch();
    repo.commit('Start', START);
    const prefix = tempFolder();
    succeeded(repo.run('npm', ['install', '--global', '--prefix', prefix, '--prefer-offline', packedTarball()]));
    succeeded(repo.run(join(prefix, 'bin/harness-gate'), ['init']));
    repo.stage();
    repo.git('commit', '-qm', 'Install harness-gate');
    expectGuarded(repo);
    repo.write({ '.git/harness-gate-paths': null });
    expectGuarded(repo, { env: { PATH: `${prefix}/bin:${repo.env.PATH}` } });
  },
  SLOW,
);

test(
  'the demo shows five refusals and an accepted commit',
  () => {
    const { out } = succeeded(repoAt(ROOT).run(process.execPath, ['scripts/demo.mjs', packedTarball()]));
    for (const rule of ['list-valid', 'evidence', 'handoff-updated', 'message-cites', 'commands-green'])
      expect(out).toContain(`✖ ${rule}`);
    expect(out).toMatch(/\[main \w+\] F-1: send a message/);
  },
  SLOW,
);
