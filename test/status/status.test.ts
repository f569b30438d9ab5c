import { expect, test } from 'vitest';
import { CLI, feature, passing, project, scratch } from '../support/repo.ts';

const open = (id, extra) => ({ id, title: `Feature ${id}`, status: 'todo', ...extra });

test('a newcomer sees progress, the next feature, the handoff, decisions, commits, waivers and loose work', () => {
  const repo = project([passing('F-1'), feature('F-2', { steps: ['Type a message', 'See it appear'] })], {
    'session-handoff.md':
      '# Handoff\n## Verified Now\nLogin.\n## Broken Or Unverified\nThe socket drops.\n## Next Best Step\nRetry it.\n',
    'DECISIONS.md': '# Decisions\n## 2026-01-01 SQLite\nOne file is enough.\n## 2026-02-01 Sockets\nPolling lagged.\n',
  });
  repo.commit('Drop export', {
    '.harness-gate/waivers/z.json': { rule: 'features-kept', reason: 'Export moved away.' },
  });
  repo.write({
    'draft.js': '',
    '.harness-gate/waivers/a.json': { rule: 'passes-forward', features: ['F-2'], reason: 'Sending broke.' },
  });
  const { code, stdout } = repo.gate('status');
  expect(code).toBe(0);
  for (const part of [
    '1/2 (50%) passing in feature_list.json',
    'Next: F-2 Feature F-2 works\n  - Type a message\n  - See it appear\n',
    'The socket drops.\n  Next Best Step:\n  Retry it.',
    'Recent decisions:\n  2026-02-01 Sockets: Polling lagged.\n  2026-01-01 SQLite',
    `Recent commits:\n  ${repo.git('rev-parse', 'HEAD').slice(0, 7)} Drop export`,
    'Recent waivers:\n  passes-forward F-2: Sending broke.\n  features-kept: Export moved away.',
    'Uncommitted: .harness-gate/waivers/a.json, draft.js',
  ]) {
    expect(stdout).toContain(part);
  }
  expect(stdout).not.toContain('Login.');
  expect(repo.report('status')).toMatchObject({ version: 1, ok: true, total: 2, passing: 1, next: { id: 'F-2' } });
});

test.each([
  ['in progress first', [open('A', { priority: 1 }), open('B', { status: 'in_progress', priority: 9 })], 'B'],
  ['1 before 2 before none', [open('A'), open('B', { priority: 2 }), open('C', { priority: 1 })], 'C'],
  ['P0 before P1', [open('A', { priority: 'P1' }), open('B', { priority: 'P0' })], 'B'],
  ['then list order', [open('B'), open('A')], 'B'],
  ['never blocked', [open('A', { status: 'blocked', priority: 1 }), open('B')], 'B'],
  ['never waiting', [open('A', { dependsOn: ['B'], status: 'active' }), open('B')], 'B'],
  ['a subtask before its task', [open('A'), open('B', { priority: 1, subtasks: [open(1)] })], 'B.1'],
  ['no subtask of a waiting task', [open('A', { dependsOn: ['B'], subtasks: [open(1)] }), open('B')], 'B'],
])('the next feature: %s', (_, features, id) => {
  expect(project(features).report('status').next.id).toBe(id);
});

test('when nothing is ready, it says what each feature waits for', () => {
  const repo = project([open('A', { status: 'blocked' }), open('B', { dependsOn: ['A'] })]);
  expect(repo.report('status').next).toBeNull();
  expect(repo.gate('status').stdout).toContain('A "Feature A" is blocked\n  B "Feature B" waits for A');
});

test.each([
  ['appended', '## 2026-01-01\nold news\n## 2026-01-02\nfresh news\n'],
  ['prepended', '## Session 10\nfresh news\n## Session 9\nold news\n'],
  ['saved on Windows', '\ufeff## 2026-01-01\r\nold news\r\n## 2026-01-02\r\nfresh news\r\n'],
  ['without headings', `old news\n${'filler\n'.repeat(900)}fresh news\n`],
])('of a log that is %s, it shows the latest', (_, log) => {
  const { digest } = project(undefined, { 'session-handoff.md': log }).report('status').handoff;
  expect(digest).toContain('fresh news');
  expect(digest).not.toContain('old news');
});

