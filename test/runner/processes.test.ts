import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { CLI, ROOT, tempFolder } from '../support/repo.ts';
import { eventually, isRunning, statuses, withCommands } from './support.ts';

/** Its grandchild ignores SIGTERM. */
const STUBBORN = `sh -c 'trap "" TERM; echo $$ >> "$TRACE"; exec sleep 300' & wait`;

function staged(commands, options = {}) {
  const repo = withCommands(commands, options);
  repo.stage({ 'app.txt': 'new\n' });
  return repo;
}

describe('nothing is left running', () => {
  test('after a timeout', async () => {
    const repo = staged({ check: { run: STUBBORN, timeoutSeconds: 2 } });
    const { code, out } = repo.gate('check');
    expect([code, out]).toEqual([1, expect.stringMatching(/timed out after 2 s.*timeoutSeconds/s)]);
    await eventually(() => repo.trace().map(isRunning)).toEqual([false]);
  });

  test('after a green command that left a server behind', async () => {
    const repo = staged({ check: 'sleep 300 & echo $! >> "$TRACE"' });
    expect(repo.gate('check').code).toBe(0);
    await eventually(() => repo.trace().map(isRunning)).toEqual([false]);
  });

  test.each(['SIGINT', 'SIGTERM', 'SIGKILL'])('after %s, and no work is lost', async (signal) => {
    const repo = staged(
      { check: `pwd > "$TRACE.cwd"; ${STUBBORN}` },
      { files: { '.gitignore': '.env\n', '.env': 'KEY=1' } },
    );
    repo.write({ 'app.txt': 'unstaged\n', loose: 'untracked' });
    const index = readFileSync(join(repo.root, '.git/index'));
    const { child, ended } = repo.start();
    await eventually(repo.trace).toHaveLength(1);
    const hasSecret = () => existsSync(join(readFileSync(`${repo.env.TRACE}.cwd`, 'utf8').trim(), '.env'));
    expect(hasSecret()).toBe(true);
    child.kill(signal);
    expect(await ended).toBe(signal);
    if (signal !== 'SIGKILL') expect(hasSecret()).toBe(false);
    await eventually(() => [hasSecret(), repo.trace().map(isRunning)]).toEqual([false, [false]]);
    expect([repo.read('app.txt'), repo.read('loose')]).toEqual(['unstaged\n', 'untracked']);
    expect(readFileSync(join(repo.root, '.git/index'))).toEqual(index);
  });

  test('after kills at random moments', () => {
    const { status, stdout, stderr } = spawnSync(process.execPath, ['scripts/kill-test.mjs', '4'], { cwd: ROOT });
    expect(status, `${stdout}${stderr}`).toBe(0);
  });
});

test('two work trees commit at once', async () => {
  const meet = 'cat app.txt >> "$TRACE"; until [ $(wc -l < "$TRACE") -ge 2 ]; do sleep 0.1; done';
  const repo = staged({ check: { run: meet, timeoutSeconds: 60 } });
  const other = join(tempFolder(), 'other');
  repo.git('worktree', 'add', '-q', '-b', 'other', other);
  repo.installHooks();
  repo.run('sh', ['-c', 'echo other > app.txt; git add app.txt; touch loose'], { cwd: other });
  repo.write({ loose: '' });
  const commits = [repo.root, other].map((cwd) => repo.start('git', ['commit', '-m', 'F-1: work'], cwd).ended);
  expect(await Promise.all(commits)).toEqual([0, 0]);
  expect(repo.trace().sort()).toEqual(['new', 'other']);
});

test('a held index lock is neither needed nor removed', () => {
  const repo = staged({ check: 'true' });
  repo.write({ '.git/index.lock': 'held', loose: '' });
  expect(statuses(repo.report('check'))).toEqual(['green']);
  expect(repo.read('.git/index.lock')).toBe('held');
});

