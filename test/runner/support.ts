import { spawn, spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { CLI, project, tempFolder } from '../support/repo.ts';

/** A project with a temporary folder of its own, and a file outside it ($TRACE) for commands to write to. */
export function withCommands(commands, { files = {}, features = undefined, config = {} } = {}) {
  const repo = project(features, { 'harness-gate.json': { commands, ...config }, 'app.txt': 'good\n', ...files });
  const temporary = tempFolder();
  const trace = join(tempFolder(), 'trace');
  Object.assign(repo.env, { TMPDIR: temporary, TRACE: trace });
  return Object.assign(repo, {
    trace: () => (existsSync(trace) ? readFileSync(trace, 'utf8').split('\n').slice(0, -1) : []),
    snapshots: () => readdirSync(temporary).filter((name) => name.includes('snapshot')),
    start(command = process.execPath, args = [CLI, 'check'], cwd = repo.root) {
      const child = spawn(command, args, { cwd, env: repo.env, stdio: 'ignore' });
      const ended = new Promise((resolve) => child.on('exit', (code, signal) => resolve(signal ?? code)));
      return { child, ended };
    },
  });
}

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
