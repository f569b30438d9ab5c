import { hasAgentHooks, withAgentHooks } from '../agents/settings.ts';
import type { Gate } from '../gate/history/context.ts';
import { isInstalled } from '../gate/intact/installed.ts';
import { AGENT_SETTINGS, type AgentName, gateFileKind } from '../gate/policy/manifest.ts';
import type { Config } from '../gate/policy/policy.ts';
import { sparsePaths } from '../git/set-up.ts';
import { visibleFiles } from '../git/work-tree.ts';
import { DEFAULT_HANDOFF } from '../handoff/find.ts';
import { SCAFFOLD_SECTIONS } from '../handoff/sections.ts';
import { headState, policyOnDisk } from '../shift/working-copy.ts';
import { unique } from '../support/collections.ts';
import { CONFIG_FILE } from '../support/file-names.ts';
import { formatJson } from '../support/json.ts';
import { withBlock } from '../support/marked-block.ts';
import { listSome } from '../support/text.ts';
import { planHooks } from './hooks/index.ts';
import { planLauncher, planLauncherUpgrade } from './launcher.ts';
import { planMergeDriver, planMergeDriverForClone } from './merge-driver.ts';
import { findPackage } from './package.ts';
import { EXECUTABLE, Plan } from './plan.ts';
import { planRecordedPaths } from './recorded-paths.ts';
import { DEFAULT_LIST, existingHandoff, existingLists, ownStatuses, placeForHandoff, planIds } from './records.ts';
import { handoffText, initScriptText, PROTOCOL_MARKERS, protocolText } from './scaffold.ts';
import { commandsOf, detectToolchains } from './toolchains.ts';
import { planWorkflow } from './workflow.ts';

export interface InitOptions {
  agent?: AgentName[];
  ids: boolean;
  action?: string;
  list?: string;
}

export async function planInit(gate: Gate, options: InitOptions): Promise<Plan> {
  const plan = new Plan(gate.repo);
  const policy = await policyOnDisk(gate);
  const files = (await visibleFiles(gate.repo)).filter((path) => plan.has(path));
  const npmPackage = await findPackage(plan);
  const toolchains = detectToolchains(plan, files, npmPackage);
  const commands = policy.config?.commands ?? commandsOf(toolchains);
  const commandLines = Object.values(commands).map((command) => (typeof command === 'string' ? command : command.run));

  const lists = await existingLists(gate, plan, policy, files);
  const listPaths = lists.length > 0 ? lists.map(({ path }) => path) : [DEFAULT_LIST];
  if (lists.length === 0) plan.create(DEFAULT_LIST, formatJson({ features: [] }), 'an empty feature list');
  // A team's own schema may not allow the field.
  if (options.ids && !policy.schema) for (const list of lists) planIds(plan, list);

  const adopted = await existingHandoff(plan, policy, listPaths, files);
  const handoff = adopted ?? (await placeForHandoff(policy));
  const scaffoldsHandoff = handoff !== undefined && !plan.has(handoff);
  if (scaffoldsHandoff) {
    const sections = unique([...SCAFFOLD_SECTIONS, ...(policy.config?.handoff?.sections ?? [])]);
    const isEmpty = lists.every(({ features }) => features.length === 0);
    plan.create(handoff, handoffText(listPaths.join(', '), commandLines, sections, isEmpty), 'the handoff');
  }

  const schemaFile = `${npmPackage?.folder ?? ''}node_modules/harness-gate/schemas/config.schema.json`;
  if (!policy.config) {
    await planConfig(gate, plan, {
      $schema: plan.has(schemaFile) ? `./${schemaFile}` : undefined,
      featureLists: options.list ? listPaths : undefined,
      statuses: ownStatuses(lists),
      handoff: scaffoldsHandoff ? { sections: SCAFFOLD_SECTIONS } : undefined,
      commands,
      // A snapshot has .venv without being told.
      snapshot: commandLines.some((line) => line.startsWith('venv/')) ? { include: ['venv'] } : undefined,
    });
  } else if (options.list && !listPaths.every((path) => policy.lists?.includes(path))) {
    plan.notes.push(`${CONFIG_FILE} was left alone. For the hooks to judge ${listPaths}, add it to "featureLists".`);
  }

  planLauncher(plan, npmPackage?.folder ?? '');
  planRecordedPaths(plan);
  const hooksComeWithInstall = await planHooks(plan, npmPackage);
  await planMergeDriver(plan, policy, listPaths);
  const hidden = await sparsePaths(gate.repo);
  if (!hidden.some((path) => gateFileKind(path) === 'workflow')) await planWorkflow(plan, toolchains, options.action);
  if (lists.length === 0) {
    const installs = toolchains.flatMap(({ install }) => install ?? []);
    const text = initScriptText(installs, commandLines, hooksComeWithInstall);
    plan.create('init.sh', text, 'installs and checks the project', EXECUTABLE);
  }
  planProtocol(plan, protocolText(listPaths, handoff ?? policy.handoffFiles?.[0] ?? DEFAULT_HANDOFF));
  for (const name of unique(options.agent ?? [])) planAgent(plan, name);
  leaveSparseFilesAlone(plan, new Set(hidden));
  return plan;
}

