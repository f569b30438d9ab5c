// What a file says about the gate, by its kind.
import { objectIn } from '../../support/json.ts';
import { gateFileKind, mentionsGate, WORKFLOW_FILE } from '../policy/manifest.ts';
import { canonical, type Fact } from './fact.ts';
import { hookFacts, scriptFact } from './hook-facts.ts';

export async function fileFacts(file: string, text: string): Promise<Fact[]> {
  const kind = gateFileKind(file);
  if (kind === 'launcher') return [(await import('./launcher-fact.ts')).launcherFact(file, text)];
  // Version 1.0 tracked husky's shims. Only a clone that has not been upgraded still runs them.
  if (kind === 'shim') return [{ ...scriptFact(file, text), mayGo: true }];
  if (!mentionsGate(text) && file !== WORKFLOW_FILE) return [];
  if (kind === 'hook') return hookFacts(file, text);
  if (kind === 'agent') return (await import('./agent-facts.ts')).agentFacts(file, text);
  if (kind === 'lefthook') return (await import('./lefthook-facts.ts')).lefthookFacts(file, text);
  return kind === 'workflow' ? (await import('./yaml-facts.ts')).workflowFacts(file, text) : [];
}

/** A JSON file whose layout does not matter. */
export function jsonFact(file: string, text: string): Fact {
  return { file, name: file, value: canonical(objectIn(text) ?? text) };
}
