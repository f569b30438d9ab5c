// git tells a hook neither about --amend nor about --cleanup, so they are read from the git process above it.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { nameOf } from '../support/paths.ts';
import { type GitCommandLine, parseGitCommand, switchedOn } from './command-line.ts';
import type { Repository } from './repository.ts';

export interface Caller extends GitCommandLine {
  /** False where the system joins the arguments with spaces, so that a message can pass for a flag. */
  exact: boolean;
}

interface ProcessInfo {
  parent: number;
  argv: string[];
}

function fromProc(pid: number): ProcessInfo {
  const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
  const parent = Number(stat.slice(stat.lastIndexOf(')')).split(' ')[2]);
  return { parent, argv: readFileSync(`/proc/${pid}/cmdline`, 'utf8').split('\0').slice(0, -1) };
}

function fromPs(pid: number): ProcessInfo {
  const { stdout } = spawnSync('ps', ['-ww', '-o', 'ppid=', '-o', 'args=', '-p', String(pid)], { encoding: 'utf8' });
  const [parent, ...argv] = stdout.trim().split(/\s+/);
  return { parent: Number(parent), argv };
}

export function findCaller(): Caller | undefined {
  if (process.platform === 'win32') return undefined;
  const exact = process.platform === 'linux';
  try {
    for (let pid = process.ppid; pid > 0; ) {
      const { parent, argv } = exact ? fromProc(pid) : fromPs(pid);
      if (nameOf(argv[0] ?? '') === 'git') return { ...parseGitCommand(argv.slice(1)), exact };
      pid = parent;
    }
  } catch {
    // A sandbox may hide other processes. The author date then decides.
  }
  return undefined;
}

export async function isAmend(repo: Repository, caller: Caller | undefined): Promise<boolean> {
  const override = process.env.HARNESS_GATE_AMEND;
  if (override) return override !== '0';
  if (caller) {
    const amend = caller.subcommand === 'commit' && switchedOn(caller, 'amend') === true;
    const redated = caller.options.some(({ name }) => name === 'reset-author' || name === 'date');
    if (!amend || caller.exact || redated) return amend;
  }
  // An amend keeps the author date. So does a new commit in HEAD's own second, which is far likelier if that is now.
  const head = (await repo.objects.find('HEAD'))?.bytes?.toString('latin1');
  const authored = /^author .* (\d+) [+-]\d+$/m.exec(head ?? '')?.[1];
  if (!process.env.GIT_AUTHOR_DATE?.startsWith(`@${authored} `)) return false;
  return caller !== undefined || Date.now() / 1000 - Number(authored) > 2;
}
