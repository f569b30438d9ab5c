// What `pass` and `prove` share: they judge the tree that `git add -A` would stage, just as its commit will be judged.

import type { Feature } from '../features/feature.ts';
import { judgeRuns } from '../gate/checks/commands.ts';
import type { Gate } from '../gate/history/context.ts';
import { transitionOf } from '../gate/history/transition.ts';
import type { Basis, RuleDraft } from '../gate/judge/findings.ts';
import { addedWaivers } from '../gate/judge/judge.ts';
import { levelOf } from '../gate/policy/policy.ts';
import { pendingParents } from '../git/pending.ts';
import { treeOfWorkTree } from '../git/work-tree.ts';
import type { JobResult } from '../proof/jobs.ts';
import { commandRunOf, projectJobs, proofJobs, verifyJobs } from '../proof/jobs.ts';
import type { Lab, ProofTree } from '../proof/lab.ts';
import { openLab, runJobs } from '../proof/lab.ts';
import type { RuleName } from '../rules/index.ts';
import type { Sighting } from '../rules/runs.ts';
import { NO_RUNS } from '../rules/runs.ts';
import { isCi } from '../support/ci.ts';
import type { WorkingCopy } from './working-copy.ts';

export interface Proving {
  lab: Lab;
  site: ProofTree;
  basis: Basis;
  /** What the commands did on that tree. */
  forward: JobResult[];
}

/** Runs the project's commands, `proof.commands` and these features' verify commands. The commit will remember them. */
export async function startProving(gate: Gate, copy: WorkingCopy, features: readonly Feature[]): Promise<Proving> {
  const { repo } = gate;
  const { policy, lists } = copy;
  const [tree, parents] = await Promise.all([treeOfWorkTree(repo), pendingParents(repo, false)]);
  const { valid: waivers } = await addedWaivers(gate, await transitionOf(gate, { tree, parents }));
  const lab = await openLab(
    gate,
    policy,
    lists.map(({ path }) => path),
    { remember: !isCi() },
  );
  const jobs = [...(await projectJobs(repo, policy, tree)), ...proofJobs(policy), ...features.flatMap(verifyJobs)];
  return {
    lab,
    site: { tree, parents, features: copy.features },
    basis: { policy, waivers, commit: null, lists, changed: [] },
    forward: await runJobs(lab, jobs, { tree, isolated: true }),
  };
}

/** What the rules would say of this sighting in a commit, before any record is written. */
export function draftsOn({ lab, forward }: Proving, sighting: Sighting): RuleDraft[] {
  const { feature, isNew } = sighting;
  const commands = forward.filter((job) => job.feature === feature).map(commandRunOf);
  const runs = { ...NO_RUNS, commands, newlyPassing: isNew ? [feature] : [], sightings: [sighting] };
  const unrecorded = { ...runs, sightings: [{ ...sighting, feature: { ...feature, proof: undefined } }] };
  return [
    ...judgeRuns(lab.gate, ['feature-verified'], runs),
    ...(levelOf(lab.policy, 'fails-first') === 'off' ? [] : judgeRuns(lab.gate, ['fails-first'], unrecorded)),
  ];
}

/** The findings of the project's commands, which the commit would get too. */
export function commandDrafts({ lab, forward }: Proving): RuleDraft[] {
  const rules: RuleName[] = levelOf(lab.policy, 'commands-green') === 'off' ? [] : ['commands-green'];
  return judgeRuns(lab.gate, rules, { ...NO_RUNS, commands: forward.map(commandRunOf) });
}
