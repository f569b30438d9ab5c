// The commands that a verdict can need.

import type { Feature } from '../features/feature.ts';
import { citationOf } from '../features/feature.ts';
import type { Policy } from '../gate/policy/policy.ts';
import type { ProjectCommand } from '../gate/policy/project-commands.ts';
import { DEFAULT_TIMEOUT_SECONDS, projectCommands, proofCommands } from '../gate/policy/project-commands.ts';
import type { Repository } from '../git/repository.ts';
import type { CommandRun } from '../rules/runs.ts';
import { groupBy, unique } from '../support/collections.ts';
import type { Outcome } from '../support/outcome.ts';
import type { TestReport, TestResult } from './reports/report.ts';
import { hasFailed } from './test-names.ts';

export interface Job extends ProjectCommand {
  /** One of the project's commands, one of `proof.commands`, or a verify command. */
  kind: 'project' | 'proof' | 'verify';
  /** The feature whose verify command it is. */
  feature?: Feature;
  /** Run only the files of these tests, where the runner allows that. */
  only?: readonly TestResult[];
}

export interface JobResult extends Job {
  outcome: Outcome;
  /** Empty where the command started no test runner, or where no reports were collected. */
  reports: TestReport[];
}

export async function projectJobs(repo: Repository, policy: Policy, tree: string): Promise<Job[]> {
  const manifest = policy.config?.commands ? undefined : await repo.trees.text(tree, 'package.json');
  return projectCommands(policy, manifest).map((command) => ({ ...command, kind: 'project' }));
}

export function proofJobs(policy: Policy): Job[] {
  return proofCommands(policy).map((command) => ({ ...command, kind: 'proof' }));
}

export function verifyJobs(feature: Feature): Job[] {
  const job = {
    kind: 'verify',
    name: `verify ${citationOf(feature)}`,
    timeoutSeconds: DEFAULT_TIMEOUT_SECONDS,
  } as const;
  return feature.verify ? [{ ...job, feature, run: feature.verify }] : [];
}

/** True for the jobs that a feature's tests come from: its verify command, or else every other kind. */
export function servesFeature(job: Job, feature: Feature): boolean {
  return feature.verify ? job.kind === 'verify' && job.run === feature.verify : job.kind !== 'verify';
}

export function testsOf(results: readonly JobResult[]): TestResult[] {
  // Part of a report says nothing sure, as the failure may be in the rest.
  const reports = results.flatMap((result) => result.reports);
  return reports.flatMap(({ complete, tests }) => (complete ? tests : tests.filter(hasFailed)));
}

export function isGreen({ outcome }: JobResult): boolean {
  return outcome.status !== 'failed';
}

/** A result as the rules see it. */
export function commandRunOf(result: JobResult): CommandRun {
  const { name, run, feature, outcome, reports } = result;
  if (reports.length === 0) return { name, run, feature, outcome };
  const outcomes = groupBy(testsOf([result]), (test) => test.outcome);
  const count = (which: TestResult['outcome']): number => outcomes.get(which)?.length ?? 0;
  const tests = {
    runners: unique(reports.map(({ runner }) => runner)),
    complete: reports.every(({ complete }) => complete),
    passed: count('passed'),
    failed: count('failed'),
    skipped: count('skipped'),
  };
  return { name, run, feature, outcome, tests };
}
