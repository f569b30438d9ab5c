import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { feature, passing, repoAt, tempFolder } from '../support/repo.ts';
import { found, HANDOFF, LIST, list, withPassing } from '../support/verdicts.ts';
import { resolved, withDriver } from './support.ts';

const risk = (text) => ({ [HANDOFF]: `# Handoff\n\n## Risks\n\n- ${text}\n` });
const oneLineEach = ({ [LIST]: { features } }) => ({
  [LIST]: `[\n${features.map((one) => JSON.stringify(one)).join(',\n')}\n]\n`,
});

/** main and topic each have one commit, and main is checked out. */
function diverged(ours, theirs, files = {}, messages = ['F-1: send', 'F-2: edit']) {
  const repo = withDriver(files);
  repo.git('checkout', '-q', '-b', 'topic');
  repo.commit(messages[1], theirs);
  repo.git('checkout', '-q', 'main');
  repo.commit(messages[0], ours);
  return repo;
}

const neighbours = () =>
  diverged(
    { ...oneLineEach(withPassing('F-1')), ...risk('Sending is slow') },
    { ...oneLineEach(withPassing('F-2')), ...risk('Editing loses accents') },
    oneLineEach(withPassing()),
  );

test.each([
  ['merge', [['merge', '--no-edit', 'topic']]],
  ['rebase', [['rebase', 'topic']]],
  ['rebase by patches', [['rebase', '--apply', 'topic']]],
  ['cherry-pick', [['cherry-pick', 'topic']]],
  [
    'squash',
    [
      ['merge', '--squash', 'topic'],
      ['commit', '-m', 'F-2: edit'],
    ],
  ],
])('%s joins two passes, and the hooks and the audit accept it', (_name, commands) => {
  const repo = neighbours();
  for (const args of commands) repo.git(...args);
  expect(repo.read(LIST)).toBe(oneLineEach(withPassing('F-1', 'F-2'))[LIST]);
  expect(repo.read(HANDOFF).match(/^- .*/gm).sort()).toEqual(['- Editing loses accents', '- Sending is slow']);
  expect(found(repo.report('audit'))).toEqual([]);
});

test('it serves a linked work tree, from any of its folders', () => {
  const repo = neighbours();
  const linked = repoAt(join(tempFolder(), 'linked'));
  repo.git('worktree', 'add', '-q', linked.root, 'topic');
  expect(linked.run('git', ['merge', '--no-edit', 'main'], { cwd: '.harness-gate' }).code).toBe(0);
  expect(linked.read(LIST)).toBe(oneLineEach(withPassing('F-1', 'F-2'))[LIST]);
});

test('it serves the configured files, whatever their names, and no others', () => {
  const [path, note] = ["plan/it's [all] ü.json", 'shifts/today.md'];
  const side = (id, other) => ({
    [path]: [feature('F-1'), feature(id)],
    [note]: `${other}\n`,
    [HANDOFF]: `${other}\n`,
  });
  const config = { commands: {}, featureLists: [path], handoff: { files: ['shifts/*.{md,txt}'] } };
  const repo = diverged(side('F-2', 'ours'), side('F-3', 'theirs'), {
    [path]: [feature('F-1')],
    [note]: 'base\n',
    'harness-gate.json': config,
  });
  repo.run('git', ['merge', 'topic']);
  expect(repo.git('diff', '--name-only', '--diff-filter=U')).toBe(HANDOFF);
  expect([JSON.parse(repo.read(path)).length, repo.read(note)]).toEqual([3, 'ours\ntheirs\n']);
});

test('a real conflict stops the merge, and doing what it says passes the gate', () => {
  const three = withPassing()[LIST].features;
  const [ours, theirs] = ['Search', 'Export'].map((description) => feature('F-4', { description }));
  const repo = diverged(list(...three, ours), list(...three, theirs));
  const { code, stderr } = repo.run('git', ['merge', 'topic']);
  expect(code).toBe(1);
  expect(stderr).toMatch(/ID F-4: "Search" and "Export"\.\n +Fix: keep both.*\n.*git add feature_list\.json/);
  expect(repo.read(LIST)).toMatch(/<{7} ours\n {4}\{\n.*Search.*\n={7}\n.*Export.*\n {4}\}\n>{7} theirs/s);
  repo.stage(list(...three, ours, { ...theirs, id: 'F-5' }));
  repo.git('commit', '--no-edit');
});

test.each([
  ['a new step', { steps: ['Also offline'] }],
  ['a block', { blocked_reason: 'Needs an API key' }],
])('a merge may drop a pass that conflicts with %s', (_name, change) => {
  const repo = diverged(list(passing('F-1')), list(feature('F-1', change)), list(feature('F-1')));
  expect(repo.run('git', ['merge', 'topic']).code).toBe(1);
  const conflicted = repo.read(LIST);
  const verdicts = ['ours', 'theirs'].map((side) => {
    repo.stage({ [LIST]: resolved(conflicted, side) });
    return found(repo.report('check'));
  });
  // Dropping the other side's step is a change of definition, as in any commit.
  expect(verdicts).toEqual([change.steps ? ['definitions-frozen F-1'] : [], []]);
});

test('a merge may not drop a pass for a side that only made a note', () => {
  const noted = list(feature('F-1', { note: 'Looks hard' }));
  const repo = diverged(list(passing('F-1')), noted, list(feature('F-1')));
  repo.run('git', ['merge', '--no-commit', 'topic']);
  repo.stage(noted);
  expect(found(repo.report('check'))).toEqual(['passes-forward F-1']);
});

test.each([
  ['the gate is not installed', (repo) => repo.write({ '.harness-gate/run': 'echo not installed >&2; exit 2\n' })],
  ['the launcher is gone', (repo) => rmSync(join(repo.root, '.harness-gate/run'))],
  ['the gate crashes', (repo) => repo.write({ '.harness-gate/run': 'exit 1\n' })],
])("git's own merge takes over if %s", (_name, breakIt) => {
  const repo = diverged({ ...withPassing('F-1'), ...risk('Ours') }, { ...withPassing('F-3'), ...risk('Theirs') });
  breakIt(repo);
  const { code, stderr } = repo.run('git', ['merge', 'topic']);
  expect([code, stderr]).toEqual([1, '']);
  expect(JSON.parse(repo.read(LIST))).toEqual(withPassing('F-1', 'F-3')[LIST]);
  expect(repo.read(HANDOFF)).toMatch(/<{7} ours\n.*Ours\n={7}\n.*Theirs\n>{7} theirs/s);
});

test('a list that a side broke is left to git, with a word on why', () => {
  const repo = diverged(list(passing('F-1')), { [LIST]: '{ "features": [\n' });
  expect(repo.run('git', ['merge', 'topic']).stderr).toContain("left feature_list.json to git's own merge");
  expect(repo.read(LIST)).toContain('<<<<<<< ours');
});

test("the set-up keeps a clone's attributes and the project's choice, and is done once", () => {
  const repo = withDriver({ '.gitattributes': 'progress.txt text merge=union\n' });
  const path = '.git/info/attributes';
  repo.write({ [path]: `*.png binary\n${repo.read(path)}` });
  const before = repo.read(path);
  expect(repo.gate('init', '--no-ids').stdout).not.toMatch(/attributes|driver/);
  expect(repo.read(path)).toBe(before);
  expect(repo.git('check-attr', 'merge', LIST, 'progress.txt', 'src/progress.md').replace(/.*: /g, '')).toBe(
    'harness-gate\nunion\nunspecified',
  );
});
