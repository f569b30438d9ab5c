import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { project, repoAt, tempFolder } from '../support/repo.ts';
import { found, HANDOFF, withPassing } from '../support/verdicts.ts';

const config = (handoff = {}) => ({ 'harness-gate.json': { commands: {}, handoff: { perBranch: true, ...handoff } } });
const note = (risk) => `## Broken Or Unverified\n\n- ${risk}\n`;

function passOn(repo, branch, id, risk) {
  repo.git('checkout', '-q', '-b', branch, 'main');
  expect(repo.gate('pass', id, '--evidence', `ran the ${id} test: 3 passed`).stdout).toContain(`progress/${branch}.md`);
  repo.commit(`${id}: build it`, { [`progress/${branch}.md`]: note(risk) });
  repo.git('checkout', '-q', 'main');
}

test('neighbouring passes merge with no driver, status shows every risk, and folding keeps them', () => {
  const repo = project([], config());
  const ids = ['Send', 'Edit', 'Delete'].map((text) => repo.report('add', `A user can ${text} a message`).id);
  repo.commit('Plan the work');
  const risks = { 'fix/handoff': 'Sending is slow', edit: 'Editing loses accents', erase: 'Deleting is final' };
  for (const [at, [branch, risk]] of Object.entries(risks).entries()) passOn(repo, branch, ids[at], risk);
  repo.git('merge', 'fix/handoff');
  repo.git('merge', '--no-edit', 'edit');
  repo.git('merge', '--squash', 'erase');
  repo.commit(`${ids[2]}: build it`);
  const { stdout } = repo.gate('status');
  for (const risk of Object.values(risks)) expect(stdout).toContain(risk);

  expect(repo.gate('handoff', '--fold').code).toBe(0);
  expect(repo.read(HANDOFF)).toBe(
    '# Handoff\n\nNothing is built yet.\n\n## Broken Or Unverified\n\n- Editing loses accents\n- Deleting is final\n- Sending is slow\n',
  );
  repo.commit('Fold the notes');
  expect(repo.git('ls-files', 'progress')).toBe('');
  expect(found(repo.report('audit'))).toEqual([]);
});

test('a note stays while its branch is unmerged, or has written more in it', () => {
  const repo = project(undefined, config());
  passOn(repo, 'goes-on', 'F-1', 'One');
  repo.git('merge', 'goes-on');
  repo.git('checkout', '-q', 'goes-on');
  repo.commit('Note more', { 'progress/goes-on.md': note('Two') });
  repo.git('checkout', '-q', 'main');
  passOn(repo, 'below', 'F-2', 'Three');
  repo.git('checkout', '-q', '-b', 'stacked', 'below');
  repo.write({ 'progress/stacked.md': note('Four') });
  expect(repo.gate('handoff', '--fold').stdout).toMatch(
    /No merged branch.*\n.*below.md, progress\/goes-on.md, progress\/stacked.md/,
  );
  expect(repo.git('status', '--porcelain')).toBe('?? progress/stacked.md');
});

test('a note counts beside configured handoffs, and a refusal names it', () => {
  const repo = project(undefined, config({ files: [HANDOFF] }));
  repo.git('checkout', '-q', '-b', 'topic');
  repo.stage(withPassing('F-1'));
  expect(repo.gate('check').stdout).toContain('write in progress/topic.md');
  repo.stage({ 'progress/topic.md': note('Sending is slow') });
  expect(found(repo.report('check'))).toEqual([]);
});

test('folding is no handoff update', () => {
  const repo = project(undefined, { ...config(), 'progress/old.md': note('Sending is slow') });
  repo.gate('handoff', '--fold');
  repo.stage(withPassing('F-1'));
  expect(found(repo.report('check'))).toEqual(['handoff-updated']);
});

test('the generated block goes in the main handoff on the default branch, and elsewhere in the note', () => {
  const repo = project(undefined, config());
  const linked = repoAt(join(tempFolder(), 'agent-1'));
  repo.git('worktree', 'add', '-q', '--detach', linked.root);
  expect(repo.gate('handoff').stdout).toContain(HANDOFF);
  linked.gate('handoff');
  expect(linked.git('status', '--porcelain', '-uall')).toBe('?? progress/agent-1.md');
});

test('without the setting, nothing is folded', () => {
  const repo = project(undefined, { 'progress/2030-01-01.md': note('Sending is slow') });
  expect(repo.gate('handoff', '--fold')).toMatchObject({ code: 2, stderr: expect.stringContaining('perBranch') });
  expect(existsSync(join(repo.root, 'progress/2030-01-01.md'))).toBe(true);
});
