import { chmodSync, readdirSync, readFileSync, renameSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { copyOf, feature, packedTarball, project, repoAt, tempFolder } from '../support/repo.ts';

export function succeeded(result) {
  expect(result.code, result.out).toBe(0);
  return result;
}

/** Runs init, and commits what it wrote through the hooks that it installed. */
export function install(repo, ...flags) {
  const result = succeeded(repo.gate('init', ...flags));
  repo.stage();
  repo.git('commit', '-qm', 'Install harness-gate');
  return result;
}

/** A project with the gate installed, and a branch `old` from before that. `kind` is 'plain' or 'husky'. */
export function gated(kind = 'plain') {
  return copyOf(kind, () => {
    const repo = project(undefined, { 'web/page.js': '', ...(kind === 'husky' && { 'package.json': {} }) });
    repo.git('branch', 'old');
    install(repo);
    return repo;
  });
}

export function worktreeOf(repo, options) {
  const worktree = repoAt(join(tempFolder(), 'a worktree'));
  Object.assign(worktree.env, repo.env);
  succeeded(repo.run('git', ['worktree', 'add', '-q', '--detach', worktree.root], options));
  return worktree;
}

/** The clone under another path, as in a container. */
export function moved(repo) {
  const there = repoAt(join(tempFolder(), 'mounted here'));
  Object.assign(there.env, repo.env);
  renameSync(repo.root, there.root);
  return there;
}

export function addRemote(repo) {
  const remote = tempFolder();
  repo.git('init', '-q', '--bare', remote);
  repo.git('remote', 'add', 'origin', remote);
}

export const commitNothing = (repo, options) =>
  repo.run('git', ['commit', '--allow-empty', '-m', 'F-1: nothing'], options);

/** Has git read this text as the user's own settings. */
export function setGlobally(repo, text) {
  const home = repoAt(tempFolder());
  home.write({ config: text });
  repo.env.GIT_CONFIG_GLOBAL = join(home.root, 'config');
}

/** The packed package as a dev dependency, and its own init. */
export function installPackage(repo, cwd = '.') {
  repo.write({ '.gitignore': 'node_modules\n' });
  const flags = ['--save-dev', '--prefer-offline', '--no-audit', '--no-fund'];
  succeeded(repo.run('npm', ['install', ...flags, packedTarball()], { cwd }));
  succeeded(repo.run('npm', ['exec', '--no', '--', 'harness-gate', 'init'], { cwd }));
  repo.stage();
  repo.git('commit', '-qm', 'Install harness-gate');
}

/** Tries to commit the deletion of a feature, and undoes the attempt. */
export function cheat(repo, options) {
  repo.write({ 'feature_list.json': { features: [feature('F-1')] } });
  const result = repo.run('git', ['commit', '-am', 'F-1: trim the list'], options);
  repo.git('reset', '-q', '--hard');
  return result;
}

export function expectGuarded(repo, options) {
  const { code, out } = cheat(repo, options);
  expect(out).toContain('features-kept');
  expect(code).not.toBe(0);
}

export function writeScript(repo, path, text) {
  repo.write({ [path]: text });
  chmodSync(join(repo.root, path), 0o755);
}

/** Every file and its bytes, those of .git included. */
export function everyFile({ root }) {
  return Object.fromEntries(
    readdirSync(root, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => join(entry.parentPath, entry.name))
      .map((file) => [file, readFileSync(file, 'latin1')]),
  );
}

/** A PATH with only these programs on it. */
export function pathWith(repo, ...programs) {
  const folder = tempFolder();
  for (const name of programs)
    symlinkSync(repo.run('sh', ['-c', `command -v ${name}`]).stdout.trim(), join(folder, name));
  return folder;
}
