import { spawn, spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, vi } from 'vitest';
import { openRepository } from '../../src/git/repository.ts';
import { treeOfWorkTree } from '../../src/git/work-tree.ts';
import { withRunner } from '../../src/runner/index.ts';
import { CLI, project, ROOT, tempFolder } from '../support/repo.ts';

/** A project with a temporary folder of its own, and a file outside it ($TRACE) for commands to write to. */
export function withCommands(commands, { files = {}, features = undefined, config = {} } = {}) {
  const repo = project(features, { 'harness-gate.json': { commands, ...config }, 'app.txt': 'good\n', ...files });
  const temporary = tempFolder();
  const store = join(temporary, `harness-gate-${process.getuid()}`);
  let round = 0;
  const trace = join(tempFolder(), 'trace');
  Object.assign(repo.env, { TMPDIR: temporary, TRACE: trace, CI: undefined, GITHUB_ACTIONS: undefined });
  return Object.assign(repo, {
    trace: () => (existsSync(trace) ? readFileSync(trace, 'utf8').split('\n').slice(0, -1) : []),
    store,
    snapshots: () => (existsSync(store) ? readdirSync(store).filter((name) => /^(snapshot|spare)-/.test(name)) : []),
    /** Stages a change of its own and leaves a file untracked, so that the check runs anew and in the snapshot. */
    checkInSnapshot() {
      repo.write({ round: String(++round), loose: '' });
      repo.git('add', 'round');
      return repo.gate('check');
    },
    /** Runs commands through the runner in this process, isolated and on the work tree's files unless told otherwise. */
    async runAll(commands, target = {}) {
      for (const name of ['TMPDIR', 'TRACE']) vi.stubEnv(name, repo.env[name]);
      for (const name of ['CI', 'GITHUB_ACTIONS']) vi.stubEnv(name, undefined);
      onTestFinished(() => void vi.unstubAllEnvs());
      const opened = await openRepository(repo.root);
      const asked = commands.map((command) => ({
        name: 'test',
        timeoutSeconds: 60,
        ...(typeof command === 'string' ? { run: command } : command),
      }));
      const whole = { tree: await treeOfWorkTree(opened), include: [], remember: true, isolated: true, ...target };
      return withRunner(opened, whole, async (run) => {
        const outcomes = [];
        for (const command of asked) outcomes.push(await run(command));
        return outcomes;
      }).finally(() => opened.objects.close());
    },
    start(command = process.execPath, args = [CLI, 'check'], cwd = repo.root) {
      const child = spawn(command, args, { cwd, env: repo.env, stdio: 'ignore' });
      const ended = new Promise((resolve) => child.on('exit', (code, signal) => resolve(signal ?? code)));
      return { child, ended };
    },
  });
}

const OWN_MOUNTS = ['--user', '--map-root-user', '--mount'];
const READ_ONLY =
  'mount --bind "$0" "$0" && mount -o remount,ro,bind "$0" && ! touch "$0/probe" 2>/dev/null && exec "$@"';

export const canMountReadOnly = () =>
  spawnSync('unshare', [...OWN_MOUNTS, 'sh', '-c', READ_ONLY, ROOT, 'true']).status === 0;

/** As in Codex's sandbox. The mount exists only for this one process. */
export const gateWithReadOnlyGit = (repo, ...args) =>
  repo.run('unshare', [...OWN_MOUNTS, 'sh', '-c', READ_ONLY, '.git', process.execPath, CLI, ...args]);

export const statuses = (report) => report.commands.map(({ status }) => status);
export const eventually = (read) => expect.poll(read, { timeout: 60_000 });

/** A zombie has ended: a container may have nothing that reaps it. */
export function isRunning(pid) {
  if (process.platform !== 'linux') return /^\s*[^Z\s]/.test(`${spawnSync('ps', ['-o', 'stat=', '-p', pid]).stdout}`);
  try {
    return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}
