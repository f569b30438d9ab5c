// The hooks beside the real Git LFS, Yarn and pnpm.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { addRemote, expectGuarded, gated, install, succeeded, worktreeOf } from '../install/support.ts';
import { packedTarball, project, repoAt, tempFolder } from '../support/repo.ts';
import { pathOf, TOOL_MODULES } from './tools.ts';

const SLOW = 300_000;

function uploadsAnObject(repo) {
  addRemote(repo);
  const remote = repo.git('remote', 'get-url', 'origin');
  repo.git('remote', 'set-url', 'origin', `file://${remote}`);
  repo.git('lfs', 'track', '*.bin');
  repo.stage({ 'map.bin': 'a large file' });
  repo.git('commit', '-qm', 'F-1: add the map');
  repo.git('push', '-q', 'origin', 'main');
  expect(readdirSync(join(remote, 'lfs/objects'))).toHaveLength(1);
  expectGuarded(repo);
}

test('Git LFS that came before the gate uploads its objects', () => {
  pathOf('git-lfs');
  const repo = project(undefined, { 'package.json': {} });
  repo.git('lfs', 'install', '--local');
  install(repo);
  uploadsAnObject(repo);
});

test('Git LFS that came after the gate uploads its objects, although it cannot install its hooks', () => {
  const repo = gated('husky');
  expect(repo.run('git', ['lfs', 'install', '--local']).out).toContain('Hook already exists');
  uploadsAnObject(repo);
});

test.each([
  ['yarn', ['add', '--dev'], { 'yarn.lock': '' }],
  ['pnpm', ['add', '--save-dev'], {}],
])(
  'with %s, the gate guards the first clone, its worktree, and a fresh clone after an install',
  (manager, add, files) => {
    const repo = project(undefined, {
      'package.json': { name: 'shed', private: true },
      '.gitignore': 'node_modules\n.yarn\n.pnp.*\n',
      ...files,
    });
    const env = {
      YARN_NPM_REGISTRY_SERVER: repo.run('npm', ['config', 'get', 'registry']).stdout.trim(),
      NODE_EXTRA_CA_CERTS: process.env.NODE_EXTRA_CA_CERTS,
      YARN_GLOBAL_FOLDER: tempFolder(),
      YARN_ENABLE_TELEMETRY: '0',
      YARN_ENABLE_IMMUTABLE_INSTALLS: 'false',
    };
    const run = (place, ...args) => succeeded(place.run(join(TOOL_MODULES, '.bin', manager), args, { env }));
    run(repo, ...add, `harness-gate@file:${packedTarball()}`);
    run(repo, 'exec', 'harness-gate', 'init');
    repo.stage();
    repo.git('commit', '-qm', 'Install harness-gate');
    expectGuarded(worktreeOf(repo));
    succeeded(repo.run('sh', ['.harness-gate/run', 'init']));

    const clone = repoAt(tempFolder());
    clone.git('clone', '-q', repo.root, '.');
    run(clone, 'install');
    expectGuarded(clone);
  },
  SLOW,
);
