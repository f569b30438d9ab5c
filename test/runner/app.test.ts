import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { bundle } from '../../scripts/bundling.mjs';
import { ROOT, repoAt, tempFolder } from '../support/repo.ts';
import { eventually, isRunning, withCommands } from './support.ts';

const SERVER = `
const fs = require('fs');
fs.appendFileSync(process.env.TRACE, process.pid + '\\n');
const readyAt = Date.now() + 300;
require('http').createServer((request, response) => {
  if (request.url === '/crash') process.exit(1);
  response.statusCode = request.url === '/health' && Date.now() > readyAt ? 200 : 503;
  response.end(fs.readFileSync('app.txt'));
}).listen(process.env.PORT, '127.0.0.1');`;
const ASK = `fetch(process.env.BASE_URL + process.argv[2]).then(async (response) =>
  process.exit(response.ok && (await response.text()).includes(process.argv[3]) ? 0 : 1));`;
const app = { run: 'node server.cjs', ready: '/health' };
const project = () => withCommands({}, { files: { 'server.cjs': SERVER, 'ask.cjs': ASK } });
const ask = (words) => ({ run: `node ask.cjs ${words}`, app });
const statuses = (outcomes) => outcomes.map(({ status }) => status);

test('the app starts once from the tree that is judged, only for a command that really runs, and is stopped', async () => {
  const repo = project();
  const tree = repo.git('rev-parse', 'HEAD^{tree}');
  repo.write({ 'app.txt': 'unstaged' });
  const commands = ['test ! -e "$TRACE"', ask('/health good'), ask('/health goo')];
  expect(statuses(await repo.runAll(commands, { tree }))).toEqual(['green', 'green', 'green']);
  expect(statuses(await repo.runAll(commands, { tree }))).toEqual(['remembered', 'remembered', 'remembered']);
  await eventually(() => repo.trace().map(isRunning)).toEqual([false]);
});

test('an app that one command brings down is started again for the next', async () => {
  expect(statuses(await project().runAll([ask('/crash x'), ask('/health good')]))).toEqual(['failed', 'green']);
});

test.each([
  ['exits', { run: 'echo $$ >> "$TRACE"; echo no database; exit 3' }, /failed with exit code 3/, 'no database'],
  [
    'is never ready',
    { ...app, ready: '/missing', timeoutSeconds: 4 },
    /still answered 503 at .*\/missing after 4 s/,
    '',
  ],
])(
  'an app that %s fails each of its commands, is tried once and is remembered only on request',
  async (_, broken, problem, output) => {
    const repo = project();
    const commands = ['true', 'true; true'].map((run) => ({ run, app: broken, remembersFailure: true }));
    const failure = { status: 'failed', appFailed: true, problem: expect.stringMatching(problem), output };
    expect(await repo.runAll(commands)).toMatchObject([failure, failure]);
    await eventually(() => repo.trace().map(isRunning)).toEqual([false]);
    expect(await repo.runAll(commands, { recallOnly: true })).toMatchObject([failure, failure]);
    await expect(repo.runAll([{ run: 'true', app: broken }], { recallOnly: true })).rejects.toThrow();
  },
);

test('the app is stopped when the gate is killed', async () => {
  const repo = project();
  const folder = repoAt(tempFolder());
  const command = { name: 'wait', run: 'echo $$ >> "$TRACE"; sleep 300', timeoutSeconds: 300, app };
  const contents = `
    import { openRepository } from ${JSON.stringify(join(ROOT, 'src/git/repository.ts'))};
    import { withRunner } from ${JSON.stringify(join(ROOT, 'src/runner/index.ts'))};
    const target = { tree: undefined, include: [], remember: false };
    openRepository('.').then((repo) => withRunner(repo, target, (run) => run(${JSON.stringify(command)})));`;
  folder.write({ 'gate.mjs': contents });
  await bundle(join(folder.root, 'gate.mjs'), { dir: folder.root });
  const gate = spawn(process.execPath, [join(folder.root, 'gate.cjs')], {
    cwd: repo.root,
    env: repo.env,
    stdio: 'ignore',
  });
  await eventually(repo.trace).toHaveLength(2);
  gate.kill('SIGKILL');
  await eventually(() => repo.trace().map(isRunning)).toEqual([false, false]);
});
