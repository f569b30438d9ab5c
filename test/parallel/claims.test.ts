import { chmodSync, cpSync, rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { atOnce, featuresIn } from '../edit/support.ts';
import { feature, project, repoAt, tempFolder } from '../support/repo.ts';
import { clones, finish, workTrees } from './support.ts';

const claim = (repo, ...args) => repo.report('claim', ...args).id;
const claimRefs = (repo) =>
  repo.git('for-each-ref', '--format=%(refname)', 'refs/harness-gate/claims').split('\n').filter(Boolean);
const idsOf = (results) => results.map(({ stdout }) => JSON.parse(stdout).id);
const LONG_AGO = '2020-01-01T00:00:00Z';

/** Rewrites every claim, and the agent's last commit, as if they were years old. */
function age(store, agent) {
  const env = { GIT_COMMITTER_DATE: LONG_AGO };
  for (const ref of claimRefs(store)) {
    const old = store.run('git', ['commit-tree', `${ref}^{tree}`, '-m', store.git('log', '-1', '--format=%s', ref)], {
      env,
    });
    store.git('update-ref', ref, old.stdout.trim());
  }
  agent.run('git', ['commit', '--allow-empty', '-m', 'Old work'], { env });
}

describe.each([
  ['work trees', workTrees],
  ['clones', clones],
])('%s', (_, team) => {
  test('racers get a feature each, a retry gets the same one, and the one too many gets exit 1', async () => {
    const { agents } = team(5, { features: 4 });
    const race = () => atOnce(agents.map((agent) => [agent, 'claim', '--format=json']));
    const results = await race();
    expect(idsOf(results).toSorted()).toEqual(['F-1', 'F-2', 'F-3', 'F-4', null]);
    expect(results.map(({ code, stderr }) => code + stderr).toSorted()).toEqual(['0', '0', '0', '0', '1']);
    expect(idsOf(await race())).toEqual(idsOf(results));
  });

  test('IDs never collide, nor with one that was added by hand on another branch', async () => {
    const { agents } = team(4);
    agents[0].commit('Plan', { 'feature_list.json': { features: [...featuresIn(agents[0]), feature('F-4')] } });
    agents[0].share();
    const results = await atOnce(agents.map((agent) => [agent, 'add', `Greets ${agent.name}`, '--format=json']));
    expect(idsOf(results).toSorted()).toEqual(['F-5', 'F-6', 'F-7', 'F-8']);
  });

  test('status offers its own claim or a free feature, and shows who holds what', () => {
    const [one, two] = team(2).agents;
    expect(one.gate('status').stdout).toMatch(/Claim first.*\n.* claim\n/);
    claim(one, 'F-2');
    expect(one.gate('status').stdout).toContain('Next (claimed by this work tree): F-2');
    expect(two.gate('claim', 'F-2')).toMatchObject({ code: 1, stdout: expect.stringMatching(/is held by .*agent-1/) });
    claim(one, 'F-1');
    expect(two.gate('release', 'F-1').code).toBe(1);
    const owner = expect.stringContaining('agent-1');
    expect(two.report('status')).toMatchObject({
      next: { id: 'F-3' },
      claims: [
        { id: 'F-1', owner },
        { id: 'F-2', owner },
      ],
    });
    expect(two.gate('release', 'F-2', '--force').code).toBe(0);
    expect(one.gate('release').stdout).toContain('Released F-1.');
    expect([claim(two), claim(one)]).toEqual(['F-1', 'F-2']);
  });

  test('finished work is not handed out again, before or after the others can see it', () => {
    const { main, agents } = team(2);
    const [one, two] = agents;
    finish(one, claim(one));
    expect(claim(one)).toBe('F-2');
    one.gate('release');
    expect(two.gate('claim', 'F-1').code).toBe(1);
    one.share();
    one.gate('release');
    expect(claimRefs(main)).toEqual([]);
    expect(claim(two)).toBe('F-2');
    expect(two.gate('status').stdout).toMatch(/Finished on other branches:\n {2}F-1 on .*agent-1/);
  });

  test('a feature that is blocked on another branch is not handed out, and is free once it is unblocked', () => {
    const [one, two] = team(2).agents;
    one.gate('block', claim(one), '--reason', 'Needs a key');
    one.commit('Block F-1');
    one.share();
    expect(claim(two)).toBe('F-2');
    expect(two.gate('status').stdout).toMatch(/^Needs a person:\n.*F-1.* is blocked on .*agent-1: Needs a key/);
    two.git('pull', '-q', one.root, one.name);
    two.gate('unblock', 'F-1');
    expect(claim(two, 'F-1')).toBe('F-1');
  });

  test("a dead agent's claim runs out, and the agent is not given it back", () => {
    const { main, agents } = team(2);
    const [one, two] = agents;
    claim(one);
    age(main, one);
    expect([claim(two), claim(one)]).toEqual(['F-1', 'F-2']);
  });

  test.each([
    ['claiming again', (agent) => claim(agent)],
    ['a commit that names the feature', (agent) => agent.commit('F-1: start') && agent.share()],
  ])('%s keeps a claim alive', (_, act) => {
    const { main, agents } = team(2);
    const [one, two] = agents;
    claim(one);
    age(main, one);
    act(one);
    expect(claim(two)).toBe('F-2');
  });
});

test('in one clone, a saved file keeps a claim alive', () => {
  const { main, agents } = workTrees(2);
  const [one, two] = agents;
  claim(one);
  age(main, one);
  one.write({ 'src/draft.js': '' });
  expect(two.report('status').next.id).toBe('F-2');
  utimesSync(join(one.root, 'src/draft.js'), new Date(LONG_AGO), new Date(LONG_AGO));
  expect(two.report('status').next.id).toBe('F-1');
});

test.each([
  ['removed', 'F-1', (main, { root }) => main.git('worktree', 'remove', root)],
  ['deleted', 'F-1', (_, { root }) => rmSync(root, { recursive: true })],
  ['moved', 'F-2', (main, { root }) => main.git('worktree', 'move', root, `${root}-moved`)],
])('once a work tree is %s, the next claim is %s', (_, id, change) => {
  const { main, agents } = workTrees(2);
  claim(agents[0]);
  change(main, agents[0]);
  expect(claim(agents[1])).toBe(id);
});

test('a pass in a work tree that is on no branch counts', () => {
  const [one, two] = workTrees(2).agents;
  one.git('switch', '-q', '--detach');
  finish(one, 'F-1');
  expect(claim(two)).toBe('F-2');
});

test('a reopened feature is free, though the branch that was squashed in is still there', () => {
  const { main, agents } = workTrees(1);
  finish(agents[0], claim(agents[0]));
  main.git('merge', '--squash', 'agent-1');
  main.commit('F-1: build it');
  main.gate('reopen', 'F-1', '--reason', 'It crashes on start');
  main.commit('Reopen F-1');
  expect(claim(main)).toBe('F-1');
});

test('whoever splits a feature keeps it, and is given the part first', () => {
  const [one, two] = workTrees(2, { features: 1 }).agents;
  const part = one.report('add', 'Parses the file', '--part-of', claim(one)).id;
  expect([claim(one), claim(two)]).toEqual([part, null]);
  finish(one, part);
  expect(claim(one)).toBe('F-1');
});

test('features without IDs are claimed by their text', () => {
  const files = { 'feature_list.json': ['登录', 'Log out'].map((description) => ({ description, passes: false })) };
  expect(workTrees(2, { files }).agents.map((agent) => claim(agent))).toEqual(['登录', 'Log out']);
});

test('a ref lock that a killed git left behind does not keep a feature', () => {
  const repo = project();
  claim(repo);
  const lock = `.git/${claimRefs(repo)[0]}.lock`;
  repo.gate('release');
  repo.write({ [lock]: '' });
  utimesSync(join(repo.root, lock), new Date(LONG_AGO), new Date(LONG_AGO));
  expect(claim(repo)).toBe('F-1');
});

test('a copy of a clone is another owner', () => {
  const [one] = clones(1).agents;
  claim(one);
  const copy = tempFolder();
  cpSync(one.root, copy, { recursive: true });
  expect([claim(repoAt(copy)), claim(one)]).toEqual(['F-2', 'F-1']);
});

test.each([
  [
    'refuses them',
    'origin refused',
    ({ main }, on) => main.git('config', 'receive.hideRefs', on ? 'refs/harness-gate' : 'refs/none'),
  ],
  [
    'is out of reach',
    'origin could not be reached',
    ({ main, agents }, on) => agents[0].git('remote', 'set-url', 'origin', on ? `${main.root}-gone` : main.root),
  ],
])('where the remote %s, the claim is local until that is over', (_, message, breakIt) => {
  const team = clones(1);
  const [one] = team.agents;
  breakIt(team, true);
  expect(one.gate('claim')).toMatchObject({ code: 0, stderr: expect.stringContaining(message) });
  expect(one.gate('add', 'Greets a user')).toMatchObject({ code: 0, stderr: expect.stringContaining(message) });
  expect(one.report('status').claims).toMatchObject([{ id: 'F-1' }]);
  breakIt(team, false);
  expect(one.gate('claim')).toMatchObject({ code: 0, stderr: '' });
  expect([claimRefs(team.main).length, claimRefs(one).length]).toEqual([1, 0]);
});

test('a remote that drops what it is given leads to a local claim, not to endless pushes', () => {
  const { main, agents } = clones(1);
  main.write({ 'hooks/post-receive': '#!/bin/sh\nwhile read old new ref; do git update-ref -d $ref; done\n' });
  chmodSync(join(main.root, 'hooks/post-receive'), 0o755);
  expect(agents[0].gate('claim')).toMatchObject({ code: 0, stderr: expect.stringContaining('did not keep') });
});

test("claiming leaves the user's own refs alone, and status asks no remote", () => {
  const [one, two] = clones(2).agents;
  one.share();
  const before = two.git('for-each-ref', 'refs/heads', 'refs/remotes');
  claim(two);
  expect(two.git('for-each-ref', 'refs/heads', 'refs/remotes')).toBe(before);
  claim(one);
  expect(two.report('status').claims).toMatchObject([{ id: 'F-1' }]);
});

test.skipIf(process.getuid?.() === 0)('with a read-only git folder, a claim is repeated and a feature added', () => {
  const repo = project();
  claim(repo);
  chmodSync(join(repo.root, '.git'), 0o555);
  try {
    expect([claim(repo), repo.report('add', 'Greets a user').id]).toEqual(['F-1', 'F-4']);
    expect(repo.gate('claim', 'F-2')).toMatchObject({ code: 2, stderr: expect.stringContaining('sandbox') });
  } finally {
    chmodSync(join(repo.root, '.git'), 0o755);
  }
});
