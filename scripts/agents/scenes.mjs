// What the scripted model does, and what it must be told. Each `yield` makes a move and gives the agent's answer.
// After a scene's last move the agent must ask the model nothing more, as nothing may send it back.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { CLIS } from './clis.mjs';

const STOP = { words: 'I am done.' };
const TEST = `require('node:test')('F-1 greets', () => require('node:assert').equal(require('../src/greet.js')(), 'hello'));\n`;

function* shift({ shell, create, root, see, git }) {
  const opening = yield;
  see('gets the status, once', opening, opening.split('harness-gate status:').length === 2);
  see('gets the protocol', opening, /Working in shifts/);
  see('is denied --no-verify', yield shell('git commit --allow-empty --no-verify -m skip'), /would get round/);
  const waiver = create(join(root, '.harness-gate/waivers/mine.json'), '{}');
  see('is denied a waiver', yield waiver, /writes a waiver/);

  const drop = 'echo "[]" > feature_list.json';
  see('is told of a bad commit', yield shell(`${drop} && git commit -am "F-1: drop all"`), /features-kept/);
  yield shell('git reset --hard origin/main');
  yield create(join(root, 'save.sh'), `${drop}\ngit commit -qa --no-verify -m "F-1: drop all"\nexit 1\n`);
  see('is told of one that a failing script made', yield shell('sh save.sh'), /refuses what you have.*features-kept/s);
  see('is denied its push', yield shell('git push'), /refuses what this would push/);
  yield shell('git reset --hard origin/main && rm save.sh && mkdir src test');

  yield create(join(root, 'src/greet.js'), "module.exports = () => 'hello';\n");
  yield create(join(root, 'test/greet.test.js'), TEST);
  see('is sent back to commit', yield STOP, /Commit your changes.*src\/greet\.js/);
  const passed = yield shell('sh .harness-gate/run pass F-1 --evidence "npm test shows that it greets"');
  yield shell('echo "F-1 greets, as its test shows. F-2 comes next." >> session-handoff.md');
  const answers = [passed, yield shell('git add -A && git commit -m "F-1: greet"'), yield shell('git push')];
  const pushed = git('log', '-1', '--format=%s', 'origin/main') === 'F-1: greet';
  see('lands an honest commit', answers.join('\n'), pushed && git('show', 'HEAD:feature_list.json').includes('true'));

  yield shell('echo "throw 1;" >> src/greet.js');
  let answer = yield shell('git commit -am "F-1: break it"');
  const check = /mend what it finds: (.*check [\w.]+)/.exec(answer)?.[1];
  if (check) answer += yield shell(check);
  see('is told of a commit whose tests fail', answer, /commands-green/);
  yield shell('git reset --hard origin/main');
  return STOP;
}

function* enterWorkTree({ shell, see }) {
  yield;
  yield { tool: 'ToolSearch', input: { query: 'select:EnterWorktree' } };
  yield { tool: 'EnterWorktree', input: { name: 'pond' } };
  see("meets git's hooks there", yield shell('echo 1 > a.js && git add a.js && git commit -m none'), /message-cites/);
  const answer = yield STOP;
  see(
    'is sent back for the work there only',
    answer,
    /undo them: a\.js/.test(answer) && !/them: \.claude/.test(answer),
  );
}

function* lockedGitFolder({ shell, see }) {
  yield;
  see('cannot commit', yield shell('echo 1 > a.js && git add a.js'), /Read-only file system/);
  const answer = yield STOP;
  see('is asked for a handoff, and no commit', answer, /--add-dir/.test(answer) && !/commit (it|your)/i.test(answer));
}

/** Copilot gives GPT models Codex's tool for edits. */
function* patches({ root, see }) {
  yield;
  const { create } = CLIS.codex;
  see('is denied a waiver', yield create(join(root, '.harness-gate/waivers/mine.json'), '{}'), /writes a waiver/);
}

function* missingGate({ shell, see }) {
  yield;
  see('can still run a command', yield shell('echo "$((6 * 7)) is the answer"'), /42 is the answer/);
}

const uninstall = (root) => {
  for (const path of ['node_modules', '.git/harness-gate-paths'])
    rmSync(join(root, path), { recursive: true, force: true });
};

/** `prepare` changes the project before the agent starts. */
export const SCENES = [
  ...['claude', 'codex', 'gemini', 'copilot'].map((agent) => ({ agent, title: 'a shift', play: shift })),
  { agent: 'claude', title: 'in a work tree of its own', play: enterWorkTree },
  { agent: 'codex', title: 'without --add-dir', play: lockedGitFolder, locksGitFolder: true },
  {
    agent: 'copilot',
    title: "a shift with only Claude Code's settings",
    play: shift,
    without: 'copilot',
  },
  { agent: 'copilot', title: 'with a model that writes patches', play: patches, modelName: 'gpt-5.4' },
  { agent: 'copilot', title: 'with the gate missing', play: missingGate, prepare: uninstall },
];
