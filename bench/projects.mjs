// What the suites share: a scratch folder, the peers, and repositories to commit in.
import { appendFileSync, cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { devNull, tmpdir } from 'node:os';
import { join } from 'node:path';
import { featureAt, growingProject, idOf, importHistory, listText, passed, sentence } from './history.mjs';
import { run } from './measure.mjs';

export const ROOT = join(import.meta.dirname, '..');
export const CLI = join(ROOT, 'dist', 'cli.cjs');
const PEERS = ['husky@9.1.7', 'ajv-cli@5.0.0', '@commitlint/cli@20', '@commitlint/config-conventional@20'];
const COMMITLINT_CONFIG = '{ "extends": ["@commitlint/config-conventional"] }\n';
export const node = process.execPath;
export const work = mkdtempSync(join(tmpdir(), 'harness-gate-bench-'));
process.on('exit', () => rmSync(work, { recursive: true, force: true }));

const peers = join(work, 'peers');
const installEnv = { ...process.env };
let peersInstalled = false;
export function withPeers(folder) {
  if (!peersInstalled) {
    mkdirSync(peers);
    npm(peers, 'install', '--prefix', peers, ...PEERS);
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

export const ms = (time) => `${Math.round(time)} ms`;
export const times = (ratio) => `${ratio.toFixed(1)}x`;
export const row = (...cells) => console.log(`| ${cells.join(' | ')} |`);
export const messageFor = (round) => `feat(${idOf(round)}): make it work`;
export const gate = (folder, args, options) => ({ work: () => run(folder, node, [CLI, ...args], options) });

/** A repository with hooks, as a contender whose work is one `git commit` that passes the next feature. */
export async function committer(name, installHooks, { count = 200, steps = 3, files = {}, commands = {} } = {}) {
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

export function gateHooks(folder) {
  const installed = join(folder, 'node_modules', 'harness-gate');
  for (const path of ['dist', 'hooks', 'schemas', 'package.json'])
    cpSync(join(ROOT, path), join(installed, path), { recursive: true });
  cpSync(join(ROOT, 'node_modules', 'husky'), join(folder, 'node_modules', 'husky'), { recursive: true });
  run(folder, node, [join(installed, 'dist', 'cli.cjs'), 'init']);
}

export const huskyHooks = (preCommit, commitMsg) => (folder) => {
  withPeers(folder);
  cpSync(join(ROOT, 'schemas', 'feature-list.schema.json'), join(folder, 'schema.json'));
  run(folder, node, ['node_modules/husky/bin.js']);
  writeFileSync(join(folder, '.husky', 'pre-commit'), `${preCommit}\n`);
  writeFileSync(join(folder, '.husky', 'commit-msg'), `${commitMsg}\n`);
};

/** The Action, on a pull request of the last `commits` commits as they are when a round starts. */
export function actionOn(folder, commits) {
  const [event, output] = ['event.json', 'output'].map((name) => join(work, name));
  const env = {
    ...process.env,
    CI: 'true',
    GITHUB_WORKSPACE: folder,
    GITHUB_EVENT_NAME: 'pull_request',
    GITHUB_EVENT_PATH: event,
    GITHUB_OUTPUT: output,
    GITHUB_STEP_SUMMARY: output,
    RUNNER_TEMP: work,
  };
  return {
    prepare() {
      run(folder, 'git', ['update-ref', 'refs/remotes/origin/main', `HEAD~${commits}`]);
      const head = { sha: run(folder, 'git', ['rev-parse', 'HEAD']).trim() };
      writeFileSync(event, JSON.stringify({ pull_request: { number: 1, head, base: { ref: 'main' } } }));
      writeFileSync(output, '');
    },
    work: () => run(folder, node, [join(ROOT, 'scripts', 'action.mjs')], { env }),
  };
}

export async function history(name, shape) {
  const folder = join(work, name);
  await importHistory(folder, growingProject(shape));
  return folder;
}

/** With the machine's own settings, which a registry may need. */
export function npm(folder, ...args) {
  run(folder, 'npm', [...args, '--no-audit', '--no-fund'], { env: installEnv });
}
