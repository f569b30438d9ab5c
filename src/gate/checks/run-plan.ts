// Carries out a plan: the commands on the tree, then the proof of each claim and of each record that was touched.
import type { Feature } from '../../features/feature.ts';
import { dutiesOf } from '../../proof/duties.ts';
import { sightAll, withSourcesOf } from '../../proof/follow-up.ts';
import type { JobResult } from '../../proof/jobs.ts';
import { isGreen } from '../../proof/jobs.ts';
import { harmedProofs } from '../../proof/kept.ts';
import { openLab, runJobs } from '../../proof/lab.ts';
import { brokenFeatures } from '../../proof/regressions.ts';
import { isEdited, untouchedProofs } from '../../proof/touched.ts';
import type { KeptProofs, Regression, Sighting } from '../../rules/runs.ts';
import { NO_RUNS } from '../../rules/runs.ts';
import { unique } from '../../support/collections.ts';
import type { Gate } from '../history/context.ts';
import type { Judged } from '../judge/findings.ts';
import { refuses } from '../judge/findings.ts';
import type { RunPlan, RunRequest } from './plan.ts';

export interface PlanResults {
  forward: JobResult[];
  sightings: Sighting[];
  kept: KeptProofs;
  regressions: Regression[];
  /** The features whose recorded tests were edited. */
  edited: Feature[];
  /** False where a failed command left no reason to look at proofs. */
  isComplete: boolean;
}

export async function runPlan(
  gate: Gate,
  { verdict, basis, origin }: Judged,
  plan: RunPlan,
  request: RunRequest,
): Promise<PlanResults> {
  const { tree, head } = request;
  const lab = await openLab(gate, basis.policy, unique(verdict.features.map(({ list }) => list)), request);
  const stopsAtFailure = tree !== undefined && refuses(basis, 'commands-green');
  const hasProofs = plan.claims.length > 0 || plan.guardsRecords;
  const collects = hasProofs || request.extent === 'everything' || verdict.newlyPassing.length > 0;

  // A range ends in a commit, whose own history is where the work of its features lies.
  const site = {
    tree: tree ?? '',
    head,
    parents: head ? [head] : (origin?.transition.candidate.parents ?? []),
    features: verdict.features,
  };
  const duties = origin && hasProofs ? await dutiesOf(lab, origin, site) : undefined;
  const claims = plan.claims.length > 0 ? (duties?.claims ?? []) : [];
  const guarded = plan.guardsRecords ? (duties?.guarded ?? untouchedProofs(verdict.features)) : [];

  // An ignored file could make the work tree green, so whatever bears on a proof runs in the snapshot.
  const isolated = tree !== undefined && (verdict.newlyPassing.length + claims.length > 0 || guarded.some(isEdited));
  const trial = { tree, head, isolated, collects, stopsAtFailure };
  const planned = await runJobs(lab, plan.jobs, trial);
  const newKeys = new Set(verdict.newlyPassing.map(({ key }) => key));
  const regressionsIn = (results: readonly JobResult[]): Regression[] =>
    brokenFeatures(verdict.features, results).filter(({ feature }) => !newKeys.has(feature.key));
  const edited = guarded.filter(isEdited).map(({ feature }) => feature);
  const isComplete = !stopsAtFailure || planned.every((job) => job.kind === 'verify' || isGreen(job));
  if (!hasProofs || !isComplete)
    return {
      forward: planned,
      sightings: [],
      kept: NO_RUNS.kept,
      regressions: regressionsIn(planned),
      edited,
      isComplete,
    };

  const ownGuarded = guarded.filter(({ feature }) => plan.isInShard(feature));
  const forward = await withSourcesOf(lab, ownGuarded, planned, trial);
  return {
    forward,
    sightings: await sightAll(
      lab,
      claims.filter(({ latest }) => plan.isInShard(latest)),
      site.tree,
      forward,
    ),
    kept: await harmedProofs(lab, site, ownGuarded, forward),
    regressions: regressionsIn(forward),
    edited,
    isComplete,
  };
}