test('of numbered handoffs in a configured folder, it shows the latest', () => {
  const repo = project(undefined, {
    'harness-gate.json': { handoff: { files: ['notes/**/*.md'] } },
    'notes/shifts/9.md': 'old news',
    'notes/shifts/10.md': 'fresh news',
  });
  expect(repo.report('status').handoff).toEqual({ file: 'notes/shifts/10.md', digest: 'fresh news' });
});

test('of several handoffs, it shows the one that was written last, and the risks of the main one', () => {
  const repo = project(undefined, { 'session-handoff.md': '## Broken Or Unverified\nThe socket drops.\n' });
  repo.commit('F-1: notes', { 'progress/search.md': 'Search is half built.\n' });
  expect(repo.report('status')).toMatchObject({
    handoff: { file: 'progress/search.md', digest: 'Search is half built.' },
    notes: [{ file: 'session-handoff.md', risks: expect.stringContaining('The socket drops.') }],
  });
  expect(repo.gate('status').stdout).toContain('write in session-handoff.md');
  repo.write({ 'session-handoff.md': 'Search works.\n' });
  expect(repo.report('status').handoff.file).toBe('session-handoff.md');
});

test('--require-complete is not satisfied by an empty list, or by ticks or deletions that are not committed', () => {
  const repo = project([]);
  const code = (features) => {
    repo.write({ 'feature_list.json': { features } });
    return repo.gate('status', '--require-complete').code;
  };
  expect(code([])).toBe(1);
  repo.commit('Plan', { 'feature_list.json': { features: [passing('F-1'), feature('F-2')] } });
  expect(code([passing('F-1'), feature('F-2')])).toBe(1);
  expect(code([passing('F-1')])).toBe(1);
  expect(code([passing('F-1'), passing('F-2')])).toBe(1);
  expect(repo.gate('status').stdout).toContain('Commit that to finish');
  repo.commit('F-2');
  expect(code([passing('F-1'), passing('F-2')])).toBe(0);
});

test('--verify exposes a pass whose test fails, and nothing runs without it', () => {
  const repo = project([passing('F-1', { verify: 'echo no such page; exit 1' }), passing('F-2', { verify: 'true' })]);
  expect(repo.gate('status')).toMatchObject({ code: 0, stdout: expect.not.stringContaining('no such page') });
  const { code, stdout } = repo.gate('status', '--verify');
  expect(code).toBe(1);
  expect(stdout).toMatch(/no such page.*Verified: 1 of 2 commands green/s);
  expect(repo.report('status', '--verify')).toMatchObject({ ok: false, findings: [{ feature: 'F-1' }] });
});

test('it stays under 8,000 characters, without control codes, and keeps its last part', () => {
  const long = (seed) => `${seed} \x1b[2J${'word '.repeat(500)}`;
  const many = (make) => Array.from({ length: 40 }, (_, index) => make(index));
  const features = many((index) =>
    feature(`F-${index}`, { description: long(index), steps: many(long), status: 'odd' }),
  );
  const repo = project([...features, passing('G', { verify: 'seq 1 9000; exit 1' })], {
    'session-handoff.md': `## Risks\n${many(long).join('\n')}\n## Next\n${'a\n'.repeat(3000)}`,
    'DECISIONS.md': many((index) => `## ${long(index)}\n${long(index)}`).join('\n'),
  });
  for (const index of [1, 2, 3, 4, 5]) {
    repo.commit(long(index), { [`.harness-gate/waivers/${index}.json`]: { rule: 'evidence', reason: long(index) } });
  }
  repo.write(Object.fromEntries(many((index) => [`${index}${'x'.repeat(200)}`, ''])));
  for (const [flags, last] of [
    [[], 'git commit'],
    [['--verify'], 'Verified: 0 of 1'],
  ]) {
    const { stdout } = repo.gate('status', ...flags);
    expect(stdout.length).toBeLessThan(8000);
    expect(stdout).not.toContain('\x1b');
    expect(stdout).toContain(last);
  }
});

