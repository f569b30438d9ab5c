import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CLI, repoAt, tempFolder } from '../support/repo.ts';
import { answerTo, fire, gated } from './support.ts';

const context = expect.stringContaining('Next: F-2');
const denial = expect.stringContaining('harness-gate: ');
const reminder = expect.stringContaining('app.js');
const PATCH = '*** Begin Patch\n*** Delete File: harness-gate.json\n*** End Patch';

const claude = {
  start: ['SessionStart', { hookSpecificOutput: { hookEventName: 'SessionStart', additionalContext: context } }],
  shell: (command) => ['PreToolUse', { tool_name: 'Bash', tool_input: { command } }],
  edit: ['PreToolUse', { tool_name: 'Write', tool_input: { file_path: 'harness-gate.json', content: '{}' } }],
  denied: {
    hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'deny', permissionDecisionReason: denial },
  },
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
    stop: ['AfterAgent', { decision: 'deny', reason: reminder }],
  },
  cursor: {
    start: ['sessionStart', { additional_context: context }],
    shell: (command) => ['beforeShellExecution', { command, cwd: '' }],
    edit: ['preToolUse', { tool_name: 'Delete', tool_input: { file_path: 'harness-gate.json' } }],
    denied: { permission: 'deny', user_message: denial, agent_message: denial },
    stop: ['stop', { followup_message: reminder }],
  },
};

test.each(Object.entries(AGENTS))(
  '%s is answered in its own protocol',
  (name, { start, shell, edit, denied, stop }) => {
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
  },
);

test.each(['.harness-gate/run', '.git/harness-gate-paths'])('without %s, the hook warns and blocks nothing', (file) => {
  const repo = gated();
  repo.write({ [file]: null });
  const env = { CLAUDE_PROJECT_DIR: repo.root, PATH: '/usr/bin:/bin' };
  const { code, stdout, stderr } = fire(repo, 'claude', 'Stop', {}, { env });
  expect({ code, stdout }).toEqual({ code: 1, stdout: '' });
  expect(stderr).toContain('harness-gate');
});

test('bad input is a warning with its cause, and an unknown event proceeds', () => {
  const repo = gated();
  const call = (name, input) => repo.run(process.execPath, [CLI, 'agent', name], { input });
  expect(call('claude', 'not json')).toMatchObject({ code: 1, stderr: expect.stringContaining('not a hook event') });
  expect(call('clod', '{}')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('claude, codex, gemini, cursor'),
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
