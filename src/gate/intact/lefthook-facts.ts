// What lefthook's config says about the gate.
import { isObject, type JsonObject } from '../../support/json.ts';
import { GIT_HOOKS, mentionsGate } from '../policy/manifest.ts';
import { canonical, type Fact } from './fact.ts';
import { parseYaml } from './yaml-facts.ts';

/**
 * lefthook skips a command when it sees no files, as in `git push origin other-branch`. So the gate's command is given
 * one file that always exists, and uses it only in a comment.
 */
export function neverSkipped(command: JsonObject): JsonObject {
  if ('files' in command || typeof command.run !== 'string') return command;
  return { ...command, run: `${command.run} # {files}`, files: 'git rev-parse --git-path HEAD' };
}

export function lefthookFacts(file: string, text: string): Fact[] {
  const config = parseYaml(text);
  return GIT_HOOKS.flatMap((hook) => {
    const { commands, jobs, skip, only, exclude_tags: excluded } = isObject(config[hook]) ? config[hook] : {};
    const ours = [commands, jobs]
      .flatMap((group) => Object.values(group ?? {}))
      .filter((command) => isObject(command) && mentionsGate(canonical(command)));
    if (ours.length === 0) return [];
    const valueWith = (entries: JsonObject[]): string => canonical([entries, skip, only, excluded]);
    const allows = (other: string): boolean => other === valueWith(ours.map(neverSkipped));
    return { file, name: `the ${hook} hook`, hook, value: valueWith(ours), allows };
  });
}
