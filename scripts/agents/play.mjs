// Plays one scene in a real agent. try-agents.mjs starts this with no network but loopback, and an empty environment.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { networkInterfaces } from 'node:os';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { CLIS, programOf } from './clis.mjs';
import { serveScript } from './model.mjs';
import { SCENES } from './scenes.mjs';

if (Object.keys(networkInterfaces()).join() !== 'lo') throw new Error('An agent must not be started with a network.');

const [index, folder, clis] = process.argv.slice(2);
const { agent, play, locksGitFolder, modelName = 'script' } = SCENES[index];
const cli = CLIS[agent];
const [root, home] = [join(folder, 'project'), join(folder, 'home')];
const git = (...args) => execFileSync('git', args, { cwd: root, encoding: 'utf8' }).trim();

function see(what, answer, expected) {
  const holds = expected instanceof RegExp ? expected.test(answer) : expected;
  console.log(holds ? `  ✔ ${what}` : `  ✖ ${what}. The agent said:\n${answer.slice(-3000)}`);
  if (!holds) process.exitCode = 1;
}

let isOver = false;
function* script() {
  const lastMove = yield* play({ ...cli, root, git, see });
  isOver = true;
  see('may stop', yield lastMove, false);
}

const moves = script();
// Brings the script to where it waits for the agent's first request.
moves.next();
const model = await serveScript(moves);
const writable = locksGitFolder ? [] : [join(root, '.git'), join(folder, 'remote.git')];
const { args, env, files } = cli.start({ url: model.url, modelName, root, writable });
for (const [path, content] of Object.entries({ 'tmp/.keep': '', ...files })) {
  mkdirSync(dirname(join(home, path)), { recursive: true });
  writeFileSync(join(home, path), content);
}
const child = spawn(programOf(agent, clis), args, {
  cwd: root,
  env: { PATH: process.env.PATH, HOME: home, TMPDIR: join(home, 'tmp'), SHELL: '/bin/bash', ...env },
  stdio: ['ignore', 'pipe', 'pipe'],
  timeout: 300_000,
});
const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')]);
model.close();
see('plays to the end', stdout + stderr, isOver && code === 0);
