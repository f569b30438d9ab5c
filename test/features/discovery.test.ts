import { expect, test } from 'vitest';
import { isArchived } from '../../src/features/discover.ts';
import { feature } from '../support/repo.ts';
import { CONFIG, LIST, verdictOn } from '../support/tables.ts';

const listsAt = (paths) => Object.fromEntries(paths.map((path) => [path, [feature('F-1')]]));
const listsOf = async (change) => (await verdictOn(change)).features.map(({ list }) => list);
const discovered = (paths, config) => listsOf({ base: { [LIST]: undefined }, config, files: listsAt(paths) });
const FOLDERS = ['docs', 'harness', '.harness', '.claude', 'ralph', 'scripts/ralph'];

test.each([
  ...['feature_list.json', 'feature-list.json', 'prd.json', 'Feature_List.JSON'].map((name) => [name, []]),
  ...FOLDERS.map((folder) => [`${folder}/prd.json`, []]),
  ['feature_list.json', ['prd.json', 'docs/feature_list.json']],
  ['docs/feature-list.json', ['prd.json', 'src/feature_list.json']],
  ['prd.json', ['ralph/prd.json', 'docs/prd.json']],
])('%s is the list, beside %j', async (path, others) => {
  expect(await discovered([path, ...others])).toEqual([path]);
});

test.each([
  [['feature_list.json', 'feature-list.json'], 'could each be the feature list'],
  [['docs/prd.json', 'ralph/prd.json'], 'could each be the feature list'],
  [['src/feature_list.json', 'features.json'], 'No feature list'],
])('%j is an error that names --list', async (paths, cause) => {
  await expect(discovered(paths)).rejects.toMatchObject({
    message: expect.stringContaining(cause),
    fix: expect.stringContaining('--list'),
  });
});

test('featureLists overrides discovery, however its paths are spelled', async () => {
  const featureLists = ['./api/todo.json', 'web\\todo.json'];
  expect(await discovered([LIST, 'api/todo.json', 'web/todo.json'], { featureLists })).toEqual([
    'api/todo.json',
    'web/todo.json',
  ]);
});

test("the parent's list stays the list when a better name appears", async () => {
  const base = { [LIST]: undefined, [CONFIG]: undefined, ...listsAt(['docs/prd.json']) };
  expect(await listsOf({ base, files: listsAt([LIST]) })).toEqual(['docs/prd.json']);
});

test.each([
  ['archive/2026/prd.json', true],
  ['feature_list.old.json', true],
  ['docs/Backup/prd.json', true],
  ['scaffold/prd.json', false],
  ['bakery/feature_list.json', false],
])('%s is an archive: %s', (path, archived) => {
  expect(isArchived(path)).toBe(archived);
});
