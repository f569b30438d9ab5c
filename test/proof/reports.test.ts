import { chmodSync, existsSync, mkdirSync, readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { tempFolder } from '../support/repo.ts';
import { workspace } from './reports-support.ts';

const TEST = { 'a.test.js': `require('node:test')('F-1', () => {});` };
const PASSED = { 'a.test.js > F-1': 'passed' };

describe('a command that starts no runner', () => {
  test.each([
    'true',
    `node -e "require('./missing.js')"`,
    'node throws.js',
    `node ${process.allowedNodeEnvironmentFlags.has('--permission') ? '--permission' : '--experimental-permission'} --no-warnings -p 1`,
    'command -v podman-compose',
  ])('gives no report, and `%s` is as it was', async (run) => {
    const { reports } = await workspace({ 'throws.js': `throw new Error('no');` }).collectUnseen(run);
    expect(reports).toEqual([]);
  });

  test('a container is not told of the probes', async () => {
    const folder = workspace({ 'bin/docker': '#!/bin/sh\necho "$NODE_OPTIONS|$PYTHONPATH"' });
    chmodSync(join(folder.root, 'bin/docker'), 0o755);
    const env = {
      PATH: join(folder.root, 'bin') + delimiter + process.env.PATH,
      NODE_OPTIONS: '--no-warnings',
      PYTHONPATH: undefined,
    };
    expect((await folder.collect('docker compose run app', { env })).output).toBe('--no-warnings|\n');
  });
});

describe('a runner', () => {
  test.each([
    'npm test',
    'npm run replaces',
    'npm exec -c "node --test"',
    'env -i PATH="$PATH" node --test',
    'node --test >/dev/null',
  ])('reports behind `%s`', async (run) => {
    const scripts = { test: 'node -p 1 && node --test', replaces: 'NODE_OPTIONS=--no-warnings node --test' };
    expect((await workspace({ ...TEST, 'package.json': { scripts } }, null).collect(run)).outcomes).toEqual(PASSED);
  });

  test("reports behind a version manager's shim, which looks Node up on PATH again", async () => {
    const folder = workspace({
      ...TEST,
      'shims/node': '#!/bin/sh\nexec "$(PATH=$(echo "$PATH" | sed "s|$PWD/shims:||") command -v node)" "$@"',
    });
    chmodSync(join(folder.root, 'shims/node'), 0o755);
    const env = { PATH: join(folder.root, 'shims') + delimiter + process.env.PATH };
    expect((await folder.collect('node --test', { env })).outcomes).toEqual(PASSED);
  });

  test('gives a title that holds the path of the tree in a form that does not', async () => {
    const { outcomes } = await workspace({
      'a.test.js': `require('node:test')('reads ' + __filename, () => {});`,
    }).collect('node --test');
    expect(outcomes).toEqual({ 'a.test.js > reads ./a.test.js': 'passed' });
  });

  test('reports from a temporary folder with an awkward name, and leaves nothing in it', async () => {
    const folder = workspace(TEST);
    const temporary = join(tempFolder(), `it's a "$folder" é`);
    mkdirSync(temporary);
    vi.stubEnv('TMPDIR', temporary);
    const { outcomes } = await folder.collect('node --test').finally(() => vi.unstubAllEnvs());
    expect([outcomes, readdirSync(temporary)]).toEqual([PASSED, []]);
  });
});

describe('a rerun', () => {
  const files = (script) => ({
    'web app/package.json': { scripts: { test: script } },
    'web app/a.test.js': `require('node:test')('F-1', () => require('node:assert').equal(process.env.DATA, process.cwd() + '/data'));`,
  });

  test('starts only the runner, in another checkout, with what its script gave it', async () => {
    const project = files('touch built && DATA="$PWD/data" API_KEY=fake NODE_OPTIONS=--no-warnings node --test');
    const first = workspace(project, null);
    const { reports, outcomes } = await first.collect('cd "web app" && npm test', { env: { INHERITED: 'private' } });
    expect(outcomes).toEqual({ 'web app/a.test.js > F-1': 'passed' });
    const [{ rerun }] = reports;
    for (const text of [first.root, 'private', 'harness-gate-reports']) expect(rerun).not.toContain(text);

    const second = workspace(project, null);
    expect((await second.collect(rerun)).outcomes).toEqual(outcomes);
    expect(existsSync(join(second.root, 'web app/built'))).toBe(false);
  });

  test.each(['API_TOKEN=s3cret', 'DATABASE=postgres://app:s3cret@db/app'])(
    'is not offered if a wrapper gave %s',
    async (variable) => {
      const folder = workspace({ ...TEST, vault: variable });
      const { reports, outcomes } = await folder.collect('env "$(cat vault)" node --test');
      expect([outcomes, reports[0].rerun]).toEqual([PASSED, undefined]);
    },
  );
});
