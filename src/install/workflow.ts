import { readdirSync } from 'node:fs';
import { stringify } from 'yaml';
import { gateJobs, parseYaml } from '../gate/intact/yaml-facts.ts';
import { gateFileKind, WORKFLOW_FILE, WORKFLOW_FOLDER } from '../gate/policy/manifest.ts';
import { defaultBranch } from '../git/branches.ts';
import { GateError } from '../support/errors.ts';
import type { JsonObject } from '../support/json.ts';
import type { Plan } from './plan.ts';
import type { Toolchain } from './toolchain.ts';

export const PLACEHOLDER_ACTION = 'org/harness-gate@v1';
export const PULL_REQUEST_TYPES = ['opened', 'synchronize', 'reopened', 'edited'];

/** The workflows on disk that run the gate. */
export function gateWorkflows(plan: Plan): { path: string; workflow: JsonObject }[] {
  return (plan.has(WORKFLOW_FOLDER) ? readdirSync(plan.file(WORKFLOW_FOLDER)) : [])
    .map((name) => WORKFLOW_FOLDER + name)
    .filter((path) => gateFileKind(path) === 'workflow')
    .map((path) => ({ path, workflow: parseYaml(plan.read(path) ?? '') }))
    .filter(({ workflow }) => gateJobs(workflow).length > 0);
}

export async function planWorkflow(
  plan: Plan,
  toolchains: readonly Toolchain[],
  action: string | undefined,
): Promise<void> {
  if (action !== undefined && !/^[\w.-]+\/[\w./-]+@[\w./+-]+$/.test(action))
    throw new GateError(`--action "${action}" does not name an Action.`, 'write it as <owner>/<repo>@<ref>.');
  const existing = gateWorkflows(plan)[0]?.path ?? (plan.has(WORKFLOW_FILE) ? WORKFLOW_FILE : undefined);
  if (existing) {
    if (action && !plan.read(existing)?.includes(action))
      plan.notes.push(`${existing} is there already and was left alone. To use ${action}, edit its "uses" line.`);
    return;
  }
  const workflow = {
    name: 'harness-gate',
    on: {
      pull_request: { types: PULL_REQUEST_TYPES },
      merge_group: null,
      push: { branches: [await defaultBranch(plan.repo)] },
    },
    permissions: { contents: 'read', 'pull-requests': 'read' },
    jobs: {
      'harness-gate': {
        ...(toolchains.some(({ needsWindows }) => needsWindows)
          ? { 'runs-on': 'windows-latest', defaults: { run: { shell: 'bash' } } }
          : { 'runs-on': 'ubuntu-latest' }),
        steps: [
          { uses: 'actions/checkout@v7', with: { 'fetch-depth': 0 } },
          ...toolchains.flatMap(({ setUp }) => setUp),
          ...toolchains.flatMap(({ install }) => (install ? { run: install } : [])),
          { id: 'harness-gate', uses: action ?? PLACEHOLDER_ACTION },
        ],
      },
    },
  };
  const advice = '# Make the job "harness-gate" a required check: hooks can be skipped, and this cannot.\n';
  plan.create(WORKFLOW_FILE, advice + stringify(workflow, { nullStr: '', lineWidth: 0 }), 'judges pull requests');
  if (action) return;
  plan.notes.push(
    `The workflow uses ${PLACEHOLDER_ACTION}, which is a placeholder. Before you commit, put the repository that you ` +
      `got the gate from in ${WORKFLOW_FILE}. (--action <owner/repo@ref> names it at the start.)`,
  );
}
