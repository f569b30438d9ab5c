import { describe, expect, test } from 'vitest';
import { lostFacts } from '../../src/agents/guard/lost-facts.ts';
import { agentHooksState, hasAgentHooks, withAgentHooks } from '../../src/agents/settings.ts';
import { agentFacts } from '../../src/gate/intact/agent-facts.ts';
import { AGENT_SETTINGS } from '../../src/gate/policy/manifest.ts';

describe.each(Object.keys(AGENT_SETTINGS))('%s', (name) => {
  test.each([[undefined], [''], ['{}'], ['{"hooks":{}}\n']])('gets its hooks once, starting from %j', (text) => {
    expect(hasAgentHooks(name, text)).toBe(false);
    const merged = withAgentHooks(name, text);
    expect(agentHooksState(name, merged)).toBe('current');
    expect(withAgentHooks(name, merged)).toBe(merged);
  });
});

test('other settings and hooks stay, and come first', () => {
  const theirs = { matcher: 'Bash', hooks: [{ type: 'command', command: './lint.sh' }] };
  const settings = { permissions: { allow: ['Bash(ls)'] }, hooks: { PreToolUse: [theirs], PostToolUse: [theirs] } };
  const merged = JSON.parse(withAgentHooks('claude', JSON.stringify(settings, null, 2)));
  expect(merged.permissions).toEqual(settings.permissions);
  expect(merged.hooks.PostToolUse).toEqual([theirs, expect.anything()]);
  expect(merged.hooks.PreToolUse).toEqual([
    theirs,
    expect.objectContaining({ matcher: expect.stringContaining('PowerShell') }),
  ]);
});

test('a BOM, CRLF, tabs and the comments that Gemini CLI allows survive', () => {
  const merged = withAgentHooks('gemini', '\ufeff{\r\n\t// Ours\r\n\t"theme": "dark"\r\n}\r\n');
  expect(merged).toMatch(/^\ufeff\{\r\n\t\/\/ Ours\r\n\t"theme": "dark",\r\n\t"hooks"/);
  expect(merged).not.toMatch(/[^\r]\n|\n /);
  expect(hasAgentHooks('gemini', merged)).toBe(true);
});

test('each agent gets its own shape and unit of time', () => {
  const settings = (name) => JSON.parse(withAgentHooks(name, undefined));
  expect(settings('claude').hooks.Stop[0].hooks[0]).toMatchObject({ type: 'command', timeout: 30 });
  expect(settings('gemini').hooks.AfterAgent[0].hooks[0].timeout).toBe(30_000);
  expect(settings('cursor')).toMatchObject({ version: 1, hooks: { stop: [{ command: expect.any(String) }] } });
});

test('a hook that was removed comes back, and one that was tuned is left alone', () => {
  const { hooks } = JSON.parse(withAgentHooks('claude', undefined));
  hooks.Stop[0].hooks[0].timeout = 90;
  const partial = JSON.stringify({ hooks: { Stop: hooks.Stop } });
  expect(hasAgentHooks('claude', partial)).toBe(false);
  expect(JSON.parse(withAgentHooks('claude', partial)).hooks).toEqual(hooks);
});

/** As version 1.0 wrote them. */
function firstSettings(name, root, events) {
  const command = `sh "${root}/.harness-gate/run" agent ${name} || exit 1`;
  const entry = (matcher) =>
    name === 'cursor'
      ? { command, matcher, timeout: 30 }
      : { matcher, hooks: [{ type: 'command', command, timeout: 30 }] };
  const hooks = Object.entries(events).map(([event, matcher]) => [event, [entry(matcher ?? undefined)]]);
  return JSON.stringify({ version: 1, hooks: Object.fromEntries(hooks) }, null, 2);
}

const lostBy = (name, before, after) =>
  lostFacts(agentFacts(AGENT_SETTINGS[name], before), agentFacts(AGENT_SETTINGS[name], after)).map((fact) => fact.name);

test.each([
  ['claude', '$CLAUDE_PROJECT_DIR', { SessionStart: null, PreToolUse: 'Bash|Write|Edit|MultiEdit', Stop: null }],
  ['codex', '$(git rev-parse --show-toplevel)', { SessionStart: null, PreToolUse: 'Bash|apply_patch', Stop: null }],
  ['gemini', '.', { SessionStart: null, BeforeTool: 'run_shell_command|write_file|replace', AfterAgent: null }],
  [
    'cursor',
    '$CURSOR_PROJECT_DIR',
    { sessionStart: null, beforeShellExecution: null, preToolUse: 'Write', stop: null },
  ],
])('the settings that version 1.0 wrote for %s work, and are updated with no waiver', (name, root, events) => {
  const first = firstSettings(name, root, events);
  const updated = withAgentHooks(name, first);
  expect([agentHooksState(name, first), agentHooksState(name, updated)]).toEqual(['outdated', 'current']);
  expect(updated).not.toContain('||');
  expect(Object.values(JSON.parse(updated).hooks).every((entries) => entries.length === 1)).toBe(true);
  expect(lostBy(name, first, updated)).toEqual([]);
  expect(lostBy(name, updated, first)).not.toEqual([]);
});

test.each([
  ['Bash|PowerShell|Monitor|Write', 'Bash|Monitor|Write'],
  ['$CLAUDE_PROJECT_DIR', '/elsewhere'],
  ['; exit 0', ' >/dev/null; exit 0'],
])('changing %s to %s weakens the gate', (text, replacement) => {
  const settings = withAgentHooks('claude', undefined);
  expect(lostBy('claude', settings, settings.replace(text, replacement))).toHaveLength(1);
});

test('hooks that are switched off are not in force', () => {
  expect(hasAgentHooks('claude', withAgentHooks('claude', '{"disableAllHooks":true}'))).toBe(false);
  expect(hasAgentHooks('gemini', withAgentHooks('gemini', '{"hooksConfig":{"enabled":false}}'))).toBe(false);
});

test.each([
  ['{\n"a": 1,\n}', 'is not valid JSON (line 3)'],
  ['// no\n{}', 'is not valid JSON (line 1)'],
  ['[]', 'is not a JSON object'],
  ['{"hooks":[]}', 'has a "hooks" that is not an object'],
  ['{"hooks":{"Stop":{}}}', 'has a "hooks.Stop" that is not an array'],
])('%j is not merged into', (text, cause) => {
  expect(() => withAgentHooks('claude', text)).toThrow(`.claude/settings.json ${cause}`);
  expect(hasAgentHooks('claude', text)).toBe(false);
});
