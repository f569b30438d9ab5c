import { describe, expect, test } from 'vitest';
import { feature, passing, project, repoAt, tempFolder } from '../support/repo.ts';
import { checkout, handoff, honestPass, list, mockApi, onBranch, pullRequest, removal, runAction } from './github.ts';

const uncited = ['Speed things up', { 'src/app.js': 'fast\n' }];

test('accepts honest work from a shallow checkout, without asking the API', async () => {
  const origin = project();
  onBranch(origin, ['Start F-1', { 'src/login.js': 'login\n' }], honestPass);
  const api = await mockApi();
  const run = await runAction(origin, pullRequest(origin), { api });
  expect(run.errors).toEqual([]);
  expect(run).toMatchObject({ code: 0, annotations: [], outputs: { ok: 'true', passing: '1', total: '3' } });
  expect(run.report.commitsChecked).toBe(2);
  expect(run.summary).toContain('1/3 (33%)');
  expect(run.summary).toContain('ran the F-1 test: 3 passed');
  expect(api.requests).toEqual([]);
});

test('catches a commit made with --no-verify, and annotates its line as it is at the head', async () => {
  const origin = project();
  const ticked = [feature('F-1'), feature('F-2', { passes: true }), feature('F-3')];
  origin.installHooks();
  origin.stage({ ...list(...ticked), ...handoff('Search is finished.') });
  expect(origin.run('git', ['commit', '-m', 'Finish F-2']).code).toBe(1);
  const [bad] = onBranch(origin, ['Finish F-2'], ['Plan F-0', list(feature('F-0'), ...ticked)]);
  const event = pullRequest(origin);
  const run = await runAction(origin, event);
  expect(run).toMatchObject({ code: 1, errors: ['evidence'], outputs: { ok: 'false' } });
  const [{ commit, line }] = run.report.findings;
  expect(commit).toBe(bad);
  expect(run.annotations).toMatchObject([{ name: 'error', file: 'feature_list.json', line: String(line + 5) }]);
  expect(run.annotations[0].message).toMatch(/^harness-gate pass F-2/m);
  expect(run.summary).toMatch(/❌ .*`evidence`/);
});

describe('the range', () => {
  /** main has moved on, with a commit that would be refused, since the payload's base. */
  function afterMainMoved() {
    const origin = project();
    const stale = origin.git('rev-parse', 'main');
    origin.commit(...uncited);
    onBranch(origin, honestPass);
    origin.commit('More on main', { 'src/other.js': 'other\n' });
    return { origin, event: pullRequest(origin, { base: { ref: 'main', sha: stale } }) };
  }

  test.each([
    ['the trial merge', 'sha'],
    ['the head', 'head'],
  ])("holds only the pull request's commits when %s is checked out", async (_, commit) => {
    const { origin, event } = afterMainMoved();
    const run = await runAction(origin, event, { clone: checkout(origin, event[commit]) });
    expect(run.errors).toEqual([]);
    expect(run.report.commitsChecked).toBe(1);
  });

  test('needs no fetch in a full checkout, and says what to change if a shallow one cannot fetch', async () => {
    const { origin, event } = afterMainMoved();
    const [full, shallow] = [checkout(origin, event.head, { full: true }), checkout(origin, event.sha)];
    for (const clone of [full, shallow]) clone.git('remote', 'set-url', 'origin', tempFolder());
    expect((await runAction(origin, event, { clone: full })).errors).toEqual([]);
    const run = await runAction(origin, event, { clone: shallow });
    expect(run).toMatchObject({ code: 2, outputs: { ok: 'false' } });
    expect(run.annotations[0].message).toContain('fetch-depth: 0');
    expect(run.summary).toContain('could not run');
  });

  test('is not judged on an origin that is itself shallow', async () => {
    const { origin, event } = afterMainMoved();
    const mirror = checkout(origin, event.head);
    mirror.git('fetch', '-q', '--depth=1', 'origin', 'main:refs/heads/main');
    const run = await runAction(mirror, event, { clone: checkout(mirror, event.head) });
    expect(run.code).toBe(2);
  });

  test('follows the head, not a stale trial merge', async () => {
    const origin = project();
    onBranch(origin, honestPass);
    const { sha } = pullRequest(origin);
    onBranch(origin, uncited);
    expect((await runAction(origin, { ...pullRequest(origin), sha })).errors).toEqual(['message-cites']);
  });

  test('reaches the commits of a fork, which are on no branch', async () => {
    const origin = project();
    onBranch(origin, removal);
    const event = pullRequest(origin);
    origin.git('branch', '-D', 'work');
    expect((await runAction(origin, event, { inputs: { token: '' } })).errors).toEqual(['features-kept']);
  });

  test('has every commit of a pull request that is longer than the API would list', async () => {
    const origin = project();
    const [first] = onBranch(origin, uncited);
    const commit = `commit refs/heads/work\ncommitter Test <test@example.com> 1700000000 +0000\ndata 4\nF-1\n`;
    origin.run('git', ['fast-import', '--quiet'], { input: `${commit}from ${first}\n${commit.repeat(299)}` });
    const { report } = await runAction(origin, pullRequest(origin));
    expect(report.commitsChecked).toBe(301);
    expect(report.findings[0]).toMatchObject({ rule: 'message-cites', commit: first });
  });
});

