// Merges the gate's hooks into an agent's settings file.

import { applyEdits, type JSONPath, modify, type ParseError, parse } from 'jsonc-parser';
import { switchesHooksOff } from '../gate/intact/agent-facts.ts';
import { AGENT_SETTINGS, type AgentName, mentionsGate } from '../gate/policy/manifest.ts';
import { GateError } from '../support/errors.ts';
import { isObject, type JsonObject, stringsIn } from '../support/json.ts';
import { lines } from '../support/text.ts';
import { type AgentEvent, hookCommand, PROTOCOLS } from './protocols.ts';

const BOM = /^\ufeff/;

/** Keeps everything that is there, and adds only the hooks that are missing. */
export function withAgentHooks(name: AgentName, currentText: string | undefined): string {
  const { entry, required = {} } = PROTOCOLS[name];
  const bom = BOM.exec(currentText ?? '')?.[0] ?? '';
  const original = currentText?.trim() ? currentText.slice(bom.length) : '{}\n';
  const settings = readSettings(name, original);
  if (typeof settings === 'string') {
    throw new GateError(`${AGENT_SETTINGS[name]} ${settings}.`, 'correct the file, then run this again.');
  }
  const indentation = /^[ \t]+(?=")/m.exec(original)?.[0] ?? '  ';
  const formattingOptions = { insertSpaces: !indentation.includes('\t'), tabSize: indentation.length };
  const additions: [JSONPath, unknown][] = [
    ...Object.entries(required).flatMap(([key, value]): [JSONPath, unknown][] =>
      key in settings ? [] : [[[key], value]],
    ),
    ...missingEvents(name, settings).map((event): [JSONPath, unknown] => [
      ['hooks', event.name, -1],
      entry(hookCommand(name), event),
    ]),
  ];
  const merged = additions.reduce(
    (text, [path, value]) => applyEdits(text, modify(text, path, value, { formattingOptions })),
    original,
  );
  return bom + merged;
}

/** True if the settings call the gate on every event, and do not switch hooks off. */
export function hasAgentHooks(name: AgentName, text: string | undefined): boolean {
  const settings = readSettings(name, text?.replace(BOM, '') ?? '{}');
  if (typeof settings === 'string') return false;
  return !switchesHooksOff(settings) && missingEvents(name, settings).length === 0;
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

function missingEvents(name: AgentName, { hooks }: JsonObject): AgentEvent[] {
  const callsGate = (text: string): boolean => mentionsGate(text) && text.includes(` agent ${name}`);
  return PROTOCOLS[name].events.filter((event) => !stringsIn(isObject(hooks) && hooks[event.name]).some(callsGate));
}
