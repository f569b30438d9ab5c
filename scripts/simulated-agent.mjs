// One agent of simulate-team.mjs. It claims, builds, passes, commits and shares features until the list is complete.
// It never resolves a conflict or skips a hook: it fails instead.
import { spawnSync } from 'node:child_process';
import { appendFileSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const [remote, log] = process.argv.slice(2);
const folder = process.cwd();
const record = (event) => appendFileSync(log, `${JSON.stringify({ ...event, folder })}\n`);
const attempt = (program, ...args) => spawnSync(program, args, { encoding: 'utf8' });

function must(program, ...args) {
  const { status, stdout, stderr } = attempt(program, ...args);
  if (status !== 0) throw new Error(`${folder}: ${program} ${args.join(' ')}\n${stdout}${stderr}`);
  return stdout.trim();
}

/** Drops what a killed shift left half done. Its commits and its claim stay. */
function recover() {
  const gitDir = must('git', 'rev-parse', '--absolute-git-dir');
  const isGitLock = (name) => name.endsWith('.lock') && !name.includes('harness-gate');
  for (const name of readdirSync(gitDir, { recursive: true }).filter(isGitLock)) rmSync(join(gitDir, name));
  const branch = remote === '.' ? folder.split('/').at(-1) : 'main';
  rmSync(join(must('git', 'rev-parse', '--git-common-dir'), 'refs', 'heads', `${branch}.lock`), { force: true });
  rmSync(join(gitDir, 'rebase-merge'), { recursive: true, force: true });
  must('git', 'checkout', '-q', '--force', branch);
  must('git', 'clean', '-qfd');
}

async function share() {
  for (let tries = 1; ; tries++) {
    // A fetch fails if it meets a work tree that git is still making, and within one clone none is needed.
    must('git', ...(remote === '.' ? ['rebase', '-q'] : ['pull', '-q', '--rebase', remote]), 'main');
    const { status, stderr } = attempt('git', 'push', '-q', remote, 'HEAD:main');
    if (status === 0) return;
    // Losing the race for main is normal. Losing it this often means that the push is refused.
    if (tries === 200) throw new Error(`${folder}: ${stderr}`);
    await sleep(Math.random() * 1000);
  }
}

function build(id) {
  const { features } = JSON.parse(readFileSync('feature_list.json', 'utf8'));
  const { verify, leadsTo } = features.find((feature) => feature.id === id);
  if (!existsSync('src')) mkdirSync('src');
  writeFileSync(verify.split(' ').at(-1), `export const feature = '${id}';\n`);
  if (leadsTo) must('harness-gate', 'add', `Shows ${leadsTo}`, '--verify', `test -f src/${leadsTo}.js`);
  must('harness-gate', 'pass', id);
  appendFileSync('session-handoff.md', `- ${id} is built. Its page has not been tried on a phone.\n`);
  must('git', 'add', '-A');
  record({ kind: 'pass', id });
  must('git', 'commit', '-qm', `${id}: build the page`);
}

recover();
for (;;) {
  await share();
  const started = Date.now();
  const { status, stdout, stderr } = attempt('harness-gate', 'claim', '--format=json');
  if (status > 1 || stderr) throw new Error(`${folder}: claim\n${stderr}`);
  if (status === 0) {
    record({ kind: 'claim', ms: Date.now() - started });
    build(JSON.parse(stdout).id);
  } else if (attempt('harness-gate', 'status', '--require-complete').status === 0) break;
  // What is left is held by others, who may be dead.
  else await sleep(5000);
}