test('the pass command that it prints for a feature without an ID runs as printed', () => {
  const description = `Shows "$5" and it's ${'very '.repeat(40)}fast`;
  const repo = project([{ description, passes: false, verify: 'test -f app.js' }]);
  repo.write({ 'app.js': 'export const fast = true;\n' });
  expect(repo.report('status').next).toMatchObject({ id: null, label: '1', text: description });
  expect(repo.run('sh', ['-c', /^.* pass .*$/m.exec(repo.gate('status').stdout)[0]]).code).toBe(0);
  expect(repo.report('status').passing).toBe(1);
});

test('it works before the first commit, from a subfolder, with --list', () => {
  const repo = scratch();
  repo.write({ 'plan/work.json': [feature('F-1')], '.harness-gate/waivers/broken.json': '{' });
  const { stdout } = repo.run(process.execPath, [CLI, 'status', '--list', 'work.json', '--format=json'], {
    cwd: 'plan',
  });
  expect(JSON.parse(stdout)).toMatchObject({ total: 1, lists: ['plan/work.json'], commits: [], handoff: null });
});

test('a list with a fault is shown with it, and one that cannot be read is exit 2', () => {
  const repo = project([feature('F-1'), feature('F-1')]);
  expect(repo.gate('status').stdout).toContain('Repair the list:\n  F-1: ');
  repo.write({ 'feature_list.json': '[\n{' });
  expect(repo.gate('status')).toMatchObject({ code: 2, stderr: expect.stringContaining('feature_list.json:2') });
});

test('it begins with what needs a person, then counts and names passes by level', () => {
  const proof = (level) => ({ proof: { level, tests: [] } });
  const repo = project(
    [
      passing('F-1', proof('proven')),
      passing('F-2', proof('tested')),
      passing('F-3'),
      feature('F-4', { blocker: 'Needs a key from finance' }),
      open('F-5', { status: 'superseded' }),
    ],
    { 'harness-gate.json': { commands: {}, statuses: { retired: ['superseded'] } } },
  );
  const { stdout } = repo.gate('status');
  expect(stdout).toMatch(/^Needs a person:\n {2}F-4 .* is blocked: Needs a key from finance\n/);
  expect(stdout).toMatch(/3\/4 .*\n {2}1 proven, 1 tested, 1 claimed\n {2}Tested.*: F-2\n {2}Only claimed.*: F-3\n/);
  expect(stdout).not.toMatch(/verified/i);
  expect(repo.report('status')).toMatchObject({
    total: 4,
    proof: { proven: 1, tested: 1, claimed: 1 },
    blocked: [{ id: 'F-4', reason: 'Needs a key from finance' }],
    claims: [],
  });
});

test('hooks that are off come before all else', () => {
  const repo = project([feature('F-1', { blocker: 'Needs a key' })], { '.harness-gate/run': '' });
  expect(repo.gate('status').stdout).toMatch(/^git's hooks are off.*\n {2}Fix: .* init\n\nNeeds a person/);
});

test('a work tree inside this one is no uncommitted work, but a file beside it is', () => {
  const repo = project();
  repo.git('worktree', 'add', '-q', '.claude/worktrees/one');
  repo.write({ '.claude/notes.md': '' });
  expect(repo.report('status').uncommitted).toEqual(['.claude/notes.md']);
});

test("the open risks of every branch's note are shown", () => {
  const notes = Array.from({ length: 12 }, (_, index) => [
    `progress/b${index}.md`,
    `## Risks\nLeak ${index}: ${'so '.repeat(300)}`,
  ]);
  const repo = project(undefined, {
    'harness-gate.json': { handoff: { perBranch: true } },
    ...Object.fromEntries(notes),
  });
  expect(repo.gate('status').stdout.match(/Leak \d+/g)).toHaveLength(12);
});

test('--verify names the feature whose test broke, and keeps its fix whatever the command prints', () => {
  const record = { level: 'proven', tests: ['test/add.test.js > F-1 adds'] };
  const repo = project([passing('F-1', { proof: record }), passing('F-2')], {
    'harness-gate.json': { commands: { test: 'seq 1 9000 && node --test test/add.test.js' } },
    'test/add.test.js': "require('node:test')('F-1 adds', () => require('node:assert').equal(1 + 1, 3));\n",
  });
  const { code, stdout } = repo.gate('status', '--verify');
  expect(code).toBe(1);
  expect(stdout).toMatch(/Broken now: F-1\..*bisect F-1.*reopen F-1/s);
});
