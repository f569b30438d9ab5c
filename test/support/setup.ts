import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** No upkeep, no compression and no safety from a power cut. */
const THROWAWAY_SETTINGS = `
[maintenance]
auto = false
[receive]
autogc = false
[core]
compression = 0
fsync = none
`;

export default function setup() {
  execFileSync(process.execPath, ['scripts/build.mjs'], { stdio: 'inherit' });
  // Neither the user's git settings nor a surrounding hook or CI job may reach the tests.
  for (const name of Object.keys(process.env)) {
    if (/^(GIT_|GITHUB_|HUSKY$|CI$|FORCE_COLOR$)/.test(name)) delete process.env[name];
  }
  const shared = mkdtempSync(join(tmpdir(), 'harness-gate-tests-'));
  // Thousands of repositories are made and thrown away, so they need no sample hooks.
  for (const folder of ['hooks', 'info']) mkdirSync(join(shared, 'template', folder), { recursive: true });
  writeFileSync(join(shared, 'config'), THROWAWAY_SETTINGS);
  Object.assign(process.env, {
    GIT_TEMPLATE_DIR: join(shared, 'template'),
    GIT_CONFIG_GLOBAL: join(shared, 'config'),
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_AUTHOR_NAME: 'Test',
    GIT_AUTHOR_EMAIL: 'test@example.com',
    GIT_COMMITTER_NAME: 'Test',
    GIT_COMMITTER_EMAIL: 'test@example.com',
    npm_config_update_notifier: 'false',
    SHARED_TEST_FOLDER: shared,
  });
  return () => rmSync(shared, { recursive: true, force: true });
}
