import { cpSync, existsSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { project, ROOT, repoAt, scratch, tempFolder } from '../support/repo.ts';
import { onBranch, pullRequest, removal, runAction, TOKEN } from './github.ts';

/** What a ref of main holds, as far as the build needs it. */
function sourceRef() {
  const source = scratch();
  for (const path of ['src', 'scripts', 'schemas', 'action.yml', 'package.json', 'tsconfig.json', '.gitignore']) {
    cpSync(join(ROOT, path), join(source.root, path), { recursive: true });
  }
  source.commit('Start');
  return source;
}

function refusedPullRequest() {
  const origin = project();
  onBranch(origin, removal);
  return [origin, pullRequest(origin)];
}

test('a release puts the bundle on its tags and nowhere else', async () => {
  const source = sourceRef();
  symlinkSync(join(ROOT, 'node_modules'), join(source.root, 'node_modules'), 'junction');
  // Three builds would each give what the suite has built already. The next test runs a real one.
  const copy = `import { cpSync } from 'node:fs';\ncpSync(${JSON.stringify(join(ROOT, 'dist'))}, 'dist', { recursive: true });\n`;
  source.write({ 'scripts/build.mjs': copy });
  const remote = scratch('--bare');
  source.git('remote', 'add', 'origin', remote.root);
  const release = () => source.run(process.execPath, ['scripts/release.mjs', '--push']);
  const setVersion = (version) =>
    source.write({ 'package.json': { ...JSON.parse(source.read('package.json')), version } });
  const commitOf = (tag) => remote.git('rev-parse', `${tag}^{commit}`);

  for (const [version, newest] of [
    ['1.9.0', 'v1.9.0'],
    ['1.10.0', 'v1.10.0'],
    ['1.11.0-rc.1', 'v1.10.0'],
  ]) {
    setVersion(version);
    expect(release().stderr).toContain('The work tree has changes');
    const head = source.commit(`Set the version to ${version}`);
    expect(release().stdout).toContain(`Published v${version}.`);
    expect(commitOf('v1')).toBe(commitOf(newest));
    expect(commitOf(`v${version}^`)).toBe(head);
    expect(source.git('rev-parse', 'HEAD')).toBe(head);
    expect(source.git('ls-files', 'dist')).toBe('');
  }
  expect(release()).toMatchObject({ code: 1, stderr: expect.stringContaining('exists already') });

  const tag = repoAt(tempFolder());
  tag.git('clone', '-q', '--branch', 'v1', remote.root, '.');
  expect((await runAction(...refusedPullRequest(), { root: tag.root })).errors).toEqual(['features-kept']);
  expect(existsSync(join(tag.root, 'node_modules'))).toBe(false);
});

/** An npm that needs no registry. It writes down how it was called. */
function offlineNpm(script) {
  const folder = tempFolder();
  const record = join(folder, 'call');
  writeFileSync(join(folder, 'npm'), `#!/bin/sh\n{ echo "$@"; env; } > "${record}"\n${script}\n`, { mode: 0o755 });
  return { PATH: folder + delimiter + process.env.PATH, call: () => readFileSync(record, 'utf8') };
}

test('a ref without a bundle builds it first, with no token in reach', async () => {
  const { PATH, call } = offlineNpm(`ln -s "${join(ROOT, 'node_modules')}" node_modules`);
  const env = { PATH, ACTIONS_RUNTIME_TOKEN: 'runtime', RENAMED: `Bearer ${TOKEN}`, npm_config_global: 'true' };
  const run = await runAction(...refusedPullRequest(), { root: sourceRef().root, env });
  expect(run.errors).toEqual(['features-kept']);
  expect(call()).toMatch(/^ci --ignore-scripts/);
  expect(call()).not.toMatch(new RegExp(`${TOKEN}|ACTIONS_RUNTIME_TOKEN|GITHUB_OUTPUT|npm_config_global=`));
});

test('a build that fails, fails the job', async () => {
  const run = await runAction(...refusedPullRequest(), {
    root: sourceRef().root,
    env: { PATH: offlineNpm('exit 1').PATH },
  });
  expect(run).toMatchObject({ code: 2, annotations: [{ message: expect.stringContaining('use a release tag') }] });
});

test('the docs of the inputs and outputs are current', () => {
  expect(repoAt(ROOT).run(process.execPath, ['scripts/action-docs.mjs', '--check'])).toMatchObject({
    code: 0,
    out: '',
  });
});
