import { parse } from 'yaml';
import { isObject, type JsonObject } from '../../support/json.ts';
import { mentionsGate, WORKFLOW_FILE } from '../policy/manifest.ts';
import { canonical, type Fact } from './fact.ts';

/** A file that cannot be read says nothing, so every fact that it had is lost. */
export function parseYaml(text: string): JsonObject {
  try {
    const value: unknown = parse(text, { logLevel: 'error', merge: true });
    return isObject(value) ? value : {};
  } catch {
    return {};
  }
}

const objectsIn = (value: unknown): JsonObject[] => Object.values(value ?? {}).filter(isObject);

function isGateStep({ id, uses, run }: JsonObject): boolean {
  return id === 'harness-gate' || mentionsGate(String(uses)) || /harness-gate(?:\/run)? check\b/.test(String(run));
}

export function gateJobs(workflow: JsonObject): string[] {
  const jobs = Object.entries(isObject(workflow.jobs) ? workflow.jobs : {});
  return jobs
    .filter(([, job]) => isObject(job) && [job, ...objectsIn(job.steps)].some(isGateStep))
    .map(([name]) => name);
}

/** The gate's jobs, the jobs that they wait for or that sum them up, and the settings that all jobs share. */
export function workflowFacts(file: string, text: string): Fact[] {
  const workflow = parseYaml(text);
  const jobs = isObject(workflow.jobs) ? workflow.jobs : {};
  const needsOf = (name: string): string[] => [isObject(jobs[name]) ? (jobs[name].needs ?? []) : []].flat().map(String);
  const guarded = new Set(file === WORKFLOW_FILE ? Object.keys(jobs) : gateJobs(workflow));
  if (guarded.size === 0) return [];
  const summaries = Object.keys(jobs).filter(
    (name) => mentionsGate(name) || mentionsGate(String(isObject(jobs[name]) && jobs[name].name)),
  );
  for (const name of guarded) for (const needed of needsOf(name)) guarded.add(needed);
  for (const name of summaries) guarded.add(name);

  const unpinned = (step: JsonObject): JsonObject =>
    isGateStep(step) ? step : { ...step, uses: String(step.uses).split('@')[0] };
  const withoutVersions = (job: unknown): unknown =>
    isObject(job) ? { ...unpinned(job), steps: objectsIn(job.steps).map(unpinned) } : job;
  return [
    ...['on', 'env', 'defaults', 'permissions'].map((key) => ({
      file,
      name: `the workflow's "${key}"`,
      value: canonical(workflow[key]),
    })),
    ...[...guarded].map((name) => ({ file, name: `the job "${name}"`, value: canonical(withoutVersions(jobs[name])) })),
  ];
}
