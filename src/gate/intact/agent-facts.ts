// What a coding agent's settings say about the gate.

import { type ParseError, parse } from 'jsonc-parser';
import type { JsonObject } from '../../support/json.ts';
import { isObject } from '../../support/json.ts';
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
        .map((hook) => canonical({ hook, matcher }));
    });
    const allows = (other: string): boolean => ours.every((hook) => other.split('\n').includes(hook));
    return ours.length > 0 ? [{ file, name: `the agent's ${event} hook`, value: ours.join('\n'), allows }] : [];
  });
  if (hooks.length === 0) return [];
  return switchesHooksOff(settings)
    ? hooks
    : [...hooks, { file, name: "the switch for the agent's hooks", value: 'on' }];
}

/** True if the settings turn all hooks off, or name the gate's among the hooks that are disabled. */
export function switchesHooksOff({ disableAllHooks, hooksConfig, hooks }: JsonObject): boolean {
  const { enabled, disabled } = isObject(hooksConfig) ? hooksConfig : {};
  const named = [disabled, isObject(hooks) ? hooks.disabled : undefined];
  return disableAllHooks === true || enabled === false || mentionsGate(canonical(named));
}
