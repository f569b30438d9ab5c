import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { feature, passing, project, tempFolder } from '../support/repo.ts';
import { checkout, handoff, list, onBranch, pullRequest, runAction, TOKEN } from './github.ts';

const config = (check) => ({ 'harness-gate.json': { commands: { check } } });
const notes = ['Add notes', { 'NOTES.md': 'notes\n' }];

/** A script that writes down each time that it runs. */
function recorder() {
  const file = join(tempFolder(), 'ran');
  return {
    files: { 'record.cjs': `require('fs').appendFileSync(${JSON.stringify(file)}, process.argv[2] + '\\n');\n` },
    ran: () => (existsSync(file) ? readFileSync(file, 'utf8').trim().split('\n') : []),
  };
}

test('a failing command fails the job with its output, and never sees the token', async () => {
  const origin = project(undefined, {
    ...config('node check.cjs'),
    'check.cjs': `const seen = JSON.stringify(process.env).includes('${TOKEN}') || 'GITHUB_OUTPUT' in process.env;
      console.log('privileged: ' + seen); process.exit(1);\n`,
  });
  onBranch(origin, notes);
  const run = await runAction(origin, pullRequest(origin), { env: { GH_TOKEN: TOKEN } });
  expect(run).toMatchObject({ code: 1, errors: ['commands-green'] });
  expect(run.summary).toContain('privileged: false');
});

test('a feature that passed on the base since the fork cannot break unseen', async () => {
  const verify = 'node old.cjs';
  const origin = project([feature('F-1', { verify }), feature('F-2')], { 'old.cjs': '\n' });
  onBranch(origin, ['Work on F-2', { 'old.cjs': 'process.exit(1);\n', ...handoff('Search is under way.') }]);
  origin.commit('Finish F-1', list(passing('F-1', { verify }), feature('F-2')));
  const event = pullRequest(origin);
  const run = await runAction(origin, event);
  expect(run.errors).toEqual(['feature-verified']);
  const atHead = origin.git('show', `${event.head}:feature_list.json`).split('\n');
  expect(atHead[run.annotations[0].line - 1]).toContain(verify);
});

test('commands see the head when another commit is checked out', async () => {
  const origin = project(undefined, { ...config('node check.cjs'), 'check.cjs': '\n' });
  onBranch(origin, ['Work on F-1', { 'check.cjs': 'process.exit(1);\n', ...handoff('Login is under way.') }]);
  const clone = checkout(origin, origin.git('rev-parse', 'main'));
  expect((await runAction(origin, pullRequest(origin), { clone })).errors).toEqual(['commands-green']);
});

test('shards run every verify command exactly once between them', async () => {
  const { files, ran } = recorder();
  const verified = [...'abcdea'].map((name, index) => passing(`F-${index}`, { verify: `node record.cjs ${name}` }));
  const origin = project([passing('F-8'), ...verified, feature('F-9', { verify: 'node record.cjs open' })], files);
  onBranch(origin, notes);
  const event = pullRequest(origin);
  for (const shard of ['1/3', '2/3', '3/3'])
    expect((await runAction(origin, event, { inputs: { shard } })).errors).toEqual([]);
  expect(ran()).toEqual([...'adbec']);
});

test('pull_request_target runs nothing and shows nothing as green', async () => {
  const { files, ran } = recorder();
  const origin = project([passing('F-1', { verify: 'node record.cjs verify' })], {
    ...files,
    ...config('node record.cjs check'),
  });
  onBranch(origin, notes);
  const event = { ...pullRequest(origin), name: 'pull_request_target', sha: origin.git('rev-parse', 'main') };
  for (const [runCommands, errors] of [
    ['true', ['commands-green']],
    ['false', []],
  ]) {
    const run = await runAction(origin, event, { inputs: { 'run-commands': runCommands } });
    expect(run.errors).toEqual(errors);
    expect(run.report).toMatchObject({ commitsChecked: 1, commands: [{ status: 'not-run' }, { status: 'not-run' }] });
    expect(run.summary).not.toMatch(/✅.*green/i);
  }
  expect(ran()).toEqual([]);
});

test('pull_request_target refuses nothing in a project that has no commands', async () => {
  const origin = project();
  onBranch(origin, notes);
  const event = { ...pullRequest(origin), name: 'pull_request_target', sha: origin.git('rev-parse', 'main') };
  expect(await runAction(origin, event)).toMatchObject({ errors: [], report: { ok: true } });
});
