import { isDeepStrictEqual } from 'node:util';
import { parseDocument } from 'yaml';
import { lefthookFacts, neverSkipped } from '../../gate/intact/lefthook-facts.ts';
import type { GitHook } from '../../gate/policy/manifest.ts';
import { RUN_GATE } from '../../gate/policy/manifest.ts';
import { GateError, messageOf } from '../../support/errors.ts';
import { isObject } from '../../support/json.ts';
import type { Plan } from '../plan.ts';

/** lefthook runs commands in the order of their names, and the gate should see what a formatter staged. */
const COMMAND_NAME = 'zz-harness-gate';
const SKIPPABLE_HOOKS = ['pre-commit', 'pre-push'];
const ARGUMENTS: Partial<Record<GitHook, string>> = { 'commit-msg': ' "{1}"', 'pre-push': ' "{1}"' };

export const LEFTHOOK_FORMATS = ['yml', 'yaml', 'toml', 'json', 'jsonc'];

export function lefthookConfig(plan: Plan, extensions = ['yml', 'yaml']): string | undefined {
  return ['', '.', '.config/']
    .flatMap((prefix) => extensions.map((extension) => `${prefix}lefthook.${extension}`))
    .find((path) => plan.has(path));
}

export function planLefthook(plan: Plan, config: string, hooks: readonly GitHook[]): void {
  const text = plan.read(config) ?? '';
  const present = lefthookFacts(config, text).map(({ hook }) => hook);
  const missing = hooks.filter((hook) => !present.includes(hook));
  const document = parseDocument(text);
  const unchanged = document.toJSON();
  try {
    for (const hook of missing) {
      const run = `${RUN_GATE} hook ${hook}${ARGUMENTS[hook] ?? ''}`;
      const path = [hook, 'commands', COMMAND_NAME];
      // A key with nothing under it cannot be added to.
      for (const parent of [path.slice(0, 1), path.slice(0, 2)]) {
        if (document.hasIn(parent) && document.getIn(parent) == null) document.setIn(parent, document.createNode({}));
      }
      document.setIn(path, document.createNode(hook === 'pre-push' ? { run, use_stdin: true } : { run }));
    }
    for (const hook of SKIPPABLE_HOOKS) {
      const path = [hook, 'commands', COMMAND_NAME];
      const command: unknown = document.toJS()?.[hook]?.commands?.[COMMAND_NAME];
      if (!isObject(command)) continue;
      for (const [key, value] of Object.entries(neverSkipped(command)))
        if (value !== command[key]) document.setIn([...path, key], value);
    }
    if (isDeepStrictEqual(document.toJSON(), unchanged)) return;
    const indent = /^ +(?=\w)/m.exec(text)?.[0].length;
    const edited = document.toString({ lineWidth: 0, flowCollectionPadding: false, indent: indent ?? 2 });
    plan.write(config, text.includes('\r\n') ? edited.replace(/\r?\n/g, '\r\n') : edited, 'calls the gate');
  } catch (error) {
    const [cause] = messageOf(document.errors[0] ?? error).split('\n');
    throw new GateError(`${config} cannot be added to: ${cause}`, 'correct the file and run init again.');
  }
}
