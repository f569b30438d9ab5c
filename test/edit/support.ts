import { execFile } from 'node:child_process';
import { expect } from 'vitest';
import { CLI } from '../support/repo.ts';

export const featuresIn = (repo, path = 'feature_list.json') => JSON.parse(repo.read(path)).features;

/** Runs the git commands that a command printed, through a shell and with the hooks on. They must make one commit. */
export function follow(repo, { code, out }, cwd = '') {
  expect(code, out).toBe(0);
  repo.installHooks();
  const before = repo.git('rev-parse', 'HEAD');
  const handoff = /Write in (\S+) what/.exec(out)?.[1];
  if (handoff) repo.run('sh', ['-c', `echo "Built and tested ${before}; the export is next." >> ${handoff}`], { cwd });
  for (const step of out.match(/^ +git .*/gm)) {
    const result = repo.run('sh', ['-c', step], { cwd });
    expect(result.code, `${step}\n${result.out}`).toBe(0);
  }
  expect(repo.git('rev-parse', 'HEAD~')).toBe(before);
  expect(repo.git('status', '--short')).toBe('');
}

/** Starts the gate once for each `[repo, ...args]`, all at the same time. */
export const atOnce = (calls) =>
  Promise.all(
    calls.map(
      ([repo, ...args]) =>
        new Promise((resolve) =>
          execFile(process.execPath, [CLI, ...args], { cwd: repo.root, env: repo.env }, (error, stdout, stderr) =>
            resolve({ code: error?.code ?? 0, stdout, stderr }),
          ),
        ),
    ),
  );
