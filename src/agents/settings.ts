// Merges the gate's hooks into an agent's settings file.

import { applyEdits, type JSONPath, modify, type ParseError, parse } from 'jsonc-parser';
import { switchesHooksOff, toolsNamedBy } from '../gate/intact/agent-facts.ts';
import { currentCommand, hookCommand } from '../gate/policy/agent-commands.ts';
import { AGENT_SETTINGS, type AgentName, mentionsGate } from '../gate/policy/manifest.ts';
import { GateError } from '../support/errors.ts';
import { isObject, type JsonObject, stringsIn } from '../support/json.ts';
import { lines } from '../support/text.ts';
import { type AgentEvent, PROTOCOLS } from './protocols.ts';

const BOM = /^\ufeff/;

type Edit = [path: JSONPath, value: unknown];

/** Keeps everything that is there. Adds the hooks that are missing, and brings the gate's own up to date. */
export function withAgentHooks(name: AgentName, currentText: string | undefined): string {
  const bom = BOM.exec(currentText ?? '')?.[0] ?? '';
  const original = currentText?.trim() ? currentText.slice(bom.length) : '{}\n';
  const settings = readSettings(name, original);
  if (typeof settings === 'string') {
    throw new GateError(`${AGENT_SETTINGS[name]} ${settings}.`, 'correct the file, then run this again.');
  }
  const indentation = /^[ \t]+(?=")/m.exec(original)?.[0] ?? '  ';
  const formattingOptions = { insertSpaces: !indentation.includes('\t'), tabSize: indentation.length };
  const merged = editsFor(name, settings).reduce(
    (text, [path, value]) => applyEdits(text, modify(text, path, value, { formattingOptions })),
    original,
  );
  return bom + merged;
}

/** `outdated` settings work, but lack something that `init` now writes. Under `off` ones, the agent is not guarded. */
export function agentHooksState(name: AgentName, text: string | undefined): 'current' | 'outdated' | 'off' {
  const settings = readSettings(name, text?.replace(BOM, '') ?? '{}');
  if (typeof settings === 'string' || switchesHooksOff(settings)) return 'off';
  // What the hook after a tool would say is also said at the end of the turn.
  const needed = PROTOCOLS[name].events.filter(({ moment }) => moment !== 'afterTool');
  if (!needed.every((event) => callsGate(name, entriesOf(settings, event)))) return 'off';
  return editsFor(name, settings).length > 0 ? 'outdated' : 'current';
}

export function hasAgentHooks(name: AgentName, text: string | undefined): boolean {
  return agentHooksState(name, text) !== 'off';
}

/** The settings, or why hooks cannot be merged into them. */
function readSettings(name: AgentName, text: string): JsonObject | string {
  const { events, allowsComments } = PROTOCOLS[name];
  const errors: ParseError[] = [];
  const settings: unknown = parse(text, errors, { disallowComments: !allowsComments });
  if (errors[0]) return `is not valid JSON (line ${lines(text.slice(0, errors[0].offset)).length})`;
  if (!isObject(settings)) return 'is not a JSON object';
  const { hooks = {} } = settings;
  if (!isObject(hooks)) return 'has a "hooks" that is not an object';
  const odd = events.find((event) => event.name in hooks && !Array.isArray(hooks[event.name]));
  return odd ? `has a "hooks.${odd.name}" that is not an array` : settings;
}

function entriesOf({ hooks }: JsonObject, event: AgentEvent): unknown[] {
  return [(isObject(hooks) && hooks[event.name]) || []].flat();
}

function callsGate(name: AgentName, value: unknown): boolean {
  return stringsIn(value).some((text) => mentionsGate(text) && text.includes(` agent ${name}`));
}

function editsFor(name: AgentName, settings: JsonObject): Edit[] {
  const { events, entry, required = {} } = PROTOCOLS[name];
  const keys = Object.entries(required).flatMap(([key, value]): Edit[] => (key in settings ? [] : [[[key], value]]));
  const hooks = events.flatMap((event): Edit[] => {
    const entries = entriesOf(settings, event);
    const index = entries.findIndex((one) => callsGate(name, one));
    const ours = entries[index];
    const at = ['hooks', event.name, index];
    // jsonc-parser takes the index -1 to mean the end of the array.
    if (index === -1) return [[at, entry(hookCommand(name), event)]];
    return isObject(ours) ? updatesOf(ours, event).map(([path, value]) => [[...at, ...path], value]) : [];
  });
  return [...keys, ...hooks];
}

/** A command or pattern of the user's own stays, and so does a matcher that other hooks share. */
function updatesOf(entry: JsonObject, event: AgentEvent): Edit[] {
  const nested = Array.isArray(entry.hooks) ? entry.hooks : undefined;
  const commands = (nested ?? [entry]).flatMap((hook: unknown, index): Edit[] => {
    const command = isObject(hook) && hook.command;
    if (typeof command !== 'string' || currentCommand(command) === command) return [];
    return [[nested ? ['hooks', index, 'command'] : ['command'], currentCommand(command)]];
  });
  const tools = toolsNamedBy(entry.matcher);
  const missing = toolsNamedBy(event.matcher)?.filter((tool) => !tools?.includes(tool)) ?? [];
  if (!tools || missing.length === 0 || (nested && nested.length > 1)) return commands;
  return [...commands, [['matcher'], [...tools, ...missing].join('|')]];
}
