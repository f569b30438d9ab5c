// commands-green and feature-verified: what runs, and when.
import { readdirSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { CLI, feature, passing } from '../support/repo.ts';
import { statuses, withCommands } from './support.ts';

const says = (word, code = 0) => `echo ${word} >> "$TRACE"; exit ${code}`;
const CODE = { 'app.txt': 'new\n' };
const HANDOFF = { 'session-handoff.md': '# Handoff\n\nThe first features are built and tested.\n' };

describe('commands-green', () => {
  test('runs the commands in order and stops at the first error', () => {
    const repo = withCommands({ one: says('one'), two: says('two', 1), three: says('three') });
    repo.stage(CODE);
    expect(statuses(repo.report('check'))).toEqual(['green', 'failed', 'not-run']);
    expect(repo.trace()).toEqual(['one', 'two']);
  });

  test.each([
    ['a warning', { rules: { 'commands-green': 'warning' } }, {}, ['one', 'two']],
    [
      'waived',
      {},
      { '.harness-gate/waivers/w.json': { rule: 'commands-green', reason: 'The mirror is down' } },
      ['one', 'two'],
    ],
    ['off', { rules: { 'commands-green': 'off' } }, {}, []],
  ])('lets a failure through when it is %s', (_, config, files, ran) => {
    const repo = withCommands({ one: says('one', 1), two: says('two') }, { config });
    repo.stage({ ...CODE, ...files });
    expect([repo.gate('check').code, repo.trace()]).toEqual([0, ran]);
  });

  test.each([
    ['another rule has an error', { ...CODE, 'feature_list.json': { features: [] } }, []],
    ['only lists, handoffs or waivers change', HANDOFF, []],
    ['they are switched off', CODE, ['--no-commands']],
  ])('runs nothing when %s', (why, files, flags) => {
    const repo = withCommands({ check: says('check') });
    repo.stage(files);
    const report = repo.report('check', ...flags);
    expect([statuses(report), repo.trace()]).toEqual([['not-run'], []]);
    expect(report.notes.join()).toContain(why);
  });

  test('wants commands, or a config that says there are none', () => {
    const repo = withCommands(undefined);
    repo.stage(CODE);
    expect(repo.report('check').findings).toMatchObject([{ rule: 'commands-green', level: 'error' }]);
    expect(repo.gate('check', '--no-commands').code).toBe(0);
    repo.commit('Say so', { 'harness-gate.json': { commands: {} } });
    repo.stage({ 'app.txt': 'newer' });
    expect(repo.gate('check').code).toBe(0);
  });
});

describe('a green result', () => {
  test('is remembered for the retry after a refused message', () => {
    const repo = withCommands({ check: says('check') });
    repo.installHooks();
    repo.stage(CODE);
    expect(repo.run('git', ['commit', '-m', 'Work']).out).toContain('message-cites');
    expect(repo.run('git', ['commit', '-m', 'F-1: work']).code).toBe(0);
    expect(repo.trace()).toEqual(['check']);
  });

  test('holds for one tree, for a day, and not in CI', () => {
    const repo = withCommands({ check: 'true' });
    const check = (env = {}) =>
      statuses(JSON.parse(repo.run(process.execPath, [CLI, 'check', '--format=json'], { env }).stdout)).join();
    repo.stage(CODE);
    expect([check(), check(), check({ CI: 'true' })]).toEqual(['green', 'remembered', 'green']);
    const folder = join(repo.root, '.git/harness-gate/green');
    const yesterday = Date.now() / 1000 - 25 * 3600;
    for (const name of readdirSync(folder)) utimesSync(join(folder, name), yesterday, yesterday);
    expect(check()).toBe('green');
    repo.stage({ 'app.txt': 'newer' });
    expect(check()).toBe('green');
  });

  test('leaves what it built for a later command that must still run', () => {
    const repo = withCommands({
      build: `touch built; ${says('build')}`,
      check: 'test -f built && test -f "$TRACE.ok"',
    });
    repo.stage(CODE);
    repo.write({ loose: '' });
    expect(statuses(repo.report('check'))).toEqual(['green', 'failed']);
    repo.run('touch', [`${repo.env.TRACE}.ok`]);
    expect(statuses(repo.report('check'))).toEqual(['remembered', 'green']);
  });
});

describe('feature-verified', () => {
  test('runs the verify command of what newly passes, each command once, and never prose', () => {
    const extras = {
      A: { verify: says('same') },
      B: { verify_cmd: says('broken', 1) },
      C: { verification_command: says('broken', 1) },
      D: { verification: says('prose'), steps: [says('prose')] },
    };
    const rest = [passing('Old', { verify: says('old') }), feature('Open', { verify: says('open') })];
    const list = (make) => [...Object.entries(extras).map(([id, extra]) => make(id, extra)), ...rest];
    const repo = withCommands({ check: says('same') }, { features: list(feature) });
    repo.stage({ ...HANDOFF, 'feature_list.json': { features: list(passing) } });
    const { findings } = repo.report('check');
    expect(findings.filter(({ level }) => level === 'error')).toMatchObject([
      { rule: 'feature-verified', feature: 'B', file: 'feature_list.json', line: expect.any(Number) },
      { rule: 'feature-verified', feature: 'C' },
      { rule: 'fails-first', feature: 'A' },
    ]);
    expect(repo.trace()).toEqual(['same', 'broken']);
  });
});
