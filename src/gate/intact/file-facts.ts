// What hook scripts, agent settings and the gate's own files say about the gate.
import { isObject } from '../../support/json.ts';
import { clip, lines, squeeze } from '../../support/text.ts';
import { gateFileKind, mentionsGate, WORKFLOW_FILE } from '../manifest.ts';
import { canonical, type Fact } from './fact.ts';

export async function fileFacts(file: string, text: string): Promise<Fact[]> {
  const kind = gateFileKind(file);
  if (kind === 'launcher' || kind === 'shim') return [{ file, name: file, value: squeeze(text) }];
  if (!mentionsGate(text) && file !== WORKFLOW_FILE) return [];
  if (kind === 'hook') return hookFacts(file, text);
  if (kind === 'agent') return agentFacts(file, text);
  if (kind !== 'workflow' && kind !== 'lefthook') return [];
  const { lefthookFacts, workflowFacts } = await import('./yaml-facts.ts');
  return (kind === 'workflow' ? workflowFacts : lefthookFacts)(file, text);
}

/** A JSON file whose layout does not matter. */
export function jsonFact(file: string, text: string): Fact {
  return { file, name: file, value: canonical(parsed(text) ?? text) };
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

const ENDS_EARLY = /\b(?:exec\s+[^\s\d<>]|(?:exit|return)\b(?!\s+(?:[1-9]|"?\$\?)))|^\w*exit\w*\s*\(\)|<</;
const OPENS_BLOCK = /(?:^|[;&|]\s*)(?:if|case|while|until|for)\s|\{\s*$/g;
const CLOSES_BLOCK = /(?:^|;\s*)(?:fi|esac|done)\b|^\}/g;

/** A hook line is also switched off by an early exit above it, or by a block around it. */
function hookFacts(file: string, text: string): Fact[] {
  const facts: Fact[] = [];
  const exits: string[] = [];
  const blocks: string[] = [];
  for (const line of lines(text).map(squeeze)) {
    if (line.startsWith('#')) continue;
    if (mentionsGate(line)) {
      const context = [...exits, ...blocks];
      const allows = (other: string): boolean => (JSON.parse(other) as string[]).every((one) => context.includes(one));
      facts.push({ file, name: `the hook line "${clip(line, 400)}"`, value: canonical(context), allows });
      continue;
    }
    if (ENDS_EARLY.test(line) || (line.startsWith('exit') && !/^exit [1-9]/.test(line) && blocks.length === 0))
      exits.push(line);
    for (const _opened of line.matchAll(OPENS_BLOCK)) blocks.push(line);
    for (const _closed of line.matchAll(CLOSES_BLOCK)) blocks.pop();
  }
  return facts;
}

function agentFacts(file: string, text: string): Fact[] {
  const settings = parsed(text);
  if (!isObject(settings) || !isObject(settings.hooks)) return [];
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
  const switches = canonical([settings.disableAllHooks === true, settings.hooksConfig]);
  return hooks.length > 0 ? [...hooks, { file, name: "the switch for the agent's hooks", value: switches }] : [];
}
