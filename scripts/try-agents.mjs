// Runs the gate inside the real CLIs of the coding agents, against a scripted model: npm run try:agents [-- <agent>…]
// No account is needed. Each CLI gets a new home folder, an empty environment and a network with only loopback, so
// this needs Linux, with `unshare` and `ip`. Set AGENT_CLIS to a folder to keep the CLIs, about 1 GB, for next time.
import { execFileSync, execSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { devNull, tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { CLIS, programOf } from './agents/clis.mjs';
import { SCENES } from './agents/scenes.mjs';

const scratch = mkdtempSync(join(tmpdir(), 'harness-gate-agents-'));
const clis = resolve(process.env.AGENT_CLIS ?? join(scratch, 'clis'));
const env = { ...process.env, GIT_CONFIG_GLOBAL: devNull, npm_config_audit: 'false', npm_config_fund: 'false' };
const run = (command, cwd) => execSync(command, { cwd, env, encoding: 'utf8', stdio: 'pipe' }).trim();

/** Returns the version, which may be another one in a folder that was kept. */
function installCli(name) {
  const { package: wanted, version } = CLIS[name];
  const prefix = join(clis, name);
  if (!existsSync(programOf(name, clis)))
    execFileSync('npm', ['install', '--ignore-scripts', '--prefix', prefix, `${wanted}@${version}`], { env });
  return JSON.parse(readFileSync(join(prefix, 'node_modules', wanted, 'package.json'), 'utf8')).version;
}

/** A project that has the packed gate as a dependency. Each scene gets a copy. */
function makeTemplate() {
  const folder = join(scratch, 'template');
  const packed = run(`npm pack --silent --pack-destination "${scratch}"`, join(import.meta.dirname, '..'));
  const features = ['Greets', 'Says goodbye'].map((description, at) => ({
    id: `F-${at + 1}`,
    description,
    passes: false,
  }));
  mkdirSync(folder);
  writeFileSync(join(folder, '.gitignore'), 'node_modules\n');
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ name: 'greeter', scripts: { test: 'node --test' } }));
  writeFileSync(join(folder, 'feature_list.json'), JSON.stringify(features, null, 2));
  run(`npm install --save-dev "${join(scratch, packed)}"`, folder);
  return folder;
}

function setUp(template, { without, prepare }) {
  const folder = mkdtempSync(join(scratch, 'scene-'));
  const root = join(folder, 'project');
  const agents = Object.keys(CLIS).filter((name) => name !== without);
  cpSync(template, root, { recursive: true, verbatimSymlinks: true });
  for (const command of [
    'git init -q -b main && git config user.name Test && git config user.email test@example.com',
    `node_modules/.bin/harness-gate init ${agents.map((name) => `--agent ${name}`).join(' ')}`,
    'git add -A && git commit -m "Install harness-gate"',
    'git init -q --bare ../remote.git && git remote add origin ../remote.git && git push -u origin main',
  ])
    run(command, root);
  prepare?.(root);
  return folder;
}

function playIsolated(index, folder) {
  const path = `PATH=${dirname(process.execPath)}:/usr/bin:/bin`;
  const play = [process.execPath, join(import.meta.dirname, 'agents', 'play.mjs'), index, folder, clis];
  const withLoopback = ['sh', '-c', 'ip link set lo up && exec env -i "$@"', 'sh', path, ...play];
  const { status, error } = spawnSync('unshare', ['--map-root-user', '--net', ...withLoopback], { stdio: 'inherit' });
  if (error) throw new Error(`The agents are only run in a network namespace: ${error.message}`);
  return status === 0;
}

try {
  const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(CLIS);
  const unknown = names.find((name) => !Object.hasOwn(CLIS, name));
  if (unknown) throw new Error(`There is no agent "${unknown}". Use one of: ${Object.keys(CLIS).join(', ')}.`);
  const template = makeTemplate();
  for (const [index, scene] of SCENES.entries()) {
    if (!names.includes(scene.agent)) continue;
    console.log(`${scene.agent} ${installCli(scene.agent)}, ${scene.title}`);
    if (!playIsolated(index, setUp(template, scene))) process.exitCode = 1;
  }
} catch (error) {
  console.error(error.message);
  process.exitCode = 2;
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
