import { hasAgentHooks, withAgentHooks } from '../agents/settings.ts';
import type { ProofLevel } from '../features/proof-record.ts';
import type { Gate } from '../gate/history/context.ts';
import { AGENT_SETTINGS, type AgentName, gateFileKind, mentionsGate } from '../gate/policy/manifest.ts';
import { sparsePaths, untrackedAmong } from '../git/set-up.ts';
import { ignored, visibleFiles } from '../git/work-tree.ts';
import { policyOnDisk } from '../shift/working-copy.ts';
import { isCi } from '../support/ci.ts';
import { unique } from '../support/collections.ts';
import { withBlock } from '../support/marked-block.ts';
import { listSome } from '../support/text.ts';
import { planConfig } from './config.ts';
import { generatedFiles } from './generated-files.ts';
import { planHooks } from './hooks/index.ts';
import { planLauncher, planLauncherUpgrade } from './launcher.ts';
import { planMergeDriver, planMergeDriverForClone } from './merge-driver.ts';
import { findPackage } from './package.ts';
import { EXECUTABLE, Plan } from './plan.ts';
import { planRecordedPaths } from './recorded-paths.ts';
import { DEFAULT_LIST, planHandoff, planLists } from './records.ts';
import { initScriptText, PROTOCOL_MARKERS, protocolText } from './scaffold.ts';
import { ownStatuses } from './status-words.ts';
import { commandsOf, detectToolchains } from './toolchains.ts';
import { planWorkflow } from './workflow.ts';

export interface InitOptions {
  agent?: AgentName[];
  ids: boolean;
  action?: string;
  list?: string;
  newList?: boolean;
  proof?: ProofLevel;
}

export async function planInit(gate: Gate, options: InitOptions): Promise<Plan> {
  const plan = new Plan(gate.repo);
  const policy = await policyOnDisk(gate);
  const files = (await visibleFiles(gate.repo)).filter((path) => plan.has(path));
  const hidden = await sparsePaths(gate.repo);
  const npmPackage = await findPackage(plan);
  const toolchains = detectToolchains(plan, files, npmPackage);
  const commands = policy.config?.commands ?? commandsOf(toolchains);
  const commandLines = Object.values(commands).map((command) => (typeof command === 'string' ? command : command.run));

  const { lists, isElsewhere } = await planLists(gate, plan, policy, files, options);
  const startsList = lists.length === 0;
  const listPaths = startsList ? [DEFAULT_LIST] : lists.map(({ path }) => path);
  const handoff = await planHandoff(gate, plan, policy, {
    lists,
    listPaths,
    files: [...files, ...hidden],
    commandLines,
  });

  const schemaFile = `${npmPackage?.folder ?? ''}node_modules/harness-gate/schemas/config.schema.json`;
  const reports = toolchains.flatMap((toolchain) => toolchain.reports ?? []);
  // A snapshot has .venv without being told.
  const venv = commandLines.some((line) => /^"?venv\//.test(line)) ? ['venv'] : [];
  const include = [...venv, ...generatedFiles(await ignored(gate.repo))];
  await planConfig(gate, plan, policy.config, {
    config: {
      $schema: plan.has(schemaFile) ? `./${schemaFile}` : undefined,
      featureLists: options.list || isElsewhere ? listPaths : undefined,
      statuses: ownStatuses(lists),
      handoff: handoff.config,
      commands,
      reports: reports.length > 0 ? reports : undefined,
      snapshot: include.length > 0 ? { include } : undefined,
    },
    chosenProof: options.proof,
    startsList,
    endToEnd: toolchains.map(({ endToEnd }) => endToEnd).find((run) => run && !commandLines.includes(run)),
  });

  planLauncher(plan, npmPackage?.folder ?? '');
  await planIgnoredDependencies(plan, files);
  planRecordedPaths(plan);
  const hooksComeWithInstall = await planHooks(plan, npmPackage);
  const handoffFiles = handoff.config?.files ?? policy.handoffFiles;
  await planMergeDriver(plan, { ...policy, handoffFiles }, listPaths);
  if (!hidden.some((path) => gateFileKind(path) === 'workflow')) await planWorkflow(plan, toolchains, options.action);
  if (startsList) {
    const installs = toolchains.flatMap(({ install }) => install ?? []);
    const text = initScriptText(installs, commandLines, hooksComeWithInstall);
    plan.create('init.sh', text, 'installs and checks the project', EXECUTABLE);
  }
  const agents = unique(options.agent ?? []);
  planProtocol(plan, protocolText(listPaths, handoff.path, policy.config), agents);
  for (const name of agents) planAgent(plan, name);
  leaveSparseFilesAlone(plan, new Set(hidden));
  return plan;
}

/** A project that got its package.json only for the gate would commit node_modules with init's own next step. */
async function planIgnoredDependencies(plan: Plan, visible: readonly string[]): Promise<void> {
  const sample = visible.find((path) => /(?:^|\/)node_modules\/harness-gate(?:\/|$)/.test(path));
  if (!sample || (await untrackedAmong(plan.repo, [sample])).length === 0) return;
  const text = plan.read('.gitignore') ?? '';
  const newline = text.includes('\r\n') ? '\r\n' : '\n';
  const gap = text === '' || text.endsWith('\n') ? '' : newline;
  plan.write('.gitignore', `${text}${gap}node_modules${newline}`, 'keeps dependencies out of commits');
}

/** A file that a sparse checkout hides looks missing. To write it would replace what is committed. */
function leaveSparseFilesAlone(plan: Plan, hidden: ReadonlySet<string>): void {
  const skipped = plan.drop(({ shared, target }) => shared && hidden.has(target));
  if (skipped.length > 0)
    plan.notes.push(
      `This sparse checkout leaves out ${listSome(skipped.map(({ target }) => target))}, so init did too.`,
    );
}

/** Gemini CLI reads only GEMINI.md. Claude Code reads CLAUDE.md, where a project has one. */
function planProtocol(plan: Plan, protocol: string, agents: readonly AgentName[]): void {
  const usesGemini = agents.includes('gemini') || mentionsGate(plan.read(AGENT_SETTINGS.gemini) ?? '');
  const others = ['CLAUDE.md', 'GEMINI.md'].filter((path) => plan.has(path) || (path === 'GEMINI.md' && usesGemini));
  for (const path of ['AGENTS.md', ...others]) {
    if (plan.has(path) && !plan.isText(path)) plan.notes.push(`${path} is not UTF-8 text, so it was left alone.`);
    else plan.write(path, withBlock(plan.read(path) ?? '', PROTOCOL_MARKERS, protocol), 'how to work a shift');
  }
}

function planAgent(plan: Plan, name: AgentName): void {
  const path = AGENT_SETTINGS[name];
  const text = withAgentHooks(name, plan.read(path));
  if (name === 'codex' && text !== plan.read(path))
    plan.notes.push('Codex skips new or changed hooks until you approve them with /hooks.');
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
  if (!isCi()) planLauncherUpgrade(plan);
  return plan;
}
