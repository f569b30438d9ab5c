// What a coding agent's settings say about the gate.

import { type ParseError, parse } from 'jsonc-parser';
import type { JsonObject } from '../../support/json.ts';
import { isObject } from '../../support/json.ts';
import { currentCommand } from '../policy/agent-commands.ts';
import { AGENT_SETTINGS, mentionsGate } from '../policy/manifest.ts';
import { canonical, type Fact } from './fact.ts';

/** Settings that the agent cannot read run no hook, so they have no facts. */
export function agentFacts(file: string, text: string): Fact[] {
  const errors: ParseError[] = [];
  const settings: unknown = parse(text, errors, { disallowComments: file !== AGENT_SETTINGS.gemini });
  if (errors.length > 0 || !isObject(settings) || !isObject(settings.hooks)) return [];
  const hooks = Object.entries(settings.hooks).flatMap(([event, groups]) => {
    const ours = [groups].flat().flatMap((group) => {
      const { hooks: nested = [group], matcher } = isObject(group) ? group : {};
      return [nested]
        .flat()
        .filter((hook) => mentionsGate(canonical(hook)))
        .flatMap((hook) => callsBy(hook, matcher));
    });
    const allows = (other: string): boolean => ours.every((hook) => other.split('\n').includes(hook));
    return ours.length > 0 ? [{ file, name: `the agent's ${event} hook`, value: ours.join('\n'), allows }] : [];
  });
  if (hooks.length === 0) return [];
  return switchesHooksOff(settings)
    ? hooks
    : [...hooks, { file, name: "the switch for the agent's hooks", value: 'on' }];
}

/** One for each tool that the hook fires for, so that adding a tool is free. So is the command that `init` now writes. */
function callsBy(hook: unknown, matcher: unknown): string[] {
  const { command, matcher: _matcher, ...rest } = isObject(hook) ? hook : { command: hook };
  const call = { ...rest, command: typeof command === 'string' ? currentCommand(command) : command };
  return (toolsNamedBy(matcher) ?? [matcher]).map((tool) => canonical({ call, tool }));
}

/** Undefined for a matcher that is more than a list of names. */
export function toolsNamedBy(matcher: unknown): string[] | undefined {
  return typeof matcher === 'string' && /^\w+(?:\|\w+)*$/.test(matcher) ? matcher.split('|') : undefined;
}

/** True if the settings turn all hooks off, or name the gate's among the hooks that are disabled. */
export function switchesHooksOff({ disableAllHooks, hooksConfig, hooks }: JsonObject): boolean {
  const { enabled, disabled } = isObject(hooksConfig) ? hooksConfig : {};
  const named = [disabled, isObject(hooks) ? hooks.disabled : undefined];
  return disableAllHooks === true || enabled === false || mentionsGate(canonical(named));
}
