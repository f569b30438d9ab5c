import { chmodSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { feature, packedTarball, tempFolder } from '../support/repo.ts';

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
