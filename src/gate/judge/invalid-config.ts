// What to say about a config that is invalid without this change being to blame.
import { GateError } from '../../support/errors.ts';
import { CONFIG_FILE } from '../../support/file-names.ts';
import type { TreeState } from '../history/states.ts';
import type { Finding } from './verdict.ts';

/** With no valid version to fall back on, the defaults could pass what the team meant to refuse. */
export function requirePolicy({ configProblem, policy }: TreeState, findings: readonly Finding[]): void {
  if (!configProblem || policy.config || findings.some(({ file }) => file === CONFIG_FILE)) return;
  const place = configProblem.line ? ` (line ${configProblem.line})` : '';
  throw new GateError(`${CONFIG_FILE} ${configProblem.cause}${place}.`, 'correct the file and stage it.');
}

export function policyNotes({ configProblem }: TreeState): string[] {
  return configProblem ? [`${CONFIG_FILE} is invalid, so the last valid policy is in force.`] : [];
}
