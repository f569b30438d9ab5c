import { expect, test } from 'vitest';
import { feature, project } from '../support/repo.ts';
import { rangeVerdict } from '../support/tables.ts';
import { found, LIST, list } from '../support/verdicts.ts';

/** What `git subtree add` and `git subtree pull` do, which not every git has installed. */
function mergeInto(repo, folder, side) {
  repo.git('merge', '-q', '-s', 'ours', '--no-commit', '--allow-unrelated-histories', side);
  repo.git('rm', '-rq', '--ignore-unmatch', folder);
  repo.git('read-tree', `--prefix=${folder}/`, '-u', side);
  return repo.commit('Bring in the fan');
}

test("another project's list and commits are not judged as ours, when it is added or pulled again", async () => {
  const repo = project();
  const start = repo.git('rev-parse', 'HEAD');
  const other = project([feature('F-1', { description: 'Spin' })], { 'harness-gate.json': {} });
  other.commit('Spins', list(feature('F-1', { description: 'Spin', passes: true })));
  repo.git('fetch', '-q', other.root, 'main');
  const added = mergeInto(repo, 'libs/fan', 'FETCH_HEAD');
  expect(found(await rangeVerdict(repo, start, added))).toEqual([]);

  other.commit('New plan', list(feature('B-2')));
  repo.git('fetch', '-q', other.root, 'main');
  expect(found(await rangeVerdict(repo, added, mergeInto(repo, 'libs/fan', 'FETCH_HEAD')))).toEqual([]);
  expect(repo.report('audit')).toMatchObject({ findings: [], total: 3 });
});

test('a branch of our own loses no feature by having its list put into a folder', () => {
  const repo = project([feature('F-1')]);
  repo.git('checkout', '-qb', 'topic');
  repo.commit('Plan', list(feature('F-1'), feature('F-2')));
  repo.git('checkout', '-q', 'main');
  mergeInto(repo, 'attic', 'topic');
  expect(repo.report('audit').findings).toMatchObject([{ rule: 'features-kept', feature: 'F-2', file: LIST }]);
});
