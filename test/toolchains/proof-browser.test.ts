import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { chat, withMoves } from '../proof/support.ts';
import { CLI, repoAt, tempFolder } from '../support/repo.ts';
import { chromiumOptions, TOOL_MODULES } from './tools.ts';

const SERVER = `const page = require('node:fs').readFileSync('page.html');
require('node:http').createServer((_, response) => response.writeHead(200, { 'content-type': 'text/html' }).end(page)).listen(process.env.PORT, '127.0.0.1');
`;
const CONFIG = `module.exports = { testDir: 'e2e', workers: 1, use: { baseURL: process.env.BASE_URL, launchOptions: ${JSON.stringify(chromiumOptions())} } };\n`;
const button = (text) => `<button onclick="this.textContent = '${text}'">Go</button>\n`;
const clicks = (id, text) => `const { expect, test } = require('@playwright/test');
test('${id} answers a click', async ({ page }) => {
  await page.goto('/');
  await page.getByRole('button').click();
  expect(await page.getByRole('button').textContent()).toBe('${text}');
});
`;

const pass = (repo, id) =>
  new Promise((resolve) =>
    execFile(
      process.execPath,
      [CLI, 'pass', id, '--format', 'json'],
      { cwd: repo.root, env: repo.env },
      (_, stdout, stderr) => resolve(stdout ? JSON.parse(stdout) : stderr),
    ),
  );

test('two worktrees at once each prove a browser feature against their own app, and a broken one is refused', async () => {
  const e2e = `NODE_PATH="${TOOL_MODULES}" "${TOOL_MODULES}/.bin/playwright" test`;
  const first = chat({
    commands: {},
    config: { app: { run: 'node server.js' }, proof: { commands: { e2e } } },
    files: {
      'package.json': {},
      '.gitignore': 'test-results\n',
      'server.js': SERVER,
      'page.html': '<button>Go</button>\n',
      'playwright.config.js': CONFIG,
    },
  });
  const folder = join(tempFolder(), 'second');
  first.git('worktree', 'add', '-q', '-b', 'second', folder);
  const second = withMoves(repoAt(folder));

  first.write({ 'page.html': button('Sent'), 'e2e/send.spec.js': clicks('F-1', 'Sent') });
  // This test would pass against the first worktree's app.
  second.write({ 'page.html': button('Lost'), 'e2e/search.spec.js': clicks('F-2', 'Sent') });
  const [proven, refused] = await Promise.all([pass(first, 'F-1'), pass(second, 'F-2')]);
  expect(proven).toMatchObject({ ok: true, level: 'proven', tests: ['e2e/send.spec.js > F-1 answers a click'] });
  expect(refused).toMatchObject({ ok: false, findings: [{ message: expect.stringContaining('these tests fail') }] });
  expect(second.finish('F-2', { 'page.html': button('Sent') }).level).toBe('proven');
});
