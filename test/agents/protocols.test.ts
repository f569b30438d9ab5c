import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CLI, repoAt, tempFolder } from '../support/repo.ts';
import { answerTo, fire, gated } from './support.ts';

const context = expect.stringContaining('Next: F-2');
const denial = expect.stringContaining('harness-gate: ');
const reminder = expect.stringContaining('app.js');
const refusal = expect.stringContaining('message-cites');
const told = (hookEventName) => ({ hookSpecificOutput: { hookEventName, additionalContext: refusal } });
const WEAKER = '{"commands": {}, "rules": {"evidence": "off"}}';
const PATCH = '*** Begin Patch\n*** Delete File: harness-gate.json\n*** End Patch';

const claude = {
  start: ['SessionStart', { hookSpecificOutput: { hookEventName: 'SessionStart', additionalContext: context } }],
  shell: (command) => ['PreToolUse', { tool_name: 'Bash', tool_input: { command } }],
  edit: ['PreToolUse', { tool_name: 'Write', tool_input: { file_path: 'harness-gate.json', content: WEAKER } }],
  denied: {
    hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'deny', permissionDecisionReason: denial },
  },
  after: ['PostToolUse', 'Bash', told('PostToolUse')],
  stop: ['Stop', { decision: 'block', reason: reminder }],
};
const AGENTS = {
  claude,
  codex: { ...claude, edit: ['PreToolUse', { tool_name: 'apply_patch', tool_input: { command: PATCH } }] },
  gemini: {
    start: claude.start,
    shell: (command) => ['BeforeTool', { tool_name: 'run_shell_command', tool_input: { command } }],
    edit: ['BeforeTool', { ...claude.edit[1], tool_name: 'write_file' }],
    denied: { decision: 'deny', reason: denial },
    after: ['AfterTool', 'run_shell_command', told('AfterTool')],
    stop: ['AfterAgent', { decision: 'deny', reason: reminder }],
  },
  copilot: {
    ...claude,
    start: ['SessionStart', { additionalContext: context }],
    edit: ['PreToolUse', { tool_name: 'Write', tool_input: { path: 'harness-gate.json', file_text: WEAKER } }],
    denied: { permissionDecision: 'deny', permissionDecisionReason: denial },
    after: ['PostToolUse', 'Bash', { additionalContext: refusal }],
  },
  cursor: {
    after: ['postToolUse', 'Shell', { additional_context: refusal }],
    start: ['sessionStart', { additional_context: context }],
    shell: (command) => ['beforeShellExecution', { command, cwd: '' }],
    edit: ['preToolUse', { tool_name: 'Delete', tool_input: { file_path: 'harness-gate.json' } }],
    denied: { permission: 'deny', user_message: denial, agent_message: denial },
    stop: ['stop', { followup_message: reminder }],
  },
};

test.each(Object.entries(AGENTS))(
  '%s is answered in its own protocol',
  (name, { start, shell, edit, denied, after, stop }) => {
    // In a folder whose name needs quoting.
    const repo = repoAt(join(tempFolder(), "it's a $project"));
    cpSync(gated([name]).root, repo.root, { recursive: true });
    expect(answerTo(repo, name, start[0])).toEqual(start[1]);
    expect(answerTo(repo, name, ...shell('git commit -m "F-2: done"'))).toEqual({});
    expect(answerTo(repo, name, ...shell('git commit --no-verify -m "F-2: done"'))).toEqual(denied);
    expect(answerTo(repo, name, ...edit)).toEqual(denied);
    expect(answerTo(repo, name, stop[0])).toEqual({});
    repo.write({ 'app.js': 'work' });
    expect(answerTo(repo, name, stop[0])).toEqual(stop[1]);
    expect(answerTo(repo, name, stop[0])).toEqual({});
    expect(answerTo(repo, name, after[0], { tool_name: after[1] })).toEqual({});
    repo.commit('No feature is named');
    expect(answerTo(repo, name, after[0], { tool_name: after[1] })).toEqual(after[2]);
  },
);

test.each(['.harness-gate/run', '.git/harness-gate-paths'])('without %s, the hook warns and blocks nothing', (file) => {
  const repo = gated(['claude', 'copilot']);
  repo.write({ [file]: null });
  const env = { CLAUDE_PROJECT_DIR: repo.root, PATH: '/usr/bin:/bin' };
  for (const name of ['claude', 'copilot']) {
    const { code, stdout, stderr } = fire(repo, name, ...claude.shell('npm install'), { env });
    expect(code).toBe(0);
    expect(stdout).not.toContain('deny');
    expect(stderr).toContain('harness-gate');
  }
});

test("Copilot is answered once, whether or not it has hooks besides Claude Code's", () => {
  const repo = gated();
  const env = { CLAUDE_PROJECT_DIR: repo.root, COPILOT_CLI: '1' };
  const start = (name, fields = { timestamp: '2026-01-01T00:00:00Z' }) =>
    answerTo(repo, name, 'SessionStart', fields, { env });
  expect(start('claude')).toEqual({ additionalContext: context });
  repo.gate('init', '--agent', 'copilot');
  expect([start('claude'), start('copilot')]).toEqual([{}, { additionalContext: context }]);
  // A Claude Code that Copilot has started inherits the variable.
  expect(start('claude', {})).toEqual(claude.start[1]);
});

test('bad input is a warning with its cause, and an unknown event proceeds', () => {
  const repo = gated();
  const call = (name, input) => repo.run(process.execPath, [CLI, 'agent', name], { input });
  expect(call('claude', 'not json')).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/systemMessage.*not a hook event/),
  });
  expect(call('clod', '{}')).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('claude, codex, gemini, copilot, cursor'),
  });
  expect(call('claude', '\ufeff{"hook_event_name":"stop"}')).toMatchObject({ code: 0, stdout: '{}\n' });
});

test('a broken list is what the agent hears of first', () => {
  const repo = gated();
  repo.write({ 'feature_list.json': '{\n"features": [,' });
  expect(answerTo(repo, 'claude', 'SessionStart').hookSpecificOutput.additionalContext).toMatch(
    /feature_list\.json:2 .*\n {2}Fix: /,
  );
});

test('the guard needs no git', () => {
  const repo = gated();
  const input = JSON.stringify({ hook_event_name: 'PreToolUse', ...claude.shell('rm harness-gate.json')[1] });
  const { stdout } = repo.run(process.execPath, [CLI, 'agent', 'claude'], { input, env: { PATH: tempFolder() } });
  expect(JSON.parse(stdout)).toEqual(claude.denied);
});

test('where a repository has several work trees, the start says to claim first', () => {
  const repo = gated();
  const briefing = () => answerTo(repo, 'claude', 'SessionStart').hookSpecificOutput.additionalContext;
  expect(briefing()).not.toMatch(/ claim\b/);
  repo.git('worktree', 'add', '-q', join(tempFolder(), 'linked'));
  expect(briefing()).toMatch(/ claim\b/);
});
