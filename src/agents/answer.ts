// Turns one hook event into the answer for it. The tool events fire all the time, so they load the least.
import { AGENT_SETTINGS, type AgentName, mentionsGate } from '../gate/policy/manifest.ts';
import { GateError } from '../support/errors.ts';
import { type JsonObject, objectIn } from '../support/json.ts';
import { printable } from '../support/text.ts';
import type { HookCall } from './hook-call.ts';
import { type Moment, PROTOCOLS } from './protocols.ts';
import { sessionIdOf } from './session.ts';
import { afterTool, beforeTool } from './tool-hooks.ts';
import { gatedRootAt } from './work-trees.ts';

/** Each gives the text for the agent, or nothing to let it proceed. */
const HANDLERS: Record<Moment, (call: HookCall) => Promise<string | undefined>> = {
  start: async (call) => (await import('./start.ts')).startOfSession(call),
  beforeTool,
  afterTool,
  stop: async (call) => (await import('./end-of-turn.ts')).endOfTurn(call),
};

export async function answer(name: string, readInput: () => string): Promise<JsonObject> {
  if (!Object.hasOwn(PROTOCOLS, name)) {
    throw new GateError(`There is no agent "${name}".`, `use one of: ${Object.keys(PROTOCOLS).join(', ')}.`);
  }
  const event = eventIn(readInput());
  const folders = [event.cwd, event.workspace_roots].flat();
  const cwd = folders.find((folder): folder is string => typeof folder === 'string' && folder !== '') ?? process.cwd();
  // Copilot also runs the hooks in Claude Code's settings. Those stand in for its own, and stand back if it has them.
  const isBorrowed = name === 'claude' && isFromCopilot(event);
  if (isBorrowed && (await hasCopilotHooks(process.env.COPILOT_PROJECT_DIR ?? cwd))) return {};
  const protocol = PROTOCOLS[isBorrowed ? 'copilot' : (name as AgentName)];
  const known = protocol.events.find((one) => one.name === event.hook_event_name);
  if (!known) return {};
  const text = await HANDLERS[known.moment]({ event, protocol, cwd, session: sessionIdOf(event) });
  return text === undefined ? {} : protocol.answers[known.moment](printable(text), known.name);
}

function eventIn(text: string): JsonObject {
  const event = objectIn(text);
  if (event) return event;
  throw new GateError('The input is not a hook event.', "send the agent's event as one JSON object on stdin.");
}

/** The variable alone would also reach a Claude Code that Copilot has started. Only Copilot's events have a time. */
function isFromCopilot(event: JsonObject): boolean {
  return process.env.COPILOT_CLI !== undefined && event.timestamp !== undefined;
}

async function hasCopilotHooks(folder: string): Promise<boolean> {
  const { textAt } = await import('./guard/places.ts');
  const root = gatedRootAt(folder);
  const text = root === undefined ? '' : textAt({ root, path: AGENT_SETTINGS.copilot });
  const settings = objectIn(text);
  return settings !== undefined && !settings.disableAllHooks && mentionsGate(text);
}
