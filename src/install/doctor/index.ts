import { agentHooksState } from '../../agents/settings.ts';
import type { Gate } from '../../gate/history/context.ts';
import { AGENT_SETTINGS, type AgentName, LAUNCHER, mentionsGate } from '../../gate/policy/manifest.ts';
import { untrackedAmong } from '../../git/set-up.ts';
import { shellWord } from '../../support/text.ts';
import { planMergeDriverForClone } from '../merge-driver.ts';
import { Plan } from '../plan.ts';
import { gateWorkflows } from '../workflow.ts';
import { type Check, fine, problem, warning } from './check.ts';
import { checkHooks } from './hooks.ts';
import { checkProject } from './project.ts';
import { checkWorkflow } from './workflow.ts';

export async function diagnose(gate: Gate): Promise<Check[]> {
  // A plan with no steps: doctor looks at the files as init does, and changes nothing.
  const plan = new Plan(gate.repo);
  const project = await checkProject(gate, plan);
  const shared = [...project.files, LAUNCHER, ...gateWorkflows(plan).map(({ path }) => path)];
  return [
    ...project.checks,
    ...(await checkHooks(gate, plan)),
    ...(await checkWorkflow(gate, plan)),
    ...checkAgents(gate, plan),
    ...(await checkMergeDriver(gate)),
    ...(await checkTracked(plan, shared)),
  ];
}

function checkAgents(gate: Gate, plan: Plan): Check[] {
  return (Object.keys(AGENT_SETTINGS) as AgentName[]).flatMap((name) => {
    const path = AGENT_SETTINGS[name];
    const text = plan.read(path);
    if (!text || !mentionsGate(text)) return [];
    const state = agentHooksState(name, text);
    const runInit = `run ${gate.command('init', '--agent', name)}`;
    if (state === 'current') return fine(name, `${path} calls the gate.`);
    if (state === 'outdated') return warning(name, `${path} calls the gate, but lacks its newer hooks.`, runInit);
    return problem(
      name,
      `${path} lacks some of the gate's hooks, or switches hooks off.`,
      `remove any setting that disables hooks, then ${runInit}`,
    );
  });
}

async function checkMergeDriver(gate: Gate): Promise<Check[]> {
  const plan = new Plan(gate.repo);
  await planMergeDriverForClone(plan, gate);
  if (plan.steps.length === 0) return [fine('merges', 'The list and the handoff are merged by the gate.')];
  const message =
    'The merge driver is not set up in this clone, so branches will conflict in the list and the handoff.';
  return [warning('merges', message, `run ${gate.command('init')}`)];
}

async function checkTracked(plan: Plan, paths: readonly string[]): Promise<Check[]> {
  const untracked = await untrackedAmong(
    plan.repo,
    paths.filter((path) => plan.has(path)),
  );
  if (untracked.length === 0) return [];
  const message = `The gate judges what is committed, and git does not track ${untracked.join(', ')}.`;
  return [warning('tracked', message, `in the root, run git add -f ${untracked.map(shellWord).join(' ')} and commit.`)];
}
