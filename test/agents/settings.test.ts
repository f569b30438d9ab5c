import { describe, expect, test } from 'vitest';
import { hasAgentHooks, withAgentHooks } from '../../src/agents/settings.ts';

describe.each(['claude', 'codex', 'gemini', 'cursor'])('%s', (name) => {
  test.each([[undefined], [''], ['{}'], ['{"hooks":{}}\n']])('gets its hooks once, starting from %j', (text) => {
    expect(hasAgentHooks(name, text)).toBe(false);
    const merged = withAgentHooks(name, text);
    expect(hasAgentHooks(name, merged)).toBe(true);
    expect(withAgentHooks(name, merged)).toBe(merged);
  });
});

test('other settings and hooks stay, and come first', () => {
  const theirs = { matcher: 'Bash', hooks: [{ type: 'command', command: './lint.sh' }] };
  const settings = { permissions: { allow: ['Bash(ls)'] }, hooks: { PreToolUse: [theirs], PostToolUse: [theirs] } };
  const merged = JSON.parse(withAgentHooks('claude', JSON.stringify(settings, null, 2)));
  expect(merged.permissions).toEqual(settings.permissions);
  expect(merged.hooks.PostToolUse).toEqual([theirs]);
  expect(merged.hooks.PreToolUse).toEqual([theirs, expect.objectContaining({ matcher: 'Bash|Write|Edit|MultiEdit' })]);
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