test("a pull request is judged by its base's policy", async () => {
  const origin = project();
  const rules = { 'features-kept': 'off', 'gate-intact': 'off' };
  onBranch(origin, ['Configure', { 'harness-gate.json': { commands: {}, rules } }], removal);
  expect((await runAction(origin, pullRequest(origin))).errors).toEqual(['gate-intact', 'features-kept']);
});

test('two valid lists that merge into an invalid one are refused', async () => {
  const origin = project();
  const kept = [feature('F-1'), feature('F-2'), feature('F-3')];
  onBranch(origin, ['Plan F-4', list(...kept, feature('F-4', { description: 'Export' }))]);
  origin.commit('Plan F-4', list(feature('F-4', { description: 'Import' }), ...kept));
  const run = await runAction(origin, pullRequest(origin));
  expect(run.errors).toEqual(['list-valid']);
  expect(run.summary).toContain('merge the base branch into this one');
});

test('a Dependabot pull request passes in both modes', async () => {
  const manifest = (version) => ({
    'package.json': { dependencies: { yaml: version } },
    'package-lock.json': { version },
  });
  const origin = project(undefined, manifest('2.0.0'));
  const title = 'Bump yaml from 2.0.0 to 2.1.0';
  onBranch(origin, [title, manifest('2.1.0')]);
  const event = pullRequest(origin, { title });
  for (const mode of ['commits', 'squash'])
    expect((await runAction(origin, event, { inputs: { mode } })).errors).toEqual([]);
});

describe('the title and body', () => {
  test.each([
    ['Faster.\r\n\r\nNo-Feature: only performance\r\n', []],
    ['<!--\nNo-Feature: say why here\n-->', ['message-cites', 'handoff-current']],
  ])('as a No-Feature trailer: %j', async (body, errors) => {
    const origin = project();
    onBranch(origin, uncited);
    const api = await mockApi({ 'GET /pulls/1': { title: 'Faster', body } });
    expect((await runAction(origin, pullRequest(origin), { api })).errors).toEqual(errors);
  });

  test('a No-Feature trailer does not excuse a pass', async () => {
    const origin = project();
    onBranch(origin, ['Finish it', honestPass[1]]);
    const api = await mockApi({ 'GET /pulls/1': { title: 'Done', body: 'No-Feature: only tidying' } });
    expect((await runAction(origin, pullRequest(origin), { api })).errors).toEqual(['message-cites']);
  });

  test('are the message in squash mode, as they are now', async () => {
    const origin = project();
    onBranch(origin, ['wip', list(passing('F-1'), feature('F-2'), feature('F-3'))], ['wip', handoff('Login works.')]);
    const event = pullRequest(origin, { title: 'Finish F-1' });
    const squash = async (answer, env = {}) =>
      runAction(origin, event, { inputs: { mode: 'squash' }, api: await mockApi({ 'GET /pulls/1': answer }), env });
    expect((await squash({ title: 'Login', body: 'Finishes F-1.' })).errors).toEqual([]);
    expect((await squash({ title: 'Login', body: null })).errors).toEqual(['message-cites']);
    // The event's own text is current on a first attempt, and may be outdated on a re-run.
    expect((await squash(403)).errors).toEqual([]);
    expect((await squash(403, { GITHUB_RUN_ATTEMPT: '2' })).code).toBe(2);
  });
});

test('bad input fails the job with a cause and a fix', async () => {
  const origin = project();
  onBranch(origin, honestPass);
  const event = pullRequest(origin);
  const clone = checkout(origin, event.sha);
  for (const [change, options, expected] of [
    [{}, { inputs: { mode: 'rebase' } }, 'commits or squash'],
    [{}, { inputs: { shard: '3/2' } }, 'such as 2/4'],
    [{}, { inputs: { 'run-commands': 'no' } }, 'true or false'],
    [{}, { clone: repoAt(tempFolder()) }, 'run actions/checkout'],
    [{ name: 'issue_comment' }, {}, 'run the gate on one of: pull_request'],
    [{ payload: { pull_request: { head: { sha: 'main' } } } }, {}, 'pull_request.head.sha'],
  ]) {
    const run = await runAction(origin, { ...event, ...change }, { clone, ...options });
    expect(run).toMatchObject({ code: 2, outputs: { ok: 'false' } });
    expect(run.annotations[0].message).toContain(expected);
    expect(run.log).not.toMatch(/^\s+at /m);
  }
});

describe("a pull request's title", () => {
  const suggestion = ['Apply suggestions from code review', { 'src/login.js': 'tidier\n' }];
  async function titled(title, commits, origin = project()) {
    onBranch(origin, ...commits);
    return runAction(origin, pullRequest(origin, { title }));
  }

  test('that cites a feature covers the commits in which nothing newly passes', async () => {
    const everyCommit = { 'harness-gate.json': { commands: {}, handoff: { when: 'every-commit' } } };
    const run = await titled('F-1: login', [honestPass, suggestion], project(undefined, everyCommit));
    expect(run.errors).toEqual([]);
    expect(run.summary).toContain('title cites a feature');
  });

  test('covers neither a pass nor the handoff', async () => {
    expect((await titled('F-1: login', [['Done', honestPass[1]]])).errors).toEqual(['message-cites']);
    expect((await titled('F-1: login', [suggestion])).errors).toEqual(['handoff-current']);
  });

  test('that cites none is named in the fix', async () => {
    const run = await titled('F-9: login', [honestPass, suggestion]);
    expect(run.errors).toEqual(['message-cites']);
    expect(run.report.findings[0].fix).toContain("pull request's title");
  });
});
