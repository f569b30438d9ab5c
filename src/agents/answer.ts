// Turns one hook event into the answer for it. The tool event fires all the time, so it loads the least.

import type { AgentName } from '../gate/policy/manifest.ts';
import { GateError } from '../support/errors.ts';
import { type JsonObject, objectIn } from '../support/json.ts';
import { printable } from '../support/text.ts';
import { guardToolCall } from './guard/tool-call.ts';
import { type Moment, PROTOCOLS } from './protocols.ts';

/** Each gives the text for the agent, or nothing to let it proceed. */
const HANDLERS: Record<Moment, (input: JsonObject, cwd: string) => Promise<string | undefined>> = {
  start: async (input, cwd) => (await import('./turns.ts')).startOfSession(input, cwd),
  beforeTool: guardToolCall,
  afterTool: async () => undefined,
  stop: async (input, cwd) => (await import('./turns.ts')).endOfTurn(input, cwd),
};

export async function answer(name: string, readInput: () => string): Promise<JsonObject> {
  if (!Object.hasOwn(PROTOCOLS, name)) {
    throw new GateError(`There is no agent "${name}".`, `use one of: ${Object.keys(PROTOCOLS).join(', ')}.`);
  }
  const { events, answers } = PROTOCOLS[name as AgentName];
  const input = eventIn(readInput());
  const event = events.find((one) => one.name === input.hook_event_name);
  if (!event) return {};
  // The event's folder follows the agent into a linked work tree. The hook's own folder may not.
  const cwd = [input.cwd, input.workspace_roots].flat().find((folder) => typeof folder === 'string' && folder !== '');
  const text = await HANDLERS[event.moment](input, (cwd as string | undefined) ?? process.cwd());
  return text === undefined ? {} : answers[event.moment](printable(text), event.name);
}

function eventIn(text: string): JsonObject {
  const input = objectIn(text);
  if (input) return input;
  throw new GateError('The input is not a hook event.', "send the agent's event as one JSON object on stdin.");
}
