// Runs simulated agents side by side on one list, kills some on the way, and checks what they leave behind.
// Usage: npm run build && node scripts/simulate-team.mjs [worktrees|clones] [features] [agents] [seed]
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { devNull, tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const [layout, ...numbers] = process.argv.slice(2);
const [featureCount = 100, agentCount = 8, seed = 1] = numbers.map(Number);
const ROOT = join(import.meta.dirname, '..');
const LIST = 'feature_list.json';
/** Long enough for a shift on a busy machine, and short enough to wait out after an agent dies. */
const CLAIM_MINUTES = 3;
/** One feature in this many is added by an agent on the way, and one agent is killed for as many passes. */
const EVERY = 10;

let draws = 0;
const random = () => createHash('sha256').update(`${seed} ${draws++}`).digest().readUInt32BE() / 2 ** 32;

/** git removes a folder of refs when it is empty, which may be at any moment. */
function namesIn(folder) {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

class Team {
  base = mkdtempSync(join(tmpdir(), 'harness-gate-team-'));
  start = join(this.base, 'start');
  log = join(this.base, 'events.jsonl');
  cli = join(this.base, 'gate', 'dist', 'cli.cjs');
  env = {
    PATH: `${join(this.base, 'bin')}:${process.env.PATH}`,
    TMPDIR: join(this.base, 'tmp'),
    GIT_CONFIG_GLOBAL: devNull,
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_AUTHOR_NAME: 'Agent',
    GIT_COMMITTER_NAME: 'Agent',
    EMAIL: 'agent@example.com',
  };
  hired = 0;
  /** The folders that were thrown away, with whatever their agent had not shared yet. */
  lost = new Set();

  constructor(usesClones) {
    this.usesClones = usesClones;
    /** The repository that holds main. */
    this.hub = usesClones ? join(this.base, 'remote.git') : join(this.start, '.git');
  }

  run = (cwd, program, ...args) =>
    execFileSync(program, args, { cwd, env: this.env, encoding: 'utf8', stdio: 'pipe', maxBuffer: 1 << 28 }).trim();
  git = (cwd, ...args) => this.run(cwd, 'git', ...args);
  gate = (cwd, ...args) => this.run(cwd, 'harness-gate', ...args);
  featuresAt = (commit) => JSON.parse(this.git(this.hub, 'show', `${commit}:${LIST}`)).features;

  setUp() {
    for (const folder of ['start', 'tmp', 'bin']) mkdirSync(join(this.base, folder));
    for (const path of ['dist', 'hooks', 'schemas', 'package.json'])
      cpSync(join(ROOT, path), join(this.base, 'gate', path), { recursive: true });
    const program = `#!/bin/sh\nexec "${process.execPath}" "${this.cli}" "$@"\n`;
    writeFileSync(join(this.base, 'bin', 'harness-gate'), program, { mode: 0o755 });
    writeFileSync(this.log, '');

    const planned = featureCount - Math.floor(featureCount / EVERY);
    const idOf = (index) => `F${String(index + 1).padStart(3, '0')}`;
    const features = Array.from({ length: planned }, (_, index) => ({
      id: idOf(index),
      description: `Shows page ${index + 1}`,
      verify: `test -f src/page-${index + 1}.js`,
      ...(index % 7 === 6 && { dependencies: [idOf(index - 5)] }),
      // The agent that builds such a feature finds more to do, and adds it.
      ...(index < featureCount - planned && { leadsTo: `print-${index + 1}` }),
      passes: false,
    }));
    const claims = { hours: CLAIM_MINUTES / 60, ...(this.usesClones && { remote: 'origin' }) };
    const write = (path, value) => writeFileSync(join(this.start, path), `${JSON.stringify(value, null, 2)}\n`);
    write(LIST, { features });
    write('harness-gate.json', { commands: {}, claims });
    this.git(this.start, 'init', '-q', '-b', 'main');
    this.gate(this.start, 'init');
    this.git(this.start, 'add', '-A');
    this.git(this.start, 'commit', '-qm', 'Plan the work');
    // git refuses a push to a branch that is checked out.
    this.git(this.start, 'switch', '-q', '--detach');
    if (this.usesClones) this.git(this.base, 'clone', '-q', '--bare', '-b', 'main', this.start, this.hub);
    // Housekeeping in the background would hold locks that look like those of a killed git.
    this.git(this.hub, 'config', 'gc.auto', '0');
  }

  newFolder() {
    const name = `agent-${++this.hired}`;
    const folder = join(this.base, name);
    if (this.usesClones) {
      this.git(this.base, 'clone', '-q', '-c', 'gc.auto=0', this.hub, folder);
      this.gate(folder, 'init');
    } else this.git(this.start, 'worktree', 'add', '-q', '-b', name, folder, 'main');
    return folder;
  }

  startAgent(folder) {
    const args = [join(import.meta.dirname, 'simulated-agent.mjs'), this.usesClones ? 'origin' : '.', this.log];
    const child = spawn(process.execPath, args, { cwd: folder, env: this.env, detached: true, stdio: 'inherit' });
    return { folder, child, ended: once(child, 'exit') };
  }

  /** Kills an agent with all that it started. It then starts again in its folder, or is replaced in a new one. */
  async kill({ folder, child, ended }, isForGood) {
    process.kill(-child.pid, 'SIGKILL');
    await ended;
    if (!isForGood) return this.startAgent(folder);
    this.lost.add(folder);
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
    if (!this.usesClones) {
      this.git(this.start, 'worktree', 'prune');
      // Not with `git branch -D`, which the dead agent's lock on the branch would refuse.
      rmSync(join(this.hub, 'refs', 'heads', basename(folder)), { force: true });
    }
    return this.startAgent(this.newFolder());
  }

  /** A killed git leaves its lock files, and a person would delete them. The gate must clear its own. */
  removeGitLocks() {
    const folders = [
      '',
      'refs/heads',
      ...(this.usesClones ? ['refs/harness-gate/claims', 'refs/harness-gate/ids'] : []),
    ];
    const names = folders.flatMap((folder) => namesIn(join(this.hub, folder)).map((name) => join(folder, name)));
    for (const name of names.filter((path) => /(?<!notes)\.lock$/.test(path))) {
      const file = statSync(join(this.hub, name), { throwIfNoEntry: false });
      if (file && Date.now() - file.mtimeMs > 10_000) rmSync(join(this.hub, name), { force: true });
    }
  }

  events(kind) {
    const all = readFileSync(this.log, 'utf8').split('\n').filter(Boolean).map(JSON.parse);
    return all.filter((event) => event.kind === kind);
  }
}

/** Returns how many agents were killed. */
async function work(team) {
  const agents = Array.from({ length: agentCount }, () => team.startAgent(team.newFolder()));
  const isAlive = ({ child }) => child.exitCode === null;
  let kills = 0;
  try {
    while (agents.some(isAlive)) {
      await sleep(300 + random() * 700);
      assert(!agents.some(({ child }) => child.exitCode), `an agent failed; its work is in ${team.base}`);
      team.removeGitLocks();
      const index = Math.floor(random() * agentCount);
      if (team.events('pass').length > (kills + 0.5) * EVERY && isAlive(agents[index]))
        agents[index] = await team.kill(agents[index], kills++ % 2 === 0);
    }
    assert(!agents.some(({ child }) => child.exitCode), `an agent failed; its work is in ${team.base}`);
  } finally {
    for (const { child } of agents.filter(isAlive)) process.kill(-child.pid, 'SIGKILL');
  }
  return kills;
}

/** Returns how many features were built again, because the first build was thrown away with its folder. */
function checkResult(team) {
  const features = team.featuresAt('main');
  assert.equal(new Set(features.map(({ id }) => id)).size, featureCount, 'every feature has an ID of its own');
  assert.equal(features.filter(({ passes }) => passes).length, featureCount, 'every feature passes');

  const subjects = team.git(team.hub, 'log', '--format=%s', 'main').split('\n');
  const notes = team.git(team.hub, 'show', 'main:session-handoff.md');
  let rebuilt = 0;
  for (const { id } of features) {
    assert.equal(subjects.filter((subject) => subject.startsWith(`${id}:`)).length, 1, `${id} is on main once`);
    assert(notes.includes(`${id} is built`), `the handoff kept its line on ${id}`);
    const builders = [
      ...new Set(
        team
          .events('pass')
          .filter((event) => event.id === id)
          .map(({ folder }) => folder),
      ),
    ];
    assert(builders.filter((folder) => !team.lost.has(folder)).length <= 1, `${id} was built by one living agent`);
    if (builders.length > 1) rebuilt++;
  }

  const reader = join(team.base, 'reader');
  team.git(team.base, 'clone', '-q', '-b', 'main', team.hub, reader);
  assert.deepEqual(JSON.parse(team.gate(reader, 'audit', '--format=json')).findings, [], 'the audit is clean');
  return rebuilt;
}

console.log('| Layout | Features | Agents | Killed | Built again | Median `claim` | Time |');
console.log('|---|---|---|---|---|---|---|');
for (const name of layout ? [layout] : ['worktrees', 'clones']) {
  assert(['worktrees', 'clones'].includes(name), 'the layout is worktrees or clones');
  const team = new Team(name === 'clones');
  team.setUp();
  const started = Date.now();
  const kills = await work(team);
  const seconds = Math.round((Date.now() - started) / 1000);
  const rebuilt = checkResult(team);
  const waits = team
    .events('claim')
    .map(({ ms }) => ms)
    .sort((left, right) => left - right);
  const cells = [name, featureCount, agentCount, kills, rebuilt, `${waits[waits.length >> 1]} ms`, `${seconds} s`];
  console.log(`| ${cells.join(' | ')} |`);
  rmSync(team.base, { recursive: true, force: true });
}
