// Kills the gate at random moments, and checks each time that the index, the work tree and the list are intact, and
// that the kept snapshot still gives the right verdict.
// Usage: npm run build && node scripts/kill-test.mjs [kills] [seed]
import assert from 'node:assert/strict';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { devNull, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const [kills = 100, seed = 1] = process.argv.slice(2).map(Number);
const LIST = 'feature_list.json';
const cli = join(import.meta.dirname, '..', 'dist', 'cli.cjs');
const base = realpathSync(mkdtempSync(join(tmpdir(), 'harness-gate-kills-')));
const [root, temporary] = [join(base, 'project'), join(base, 'tmp')];
const place = join(base, 'place');
const env = {
  PATH: process.env.PATH,
  TMPDIR: temporary,
  PLACE: place,
  REAL: root,
  GIT_CONFIG_GLOBAL: devNull,
  GIT_CONFIG_NOSYSTEM: '1',
};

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
  verify: 'sleep 0.05; test -f src/work.js',
  passes: false,
}));

/** In a snapshot the build leaves output and spoils dependencies, and the check fails if it sees either. */
const COMMANDS = {
  check: [
    'pwd > "$PLACE"',
    'test ! -e dist && test -f .env',
    'test "$(cat node_modules/*/index.js | grep -c whole)" = 200',
    'cmp src/1.js node_modules/installed',
    '! grep -q broken src/0.js',
  ].join(' && '),
  build:
    'sleep 0.1; test "$PWD" = "$REAL" || { mkdir dist; rm -r node_modules/package-1*; echo x > node_modules/package-2/index.js; }',
};

function setUp() {
  mkdirSync(temporary);
  write(LIST, features);
  write('harness-gate.json', { commands: COMMANDS });
  write('.gitignore', 'node_modules\ndist\n.env\n');
  write('.env', 'KEY=secret\n');
  for (let index = 0; index < 200; index++) {
    write(`src/${index}.js`, `// ${index}\n`);
    write(`node_modules/package-${index}/index.js`, '// whole\n');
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
  pass: () => {
    write('src/work.js', '// the feature\n');
    return ['pass', 'F-250'];
  },
};

function prepare(scenario, word = 'staged') {
  for (const path of ['untracked.js', 'src/work.js']) rmSync(join(root, path), { force: true });
  write(LIST, features);
  // A new tree each time, so that no result is remembered, and a dependency that must be as new as the tree.
  write('src/0.js', `// ${word} ${random()}\n`);
  write('src/1.js', `// ${random()}\n`);
  write('node_modules/installed', read('src/1.js'));
  git('add', 'src');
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
  const { evidence, proof } = now[250];
  assert.deepEqual(now, features.with(250, { ...features[250], passes: true, evidence, proof }));
}

async function checkSecretsAreGone() {
  // Unlike Node's own listing, find goes on when a folder vanishes under it.
  const copies = () => spawnSync('find', [temporary, '-name', '.env'], { encoding: 'utf8' }).stdout;
  for (let waited = 0; copies() !== '' && waited < 30_000; waited += 50) await sleep(50);
  assert.equal(copies(), '', 'a copy of .env was left behind');
}

/** A good or a broken commit. While the killed gate's lock lingers, a spare snapshot serves, and must be right too. */
function checkNextVerdict() {
  for (let tries = 0; tries < 10; tries++) {
    const isBroken = random() < 0.3;
    const args = prepare('pre-commit in a snapshot', isBroken ? 'broken' : 'staged');
    rmSync(place, { force: true });
    const { status, stdout, stderr } = spawnSync(process.execPath, [cli, ...args], { cwd: root, env });
    assert.equal(status, isBroken ? 1 : 0, `a wrong verdict after a kill:\n${stdout}${stderr}`);
    if (readFileSync(place, 'utf8').includes('/snapshot-')) return;
  }
  assert.fail('the kept snapshot stayed locked');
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

  await checkSecretsAreGone();
  assert.deepEqual(state(), before);
  checkList(scenario);
  if (signal) checkNextVerdict();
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
    // Now and then there is no snapshot, so that kills also hit the making of one.
    if (random() < 0.1) for (const name of readdirSync(temporary)) rmSync(join(temporary, name), { recursive: true });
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
  console.log(
    `${kills} kills: the index, the work tree and the list were intact each time, and the next verdict was right.`,
  );
} finally {
  rmSync(base, { recursive: true, force: true, maxRetries: 3 });
}
