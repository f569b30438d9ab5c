import type { Gate } from '../../gate/history/context.ts';
import { gateJobs } from '../../gate/intact/yaml-facts.ts';
import { gateFileKind, mentionsGate, WORKFLOW_FILE } from '../../gate/policy/manifest.ts';
import { defaultBranch } from '../../git/branches.ts';
import { sparsePaths } from '../../git/set-up.ts';
import { isObject, type JsonObject } from '../../support/json.ts';
import { pathMatcher } from '../../support/paths.ts';
import type { Plan } from '../plan.ts';
import { gateWorkflows, PLACEHOLDER_ACTION, PULL_REQUEST_TYPES } from '../workflow.ts';
import { type Check, fine, problem, warning } from './check.ts';

export async function checkWorkflow(gate: Gate, plan: Plan): Promise<Check[]> {
  const workflows = gateWorkflows(plan);
  const chosen = workflows.find(({ workflow }) => 'pull_request' in triggersOf(workflow)) ?? workflows[0];
  if (!chosen) {
    if ((await sparsePaths(gate.repo)).some((path) => gateFileKind(path) === 'workflow')) {
      const message = 'This sparse checkout leaves out the workflows, so they were not checked.';
      return [warning('workflow', message, 'run git sparse-checkout add .github')];
    }
    const init = `run ${gate.command('init')}`;
    return plan.has(WORKFLOW_FILE)
      ? [
          problem(
            'workflow',
            `${WORKFLOW_FILE} is not valid YAML, or has no step for the gate.`,
            `delete it and ${init}`,
          ),
        ]
      : [problem('workflow', 'No workflow runs the gate, so a commit that skips the hooks is never judged.', init)];
  }
  const { path, workflow } = chosen;
  const found = [
    ...(await triggerFaults(path, triggersOf(workflow), await defaultBranch(gate.repo))),
    ...jobFaults(path, workflow),
  ];
  if (plan.read(path)?.includes(` ${PLACEHOLDER_ACTION}`)) {
    const fix = 'put the repository that you got the gate from in its "uses" line.';
    found.push(warning('workflow', `${path} uses the placeholder ${PLACEHOLDER_ACTION}.`, fix));
  }
  if (found.some(({ level }) => level === 'error')) return found;
  return [
    fine('workflow', `${path} judges pull requests. Whether its check is required shows only on GitHub.`),
    ...found,
  ];
}

/** `on` is a name, a list of names or a map. */
function triggersOf({ on }: JsonObject): JsonObject {
  return isObject(on) ? on : Object.fromEntries([on].flat().map((name) => [name, null]));
}

async function triggerFaults(path: string, triggers: JsonObject, branch: string): Promise<Check[]> {
  const filtersOf = (event: string): JsonObject => (isObject(triggers[event]) ? triggers[event] : {});
  const names = async (patterns: unknown): Promise<boolean> =>
    (await pathMatcher([patterns].flat().map(String)))(branch);
  const covers = async (event: string): Promise<boolean> => {
    const { branches, 'branches-ignore': ignored, tags } = filtersOf(event);
    return event in triggers && (branches ? await names(branches) : ignored ? !(await names(ignored)) : !tags);
  };
  const faults: Check[] = [];
  const add = (report: typeof problem, what: string, fix: string): unknown =>
    faults.push(report('workflow', `${path} ${what}.`, fix));

  const { types = PULL_REQUEST_TYPES.slice(0, 3), paths, 'paths-ignore': ignoredPaths } = filtersOf('pull_request');
  const missing = PULL_REQUEST_TYPES.filter((type) => ![types].flat().includes(type));
  const wanted = `under "on", write pull_request: { types: [${PULL_REQUEST_TYPES.join(', ')}] }`;
  if (!(await covers('pull_request'))) add(problem, `does not run on pull requests into ${branch}`, wanted);
  else if (paths || ignoredPaths) add(problem, 'leaves out some pull requests by their paths', wanted);
  else if (missing.length > 0)
    add(
      missing[0] === 'edited' ? warning : problem,
      `does not run on these pull request events: ${missing.join(', ')}`,
      wanted,
    );
  if (!('merge_group' in triggers)) add(warning, 'does not run in a merge queue', 'under "on", add merge_group:');
  if (!(await covers('push')))
    add(warning, `does not run on pushes to ${branch}`, `under "on", write push: { branches: [${branch}] }`);
  return faults;
}

/** GitHub counts a skipped job, and one that may fail, as a success. */
function jobFaults(path: string, workflow: JsonObject): Check[] {
  return gateJobs(workflow).flatMap((name) => {
    const job = (workflow.jobs as Record<string, JsonObject>)[name] ?? {};
    const steps = Object.values(job.steps ?? {}).filter((step) => isObject(step) && mentionsGate(JSON.stringify(step)));
    const parts: JsonObject[] = [job, ...steps];
    const fault = (report: typeof problem, key: string, effect: string): Check[] =>
      parts.some((part) => key in part && (key === 'if' || part[key] !== false))
        ? [report('workflow', `In ${path}, "${key}" ${effect}.`, `remove it from the job "${name}".`)]
        : [];
    const never = parts.some((part) => /^(?:\$\{\{ *)?false\b/.test(String(part.if)));
    return [
      ...fault(problem, 'continue-on-error', 'lets a refusal pass'),
      ...fault(never ? problem : warning, 'if', 'can skip the gate, and a skipped check counts as passed'),
    ];
  });
}
