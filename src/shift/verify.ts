import type { Feature } from '../features/feature.ts';
import { withCommands, withPlan } from '../gate/checks/commands.ts';
import type { RunPlan } from '../gate/checks/plan.ts';
import { verifyJobs } from '../gate/checks/plan.ts';
import type { Gate } from '../gate/history/context.ts';
import type { Judged } from '../gate/judge/findings.ts';
import type { Verdict } from '../gate/judge/verdict.ts';
import { emptyVerdict } from '../gate/judge/verdict.ts';
import { DEFAULT_POLICY } from '../gate/policy/policy.ts';
import { textOnDisk } from './disk.ts';
import type { WorkingCopy } from './working-copy.ts';

const IN_WORK_TREE = { tree: undefined, extent: 'everything', remember: false } as const;

function unjudged({ policy, lists, features }: WorkingCopy): Judged {
  return { verdict: { ...emptyVerdict(), features }, basis: { policy, waivers: [], commit: null, lists, changed: [] } };
}

/** Runs the project's commands and every passing feature's verify command in the work tree. Nothing is remembered. */
export function verifyWorkingCopy(gate: Gate, copy: WorkingCopy): Promise<Verdict> {
  return withCommands(gate, unjudged(copy), IN_WORK_TREE, textOnDisk(gate.repo, 'package.json'));
}

/** Whatever level the rule has in the config, the evidence must never claim a result that was not seen. */
export function verifyFeature(gate: Gate, copy: WorkingCopy, feature: Feature): Promise<Verdict> {
  const plan: RunPlan = { rules: ['feature-verified'], jobs: verifyJobs(feature), lacksCommands: false };
  return withPlan(gate, unjudged({ ...copy, policy: DEFAULT_POLICY }), plan, IN_WORK_TREE);
}