describe('the environment', () => {
  test("keeps a test suite's own git commit off the real branch", () => {
    const suite = 'cd "$(mktemp -d)" && git init -q && touch x && git add x && git commit -qm inner';
    const repo = withCommands({ check: suite });
    const linked = join(tempFolder(), 'linked');
    repo.git('worktree', 'add', '-q', '-b', 'linked', linked);
    repo.installHooks();
    expect(repo.run('sh', ['-c', 'echo new > app.txt; git commit -qam "F-1: work"'], { cwd: linked }).code).toBe(0);
    expect(repo.git('log', '--format=%s', 'linked')).toBe('F-1: work\nStart');
    expect(repo.git('diff', '--name-only', 'main', 'linked')).toBe('app.txt');
  });

  test("has the commit's author only if the user's identity comes from the environment", () => {
    const repo = staged({ check: 'echo "$GIT_AUTHOR_NAME,$GIT_AUTHOR_DATE" >> "$TRACE"' });
    repo.installHooks();
    repo.git('commit', '-qm', 'F-1: from the environment');
    repo.git('config', 'user.name', 'Configured');
    for (const name of ['GIT_AUTHOR_NAME', 'GIT_COMMITTER_NAME']) delete repo.env[name];
    repo.stage({ 'app.txt': 'newer\n' });
    repo.git('commit', '-qm', 'F-1: from the config');
    expect(repo.trace()).toEqual(['Test,', ',']);
  });

  test("has the user's variables, and none of the Action's or npm's", () => {
    const repo = staged({ check: 'env >> "$TRACE"' });
    const removed =
      'INPUT_TOKEN ACTIONS_RUNTIME_TOKEN ACTIONS_ID_TOKEN_REQUEST_TOKEN GITHUB_OUTPUT GITHUB_ENV GITHUB_PATH ' +
      'GITHUB_STATE GITHUB_STEP_SUMMARY npm_lifecycle_event npm_package_name npm_config_local_prefix';
    for (const name of removed.split(' ')) repo.env[name] = `hidden ${name}`;
    Object.assign(repo.env, { GH_TOKEN: repo.env.INPUT_TOKEN, DATABASE: 'kept' });
    repo.gate('check');
    expect(repo.trace().filter((line) => line.includes('=hidden '))).toEqual([]);
    expect(repo.trace()).toContain('DATABASE=kept');
    expect(repo.trace()).toContainEqual(expect.stringContaining(`PATH=${repo.root}/node_modules/.bin:`));
  });

  test('gives a command no input to wait for', () => {
    expect(staged({ check: 'cat' }).gate('check').code).toBe(0);
  });
});

describe('a failure', () => {
  const logOf = (out) => /Full log: (.*)/.exec(out)[1];

  test('shows the end of the output, in order and as plain text, and where the rest is', () => {
    const repo = staged({ check: 'seq 1000; printf "\\033[31mred\\033[0m\\n" >&2; echo last; exit 3' });
    const { out } = repo.gate('check');
    expect(out).toMatch(/exit code 3.*│ 1000\n {2}│ red\n {2}│ last\n/s);
    expect(out).not.toContain('│ 900');
    expect(readFileSync(logOf(out), 'utf8')).toMatch(/^1\n2\n/);
  });

  test('that prints 300 MB leaves a short report and a capped log with both ends', () => {
    const repo = staged({ check: 'echo first; yes 0123456789 | head -c 300000000; echo last; exit 1' });
    const { out } = repo.run(process.execPath, ['--max-old-space-size=32', CLI, 'check']);
    expect(out.length).toBeLessThan(2000);
    expect(statSync(logOf(out)).size).toBeLessThan(17 * 2 ** 20);
    expect(readFileSync(logOf(out), 'utf8')).toMatch(/^first\n.*MB left out.*last\n$/s);
  });

  test.each([
    ['no-such-program-here', 'could not start'],
    ['kill -9 $$', 'was ended by SIGKILL'],
  ])('of %s says that it %s', (check, problem) => {
    expect(staged({ check }).report('check').findings).toMatchObject([
      { rule: 'commands-green', level: 'error', message: expect.stringContaining(problem) },
    ]);
  });
});

test('a terminal shows what is running and for how long, and a pipe does not', () => {
  const repo = staged({ slow: 'sleep 2; false' }, { files: { 'terminal.cjs': 'process.stderr.isTTY = true;' } });
  const onTerminal = repo.run(process.execPath, ['-r', './terminal.cjs', CLI, 'check'], { env: { TERM: 'xterm' } });
  expect(onTerminal.stderr).toMatch(/slow: sleep 2; false {2}[1-9]\d* s/);
  expect(repo.gate('check').stderr).toBe('');
});
