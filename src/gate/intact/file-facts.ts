// What a file says about the gate, by its kind.
import { objectIn } from '../../support/json.ts';
import { gateFileKind, mentionsGate, WORKFLOW_FILE } from '../policy/manifest.ts';
import { canonical, type Fact } from './fact.ts';
import { hookFacts, scriptFact } from './hook-facts.ts';

export async function fileFacts(file: string, text: string): Promise<Fact[]> {
  const kind = gateFileKind(file);
  if (kind === 'launcher' || kind === 'shim') return [scriptFact(file, text)];
  if (!mentionsGate(text) && file !== WORKFLOW_FILE) return [];
  if (kind === 'hook') return hookFacts(file, text);
  if (kind === 'agent') return (await import('./agent-facts.ts')).agentFacts(file, text);
  if (kind !== 'workflow' && kind !== 'lefthook') return [];
  const { lefthookFacts, workflowFacts } = await import('./yaml-facts.ts');
  return (kind === 'workflow' ? workflowFacts : lefthookFacts)(file, text);
}

/** A JSON file whose layout does not matter. */
export function jsonFact(file: string, text: string): Fact {
  return { file, name: file, value: canonical(objectIn(text) ?? text) };
}