/** A file that a sparse checkout hides looks missing. To write it would replace what is committed. */
function leaveSparseFilesAlone(plan: Plan, hidden: ReadonlySet<string>): void {
  const skipped = plan.drop(({ shared, target }) => shared && hidden.has(target));
  if (skipped.length > 0)
    plan.notes.push(
      `This sparse checkout leaves out ${listSome(skipped.map(({ target }) => target))}, so init did too.`,
    );
}

async function planConfig(gate: Gate, plan: Plan, config: Config & { $schema?: string }): Promise<void> {
  if (await isInstalled(gate.repo, (await headState(gate)).tree)) {
    plan.notes.push(
      `The gate already runs here without a ${CONFIG_FILE}. None was written, as it could need a waiver.`,
    );
    return;
  }
  const commands = Object.values(config.commands ?? {});
  plan.create(CONFIG_FILE, formatJson(config), commands.length > 0 ? `runs ${commands.join(', ')}` : 'the config');
  if (commands.length === 0) {
    plan.notes.push(`No check or build command was found. Once there is one, add it to "commands" in ${CONFIG_FILE}.`);
  }
  for (const [meaning, words] of Object.entries(config.statuses ?? {})) {
    plan.notes.push(`Counted as ${meaning}: ${words.join(', ')}. If that is wrong, edit "statuses" in ${CONFIG_FILE}.`);
  }
}

function planProtocol(plan: Plan, protocol: string): void {
  for (const path of ['AGENTS.md', ...['CLAUDE.md', 'GEMINI.md'].filter((name) => plan.has(name))]) {
    if (plan.has(path) && !plan.isText(path)) plan.notes.push(`${path} is not UTF-8 text, so it was left alone.`);
    else plan.write(path, withBlock(plan.read(path) ?? '', PROTOCOL_MARKERS, protocol), 'how to work a shift');
  }
}

function planAgent(plan: Plan, name: AgentName): void {
  const path = AGENT_SETTINGS[name];
  const text = withAgentHooks(name, plan.read(path));
  plan.write(path, text, `hooks for ${name}`);
  if (!hasAgentHooks(name, text)) plan.notes.push(`${path} switches hooks off, so the gate's do not run either.`);
}

/**
 * What an install of the dependencies does: all that a fresh clone lacks. Of the committed files only the launcher
 * can change, and not in CI, which may insist on a clean work tree.
 */
export async function planClone(gate: Gate): Promise<Plan> {
  const whole = new Plan(gate.repo);
  planRecordedPaths(whole);
  await planHooks(whole, await findPackage(whole));
  await planMergeDriverForClone(whole, gate);
  const plan = new Plan(gate.repo);
  plan.steps.push(...whole.steps.filter(({ shared }) => !shared));
  if (!process.env.CI) planLauncherUpgrade(plan);
  return plan;
}
