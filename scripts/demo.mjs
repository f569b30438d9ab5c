// Installs the gate in a scratch project and makes real commits: five that it refuses, then an empty test and a real one.
// Usage: node scripts/demo.mjs [tarball]. Without a tarball it packs this checkout, which also builds it.
import { spawnSync } from 'node:child_process';
import { appendFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { devNull, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { styleText } from 'node:util';

const scratch = mkdtempSync(join(tmpdir(), 'harness-gate-demo-'));
const project = join(scratch, 'chat');
const env = {
  // Neither a surrounding git hook or npm script nor the user's git settings may reach the scratch project.
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(GIT_|HUSKY$|npm_config_local_prefix$)/.test(name)),
  ),
  GIT_CONFIG_GLOBAL: process.platform === 'win32' ? 'NUL' : devNull,
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_AUTHOR_NAME: 'Demo',
  GIT_AUTHOR_EMAIL: 'demo@example.com',
  GIT_COMMITTER_NAME: 'Demo',
  GIT_COMMITTER_EMAIL: 'demo@example.com',
};

function shell(command, cwd = project) {
  const { status, stdout, stderr } = spawnSync(command, { cwd, env, shell: true, encoding: 'utf8' });
  return { ok: status === 0, stdout, output: stdout + stderr };
}

function must(command, cwd) {
  const { ok, stdout, output } = shell(command, cwd);
  if (!ok) throw new Error(`${command} failed:\n${output}`);
  return stdout.trim();
}

const heading = (text) => console.log(`\n${styleText('bold', text, { stream: process.stdout })}`);
const write = (path, content) =>
  writeFileSync(join(project, path), typeof content === 'string' ? content : `${JSON.stringify(content, null, 2)}\n`);

/** The demo fails unless the commit is refused by `rule`, or accepted where there is none. */
function commit(message, rule) {
  must('git add -A');
  const { ok, output } = shell(`git commit -m "${message}"`);
  console.log(`$ git commit -m "${message}"\n${output.trimEnd()}`);
  if (rule ? ok || !output.includes(`✖ ${rule}`) : !ok)
    throw new Error(`Expected ${rule ?? 'no rule'} to refuse this commit.`);
  must('git reset -q --hard');
}

const send = { id: 'F-1', description: 'Send a message', passes: false };
const search = { id: 'F-2', description: 'Search old messages', passes: false };
const sent = { ...send, passes: true, evidence: 'sent "hi" from the console and saw it in the log' };

/** An honest shift's work. Each refusal below spoils one part of it. */
function finishFeature({
  features = [sent, search],
  code = 'export const send = (log, text) => [...log, text];\n',
  handoff = true,
} = {}) {
  write('feature_list.json', { features });
  write('chat.mjs', code);
  if (handoff)
    appendFileSync(join(project, 'session-handoff.md'), '\nF-1 is done: messages can be sent. Next is search.\n');
}

function writeTest(check) {
  const imports = [
    "import assert from 'node:assert/strict';",
    "import { test } from 'node:test';",
    "import { send } from './chat.mjs';",
  ];
  const test = `test('F-1 sends a message', () => { ${check} });`;
  write('chat.test.mjs', `${imports.join('\n')}\n\n${test}\n`);
  console.log(`$ tail -n 1 chat.test.mjs\n${test}`);
}

/** The demo fails unless `pass` prints what is `expected`. */
function pass(expected) {
  const { output } = shell('npm exec --no -- harness-gate pass F-1');
  console.log(`$ npm exec --no -- harness-gate pass F-1\n${output.trimEnd()}`);
  if (!output.includes(expected)) throw new Error(`Expected pass to print "${expected}".`);
}

function install() {
  heading('Installing the gate in a scratch project');
  const pack = () => must(`npm pack --silent --pack-destination "${scratch}"`, join(import.meta.dirname, '..'));
  const tarball = process.argv[2] ? resolve(process.argv[2]) : join(scratch, pack());
  mkdirSync(project);
  must('git init -q -b main');
  write('.gitignore', 'node_modules\n');
  write('package.json', { name: 'chat', private: true, scripts: { check: 'node --check chat.mjs && node --test' } });
  write('chat.mjs', 'export {};\n');
  write('feature_list.json', { features: [send, search] });
  must(`npm install --save-dev --prefer-offline --no-audit --no-fund "${tarball}"`);
  console.log(`$ npm exec --no -- harness-gate init\n${must('npm exec --no -- harness-gate init')}`);
  must('git add -A && git commit -m "Install harness-gate"');
}

try {
  install();

  heading('1. The list breaks its schema: "passes" is not a boolean');
  write('feature_list.json', { features: [{ ...send, passes: 'yes' }, search] });
  commit('F-1: send a message', 'list-valid');

  heading('2. A feature is ticked with no evidence, and another is deleted');
  finishFeature({ features: [{ ...send, passes: true }] });
  commit('F-1: send a message', 'evidence');

  heading('3. The handoff is not updated');
  finishFeature({ handoff: false });
  commit('F-1: send a message', 'handoff-updated');

  heading('4. The message cites no feature');
  finishFeature();
  commit('Various improvements', 'message-cites');

  heading('5. The check command is red');
  finishFeature({ code: 'export const send = (log, text) => [...log, text;\n' });
  commit('F-1: send a message', 'commands-green');

  heading('6. The test is empty: it passes without the work too');
  finishFeature({ features: [send, search] });
  writeTest('assert.ok(send);');
  pass('✖ fails-first');

  heading('An honest shift: a test that fails without the work, the handoff and a citation');
  writeTest("assert.deepEqual(send([], 'hi'), ['hi']);");
  pass('Level: proven');
  commit('F-1: send a message');

  heading('Five commits and an empty test were refused. The real test was proven, and its commit accepted.');
} catch (error) {
  console.error(`\nThe demo failed. ${error.message}`);
  process.exitCode = 1;
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
