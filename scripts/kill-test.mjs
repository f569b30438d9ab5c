// Kills the gate at random moments, and checks each time that the index, the work tree and the list are intact.
// Usage: npm run build && node scripts/kill-test.mjs [kills] [seed]
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { devNull, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const [kills = 100, seed = 1] = process.argv.slice(2).map(Number);
const LIST = 'feature_list.json';
const cli = join(import.meta.dirname, '..', 'dist', 'cli.cjs');
const base = mkdtempSync(join(tmpdir(), 'harness-gate-kills-'));
const [root, temporary] = [join(base, 'project'), join(base, 'tmp')];
const env = { PATH: process.env.PATH, TMPDIR: temporary, GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: '1' };

const sha = (data) => createHash('sha256').update(data).digest('hex');
let draws = 0;
const random = () => Number.parseInt(sha(`${seed} ${draws++}`).slice(0, 8), 16) / 2 ** 32;
const pick = (items) => items[Math.floor(random() * items.length)];
const git = (...args) => execFileSync('git', args, { cwd: root, env, encoding: 'utf8' });
const read = (path) => readFileSync(join(root, path), 'utf8');

function write(path, content) {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  writeFileSync(join(root, path), typeof content === 'string' ? content : JSON.stringify(content, null, 2));
}

const features = Array.from({ length: 500 }, (_, index) => ({
  id: `F-${index}`,
  description: `Feature ${index} works`,
  verify: 'sleep 0.05',
  passes: false,
}));

function setUp() {
  mkdirSync(temporary);
  write(LIST, features);
  write('harness-gate.json', { commands: { check: 'sleep 0.1', build: 'sleep 0.1' } });
  write('.gitignore', 'node_modules\n');
  for (let index = 0; index < 200; index++) {
    write(`src/${index}.js`, `// ${index}\n`);
    write(`node_modules/package-${index}/index.js`, `// ${index}\n`);
  }
  git('init', '-q');
  git('add', '-A');
  git('-c', 'user.name=Test', '-c', 'user.email=test@example.com', 'commit', '-qm', 'Start');
}

/** Each prepares the work tree, and returns the gate's arguments. */
const SCENARIOS = {
  'pre-commit in place': () => ['hook', 'pre-commit'],
  'pre-commit in a snapshot': () => {
    write('src/0.js', '// unstaged\n');
    write('untracked.js', '// untracked\n');
    return ['hook', 'pre-commit'];
  },
  pass: () => ['pass', 'F-250'],
};

function prepare(scenario) {
  rmSync(join(root, 'untracked.js'), { force: true });
  write(LIST, features);
  // A new tree each time, so that no result is remembered.
  write('src/0.js', `// staged ${random()}\n`);
  git('add', 'src/0.js');
  return SCENARIOS[scenario]();
}

function state() {
  const files = readdirSync(root, { recursive: true }).filter(
    (path) => !/^\.git\//.test(path) && path !== LIST && statSync(join(root, path)).isFile(),
  );
  return {
    index: sha(readFileSync(join(root, '.git/index'))),
    refs: git('show-ref', '--head'),
    locks: readdirSync(join(root, '.git')).filter((name) => name.endsWith('.lock')),
    files: Object.fromEntries(files.map((path) => [path, sha(read(path))])),
  };
}

/** `pass` may have finished its edit. Half of it must never show. */
function checkList(scenario) {
  if (read(LIST) === JSON.stringify(features, null, 2)) return;
  assert.equal(scenario, 'pass', 'the list changed');
  const now = JSON.parse(read(LIST));
  assert.match(now[250].evidence, /exit code 0/);
  assert.deepEqual(now, features.with(250, { ...features[250], passes: true, evidence: now[250].evidence }));
}

/** Returns how long the gate ran, and whether the signal was what ended it. */
async function runGate(scenario, kill) {
  const args = prepare(scenario);
  const before = state();
  const started = performance.now();
  const gate = spawn(process.execPath, [cli, ...args], { cwd: root, env, stdio: 'ignore', detached: true });
  // A terminal signals the whole group, git included. The kernel, out of memory, kills one process.
  const timer = kill && setTimeout(() => process.kill(kill.group ? -gate.pid : gate.pid, kill.signal), kill.after);
  const [code, signal] = await once(gate, 'exit');
  const took = performance.now() - started;
  clearTimeout(timer);
  if (!kill) assert.equal(code, 0, `${scenario} fails even when it is left alone`);

  const snapshots = () => readdirSync(temporary).filter((name) => name.includes('snapshot'));
  for (let waited = 0; snapshots().length > 0 && waited < 30_000; waited += 50) await sleep(50);
  assert.deepEqual(snapshots(), [], 'a snapshot was left behind');
  assert.deepEqual(state(), before);
  checkList(scenario);
  return { took, killed: signal !== null };
}

try {
  setUp();
  const durations = {};
  for (const scenario of Object.keys(SCENARIOS)) durations[scenario] = (await runGate(scenario)).took;
  const tally = {};
  for (let done = 0; done < kills; ) {
    const scenario = pick(Object.keys(SCENARIOS));
    const signal = pick(['SIGKILL', 'SIGKILL', 'SIGINT', 'SIGTERM']);
    const { took, killed } = await runGate(scenario, {
      signal,
      group: random() < 0.5,
      after: random() * durations[scenario],
    });
    // A gate that finished first does not count.
    if (!killed) {
      durations[scenario] = took;
      continue;
    }
    tally[scenario] = { ...tally[scenario], [signal]: (tally[scenario]?.[signal] ?? 0) + 1 };
    done++;
  }
  git('fsck', '--no-dangling', '--no-progress');
  console.table(tally);
  console.log(`${kills} kills: the index, the work tree and the list were intact each time, and no snapshot was left.`);
} finally {
  rmSync(base, { recursive: true, force: true, maxRetries: 3 });
}
