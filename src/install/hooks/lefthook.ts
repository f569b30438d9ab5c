import { parseDocument } from 'yaml';
import { lefthookFacts } from '../../gate/intact/yaml-facts.ts';
import type { GitHook } from '../../gate/policy/manifest.ts';
import { GateError, messageOf } from '../../support/errors.ts';
import { RUN_GATE } from '../launcher.ts';
import { type Plan, readText } from '../plan.ts';

/** lefthook runs commands in the order of their names, and the gate should see what a formatter staged. */
const COMMAND_NAME = 'zz-harness-gate';
const ARGUMENTS: Partial<Record<GitHook, string>> = { 'commit-msg': ' "{1}"', 'pre-push': ' "{1}"' };

export function lefthookConfig(plan: Plan, extensions = ['yml', 'yaml']): string | undefined {
  return ['', '.', '.config/']
    .flatMap((prefix) => extensions.map((extension) => `${prefix}lefthook.${extension}`))
    .find((path) => plan.has(path));
}

export function isLefthookScript(file: string): boolean {
  return /\bcall_lefthook\b/.test(readText(file) ?? '');
}

export function hasLefthookEntry(plan: Plan, config: string, hook: GitHook): boolean {
  return lefthookFacts(config, plan.read(config) ?? '').some((fact) => fact.hook === hook);
}

export function planLefthook(plan: Plan, config: string, hooks: readonly GitHook[]): void {
  const missing = hooks.filter((hook) => !hasLefthookEntry(plan, config, hook));
  if (missing.length === 0) return;
  const text = plan.read(config) ?? '';
  const document = parseDocument(text);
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
    const indent = /^ +(?=\w)/m.exec(text)?.[0].length;
    const edited = document.toString({ lineWidth: 0, flowCollectionPadding: false, indent: indent ?? 2 });
    plan.write(config, text.includes('\r\n') ? edited.replace(/\r?\n/g, '\r\n') : edited, 'calls the gate');
  } catch (error) {
    const [cause] = messageOf(document.errors[0] ?? error).split('\n');
    throw new GateError(`${config} cannot be added to: ${cause}`, 'correct the file and run init again.');
  }
}
