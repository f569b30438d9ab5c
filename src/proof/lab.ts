// Runs jobs on trees, and collects their test reports. One lab serves one verdict.

import type { Feature } from '../features/feature.ts';
import type { Gate } from '../gate/history/context.ts';
import { handoffPlaces } from '../gate/history/handoffs.ts';
import { recordMatcher } from '../gate/judge/change.ts';
import { WAIVER_FOLDER } from '../gate/policy/manifest.ts';
import type { Policy } from '../gate/policy/policy.ts';
import type { Commit } from '../git/commits.ts';
import { listCommits } from '../git/commits.ts';
import type { TreeFile } from '../git/tree-files.ts';
import { entriesInFolders, filesInTree } from '../git/tree-files.ts';
import { NOTES_FOLDER } from '../handoff/find.ts';
import { withRunner } from '../runner/index.ts';
import type { App, Observer, RunTarget } from '../runner/request.ts';
import { Recent, unique } from '../support/collections.ts';
import { digest } from '../support/digest.ts';
import type { PathTest } from '../support/paths.ts';
import { folderOf } from '../support/paths.ts';
import type { Job, JobResult } from './jobs.ts';
import type { TestReport } from './reports/report.ts';
import { nameOfTest } from './test-names.ts';

export interface LabOptions {
  remember: boolean;
  /** Start nothing, and answer only from what is remembered. */
  recallOnly?: boolean;
}

export interface Lab extends LabOptions {
  gate: Gate;
  policy: Policy;
  /** True for lists, handoffs and waivers. */
  isRecord: PathTest;
  /** The folders that hold them. */
  recordFolders: string[];
  /** These two ask git once, however many features need the answer. */
  filesOf(tree: string): Promise<Map<string, TreeFile>>;
  historyOf(commits: readonly string[]): Promise<Commit[]>;
}

/** A tree on which features are proven. */
export interface ProofTree {
  tree: string;
  /** The commit that has this tree, if there is one yet. */
  head?: string;
  parents: string[];
  features: readonly Feature[];
}

export async function openLab(gate: Gate, policy: Policy, lists: string[], options: LabOptions): Promise<Lab> {
  const files = new Recent<Promise<Map<string, TreeFile>>>(4);
  const histories = new Recent<Promise<Commit[]>>(1);
  return {
    remember: options.remember,
    recallOnly: options.recallOnly,
    gate,
    policy,
    isRecord: await recordMatcher(policy, lists),
    recordFolders: unique([WAIVER_FOLDER, NOTES_FOLDER, ...lists.map(folderOf), ...handoffPlaces(policy, lists)]),
    filesOf: (tree) => files.get(tree, () => filesInTree(gate.repo, tree)),
    historyOf: (commits) =>
      histories.get(commits.join(), async () => (commits.length > 0 ? listCommits(gate.repo, commits) : [])),
  };
}

/** The same for trees that differ only in their records. That is why the commit after `pass` repeats nothing. */
export async function contentKey({ gate, isRecord, recordFolders }: Lab, tree: string): Promise<string> {
  // Any other folder is listed as one hash, so the cost does not grow with the project.
  const entries = [...(await entriesInFolders(gate.repo, tree, recordFolders))].filter(([path]) => !isRecord(path));
  return digest(entries.map(([path, { mode, oid }]) => `${mode} ${oid} ${path}`).join('\0'));
}

export interface Trial extends Pick<RunTarget, 'tree' | 'head' | 'isolated' | 'before'> {
  /** False where no rule will look at the tests. */
  collects?: boolean;
  /** A command of the project that fails leaves the jobs after it out of the results. */
  stopsAtFailure?: boolean;
  /** Started in place of the config's app. */
  app?: App;
}

export async function runJobs(lab: Lab, jobs: readonly Job[], trial: Trial): Promise<JobResult[]> {
  if (jobs.length === 0) return [];
  const { collects = true, stopsAtFailure, app = lab.policy.config?.app, ...place } = trial;
  const { remember, recallOnly, policy } = lab;
  const target: RunTarget = {
    ...place,
    remember,
    recallOnly,
    rememberAs: remember && trial.tree ? await contentKey(lab, trial.tree) : undefined,
    include: policy.config?.snapshot?.include ?? [],
  };
  return withRunner(lab.gate.repo, target, async (run) => {
    const results: JobResult[] = [];
    for (const job of jobs) {
      const outcome = await run({
        ...job,
        app: job.kind === 'project' ? undefined : app,
        observer: collects ? reportObserver(job, policy.config?.reports ?? []) : undefined,
        remembersFailure: trial.before,
      });
      results.push({ ...job, outcome, reports: (outcome.seen ?? []) as TestReport[] });
      if (stopsAtFailure && job.kind !== 'verify' && outcome.status === 'failed') break;
    }
    return results;
  });
}

function reportObserver({ run, only }: Job, junit: readonly string[]): Observer {
  return {
    key: digest(JSON.stringify([junit, only?.map(nameOfTest).sort()])),
    start: async (cwd, env) => (await import('./reports/collect.ts')).collectReports({ cwd, env, run, junit, only }),
  };
}
