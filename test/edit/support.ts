import { expect } from 'vitest';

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
