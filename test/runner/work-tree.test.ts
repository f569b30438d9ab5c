import { readdirSync, readFileSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { openRepository } from '../../src/git/repository.ts';
import { treeOfWorkTree } from '../../src/git/work-tree.ts';
import { feature, project, repoAt, scratch } from '../support/repo.ts';
import { canMountReadOnly, gateWithReadOnlyGit, withCommands } from './support.ts';

async function treeOf({ root }) {
  const opened = await openRepository(root);
  onTestFinished(() => opened.objects.close());
  return treeOfWorkTree(opened);
}

test('the tree of the work tree is what git add -A stages, and the git folder is left as it was', async () => {
  const repo = project(undefined, { '.gitignore': 'dist\n', gone: '', edited: 'a' });
  repo.git('config', 'core.splitIndex', 'true');
  repo.git('update-index', '--split-index');
  repo.write({ gone: null, edited: 'b', 'new/[x].js': '', 'dist/a': '' });
  const gitFolder = () => [readdirSync(join(repo.root, '.git')), readFileSync(join(repo.root, '.git/index'))];
  const before = gitFolder();
  const tree = await treeOf(repo);
  expect(gitFolder()).toEqual(before);
  repo.stage();
  expect(tree).toBe(repo.git('write-tree'));
});

test('it works before anything was ever staged', async () => {
  const repo = scratch();
  repo.write({ a: '' });
  expect(repo.git('ls-tree', '--name-only', await treeOf(repo))).toBe('a');
});

test('it sees an edit that left the size and the time of a fresh file as they were', async () => {
  const repo = project();
  repo.git('config', 'core.trustctime', 'false');
  const backdate = (path) => utimesSync(join(repo.root, path), 1e9, 1e9);
  repo.write({ a: 'old' });
  backdate('a');
  repo.stage();
  backdate('.git/index');
  repo.write({ a: 'new' });
  backdate('a');
  expect(repo.git('show', `${await treeOf(repo)}:a`)).toBe('new');
});

test('it leaves out a work tree or a clone inside this one, also one with no commit', async () => {
  const repo = project();
  repo.git('worktree', 'add', '-q', 'trees/a');
  repo.write({ 'trees/note': '', 'fresh [1]/a': '' });
  repoAt(join(repo.root, 'fresh [1]')).git('init', '-q');
  expect(repo.git('diff', '--name-only', 'HEAD', await treeOf(repo))).toBe('trees/note');
});

test('it keeps what a sparse checkout leaves out', async () => {
  const repo = project(undefined, { 'web/a': '', 'api/b': '' });
  repo.git('sparse-checkout', 'set', '--sparse-index', 'web');
  repo.write({ 'web/a': 'edited', 'outside/c': '' });
  expect(repo.git('diff', '--name-only', 'HEAD', await treeOf(repo))).toBe('web/a');
});

test.skipIf(!canMountReadOnly())(
  'a pass is proven where the git folder is read-only, and its commit repeats nothing',
  () => {
    const features = [feature('F-1', { verify: 'echo ran >> "$TRACE"; test -f src/work.js' })];
    const repo = withCommands({ check: 'true' }, { features });
    repo.write({ 'src/work.js': '', 'session-handoff.md': 'F-1 now works, and nothing is left to do.' });
    expect(gateWithReadOnlyGit(repo, 'pass', 'F-1').out).toContain('Level: tested');
    repo.stage();
    expect([repo.gate('check').code, repo.trace()]).toEqual([0, ['ran', 'ran']]);
  },
);
