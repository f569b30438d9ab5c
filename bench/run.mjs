// npm run bench [commit|audit|start|scale|large]...
import { appendFileSync, cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { cpus, devNull, tmpdir } from 'node:os';
import { join } from 'node:path';
import { featureAt, growingProject, idOf, importHistory, listText, passed, sentence } from './history.mjs';
import { peakMegabytes, race, run } from './measure.mjs';

const ROOT = join(import.meta.dirname, '..');
const CLI = join(ROOT, 'dist', 'cli.cjs');
const PEERS = ['husky@9.1.7', 'ajv-cli@5.0.0', '@commitlint/cli@20', '@commitlint/config-conventional@20'];
const COMMITLINT_CONFIG = '{ "extends": ["@commitlint/config-conventional"] }\n';
const node = process.execPath;
const work = mkdtempSync(join(tmpdir(), 'harness-gate-bench-'));
process.on('exit', () => rmSync(work, { recursive: true, force: true }));

const peers = join(work, 'peers');
const installEnv = { ...process.env };
let peersInstalled = false;
function withPeers(folder) {
  if (!peersInstalled) {
    mkdirSync(peers);
    run(peers, 'npm', ['install', '--prefix', peers, '--no-audit', '--no-fund', ...PEERS], { env: installEnv });
    peersInstalled = true;
  }
  symlinkSync(join(peers, 'node_modules'), join(folder, 'node_modules'));
  writeFileSync(join(folder, '.commitlintrc.json'), COMMITLINT_CONFIG);
}

for (const name of Object.keys(process.env))
  if (/^(NODE_EXTRA_CA_CERTS$|CI$|GIT_|npm_)/.test(name)) delete process.env[name];
Object.assign(process.env, {
  GIT_CONFIG_GLOBAL: devNull,
  GIT_AUTHOR_NAME: 'Bench',
  GIT_COMMITTER_NAME: 'Bench',
  EMAIL: 'bench@example.com',
});

const ms = (time) => `${Math.round(time)} ms`;
const times = (ratio) => `${ratio.toFixed(1)}x`;
const row = (...cells) => console.log(`| ${cells.join(' | ')} |`);
const messageFor = (round) => `feat(${idOf(round)}): make it work`;
const gate = (folder, args, options) => ({ work: () => run(folder, node, [CLI, ...args], options) });

/** A repository with hooks, as a contender whose work is one `git commit` that passes the next feature. */
async function committer(name, installHooks, { count = 200, steps = 3, files = {}, commands = {} } = {}) {
  const folder = join(work, name);
  const features = Array.from({ length: count }, (_, index) => featureAt(index, steps));
  const start = {
    'feature_list.json': listText(features),
    'progress.md': '# Progress\n',
    'package.json': '{ "private": true }\n',
    'harness-gate.json': JSON.stringify({ commands }),
    '.gitignore': 'node_modules\n',
    ...files,
  };
  await importHistory(folder, [{ message: 'chore: start', files: start }]);
  run(folder, 'git', ['config', 'gc.auto', '0']);
  installHooks(folder);
  run(folder, 'git', ['add', '-A']);
  run(folder, 'git', ['commit', '-q', '--no-verify', '--allow-empty', '-m', 'chore: add hooks']);
  return {
    folder,
    prepare(round) {
      features[round] = passed(features[round]);
      writeFileSync(join(folder, 'feature_list.json'), listText(features));
      appendFileSync(join(folder, 'progress.md'), `${idOf(round)} passes: ${sentence(round, 20)}\n`);
      writeFileSync(join(folder, 'app.js'), `export const version = ${round};\n`);
      run(folder, 'git', ['add', 'feature_list.json', 'progress.md', 'app.js']);
    },
    work: (round) => run(folder, 'git', ['commit', '-q', '-m', messageFor(round)]),
  };
}

function gateHooks(folder) {
  const installed = join(folder, 'node_modules', 'harness-gate');
  for (const path of ['dist', 'hooks', 'schemas', 'package.json'])
    cpSync(join(ROOT, path), join(installed, path), { recursive: true });
  cpSync(join(ROOT, 'node_modules', 'husky'), join(folder, 'node_modules', 'husky'), { recursive: true });
  run(folder, node, [join(installed, 'dist', 'cli.cjs'), 'init']);
}

const huskyHooks = (preCommit, commitMsg) => (folder) => {
  withPeers(folder);
  cpSync(join(ROOT, 'schemas', 'feature-list.schema.json'), join(folder, 'schema.json'));
  run(folder, node, ['node_modules/husky/bin.js']);
  writeFileSync(join(folder, '.husky', 'pre-commit'), `${preCommit}\n`);
  writeFileSync(join(folder, '.husky', 'commit-msg'), `${commitMsg}\n`);
};

async function history(name, shape) {
  const folder = join(work, name);
  await importHistory(folder, growingProject(shape));
  return folder;
}

const suites = {
  async commit() {
    const fromFile = await committer('file', gateHooks);
    const { stack, empty, ...ours } = race(21, {
      '`git commit -m` passing one of 200 features': await committer('gate', gateHooks),
      'The same with `-F`': {
        ...fromFile,
        work: (round) => run(fromFile.folder, 'git', ['commit', '-q', '-F', '-'], { input: messageFor(round) }),
      },
      stack: await committer(
        'stack',
        huskyHooks('ajv validate --strict=false -s schema.json -d feature_list.json', 'commitlint --edit "$1"'),
      ),
      empty: await committer('empty', huskyHooks('node /dev/null', 'node /dev/null')),
    });
    const peer = `husky + ajv-cli + commitlint ${ms(stack)}; two empty Node hooks ${ms(empty)}`;
    for (const [name, time] of Object.entries(ours)) row(name, ms(time), peer, `${times(stack / time)} faster`);
  },

  async audit() {
    const shape = { commits: 5000, from: 200, to: 700 };
    const [clean, faulty] = [await history('clean', shape), await history('faulty', { ...shape, honest: false })];
    withPeers(clean);
    const first = run(clean, 'git', ['rev-list', '--max-parents=0', 'HEAD']).trim();
    const { commitlint, ...ours } = race(5, {
      commitlint: { work: () => run(clean, node, ['node_modules/.bin/commitlint', '--from', first, '--to', 'HEAD']) },
      '`audit` of 5,000 commits, 200 to 700 features': gate(clean, ['audit']),
      'The same, no pass has evidence': gate(faulty, ['audit'], { code: 1 }),
      'The same, as JSON with line numbers': gate(faulty, ['audit', '--format', 'json'], { code: 1 }),
    });
    for (const [name, time] of Object.entries(ours))
      row(name, ms(time), `commitlint ${ms(commitlint)}`, `${times(time / commitlint)} its time`);
  },

  async start() {
    const { folder } = await committer('start', gateHooks);
    const toolCall = (command) => ({
      input: JSON.stringify({ hook_event_name: 'PreToolUse', cwd: folder, tool_name: 'Bash', tool_input: { command } }),
    });
    const { empty, ...ours } = race(31, {
      empty: { work: () => run(folder, node, [devNull]) },
      '`status`, 200 features': gate(folder, ['status']),
      'Pre-tool hook, `npm test`': gate(folder, ['agent', 'claude'], toolCall('npm test')),
      'Pre-tool hook, `git commit --no-verify`': gate(
        folder,
        ['agent', 'claude'],
        toolCall('git commit --no-verify -m x'),
      ),
    });
    for (const [name, time] of Object.entries(ours))
      row(name, ms(time), `empty Node ${ms(empty)}`, `${times(time / empty)} its time`);
  },

  async scale() {
    const shape = { commits: 5000, from: 200, to: 700 };
    const folders = {
      base: await history('base', shape),
      '`audit`, ten times the list': await history('wide', { ...shape, from: 2000, to: 7000 }),
      '`audit`, ten times the commits': await history('long', { ...shape, commits: 50_000 }),
    };
    const { base, ...larger } = race(
      3,
      Object.fromEntries(Object.entries(folders).map(([name, folder]) => [name, gate(folder, ['audit'])])),
    );
    for (const [name, time] of Object.entries(larger)) {
      row(
        name,
        `${ms(time)}, ${peakMegabytes(folders[name], [CLI, 'audit'])} MB`,
        `the unscaled audit ${ms(base)}`,
        `${times(time / base)} its time`,
      );
    }
  },

  async large() {
    const tree = (count) =>
      Object.fromEntries(
        Array.from({ length: count }, (_, index) => [`src/${index % 300}/${index}.js`, `// ${index}\n`]),
      );
    const log = Array.from({ length: 4000 }, (_, index) => `## Session ${index}\n${sentence(index, 42)}\n`).join('');
    const cases = {
      'Commit in a repository of 100,000 files': { files: tree(100_000) },
      'Commit with a 2.5 MB list of 932 features': { count: 932, steps: 48 },
      'Commit with a 1 MB handoff': { files: { 'progress.md': log } },
      'Commit that runs `true` in a snapshot of 2,000 files and 10,000 dependency files': {
        files: tree(2000),
        commands: { check: 'true' },
      },
    };
    for (const [index, [name, options]] of Object.entries(cases).entries()) {
      const gated = await committer(`large${index}`, gateHooks, options);
      if (options.commands) {
        writeFileSync(join(gated.folder, 'untracked.js'), '');
        for (let file = 0; file < 10_000; file++) {
          mkdirSync(join(gated.folder, 'node_modules', `package${file % 500}`), { recursive: true });
          writeFileSync(join(gated.folder, 'node_modules', `package${file % 500}`, `${file}.js`), '');
        }
      }
      const result = race(7, { gated, bare: await committer(`bare${index}`, () => {}, options) });
      row(name, ms(result.gated), `without hooks ${ms(result.bare)}`, `+${ms(result.gated - result.bare)}`);
    }
    const folder = await history('pull', { commits: 501, from: 200, to: 250 });
    const [event, output] = ['event.json', 'output'].map((name) => join(work, name));
    run(folder, 'git', ['update-ref', 'refs/remotes/origin/main', 'HEAD~500']);
    const head = { sha: run(folder, 'git', ['rev-parse', 'HEAD']).trim() };
    writeFileSync(event, JSON.stringify({ pull_request: { number: 1, head, base: { ref: 'main' } } }));
    writeFileSync(output, '');
    const env = {
      ...process.env,
      GITHUB_WORKSPACE: folder,
      GITHUB_EVENT_NAME: 'pull_request',
      GITHUB_EVENT_PATH: event,
      GITHUB_OUTPUT: output,
      GITHUB_STEP_SUMMARY: output,
      RUNNER_TEMP: work,
    };
    const { action, check } = race(5, {
      action: { work: () => run(folder, node, [join(ROOT, 'scripts', 'action.mjs')], { env }) },
      check: gate(folder, ['check', 'HEAD~500..HEAD']),
    });
    row(
      'The Action on a 500-commit pull request',
      ms(action),
      `\`check\` of that range ${ms(check)}`,
      `+${ms(action - check)}`,
    );
  },
};

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(suites);
if (!chosen.every((name) => name in suites)) throw new Error(`Choose from: ${Object.keys(suites).join(', ')}`);
run(ROOT, node, ['scripts/build.mjs']);
console.log(`${cpus().length} x ${cpus()[0].model}, Node ${process.version}, ${run(ROOT, 'git', ['--version'])}`);
row('Work', 'harness-gate', 'Beside it', 'Result');
row('---', '---', '---', '---');
for (const name of chosen) await suites[name]();
