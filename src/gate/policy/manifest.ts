// The gate's own files. init writes them, doctor checks them, gate-intact and the agent guard protect them.
import { CONFIG_FILE } from '../../support/file-names.ts';
import { nameOf } from '../../support/paths.ts';

export const GATE_FOLDER = '.harness-gate/';
export const LAUNCHER = `${GATE_FOLDER}run`;
/** How to start the gate in any clone, however it is installed. */
export const RUN_GATE = `sh ${LAUNCHER}`;
export const WAIVER_FOLDER = `${GATE_FOLDER}waivers/`;
export const WORKFLOW_FOLDER = '.github/workflows/';
export const WORKFLOW_FILE = `${WORKFLOW_FOLDER}harness-gate.yml`;

export const GIT_HOOKS = ['pre-commit', 'commit-msg', 'pre-merge-commit', 'pre-push'] as const;
export type GitHook = (typeof GIT_HOOKS)[number];

/** The folder, beside a clone's own hooks, that holds the dispatcher and a copy of the launcher. */
export const HOOK_HOME = 'harness-gate';

export const LEFTHOOK_CONFIGS = ['', '.', '.config/'].flatMap((start) => [
  `${start}lefthook.yml`,
  `${start}lefthook.yaml`,
]);

export const AGENT_SETTINGS = {
  claude: '.claude/settings.json',
  codex: '.codex/hooks.json',
  gemini: '.gemini/settings.json',
  copilot: '.github/hooks/harness-gate.json',
  cursor: '.cursor/hooks.json',
};
export type AgentName = keyof typeof AGENT_SETTINGS;

type GateFileKind = 'config' | 'launcher' | 'waiver' | 'shim' | 'hook' | 'lefthook' | 'agent' | 'workflow';

/** The last four kinds are shared with other tools, and are the gate's only as far as they mention it. */
export function gateFileKind(path: string): GateFileKind | undefined {
  if (path === CONFIG_FILE) return 'config';
  if (path === LAUNCHER) return 'launcher';
  if (path.startsWith(WAIVER_FOLDER)) return /\.json$/i.test(path) ? 'waiver' : undefined;
  if (path.startsWith(WORKFLOW_FOLDER)) return /\.ya?ml$/.test(path) ? 'workflow' : undefined;
  if (path.includes('.husky/_/')) return 'shim';
  if (GIT_HOOKS.includes(nameOf(path) as GitHook) || path.endsWith('.husky/post-checkout')) return 'hook';
  if (LEFTHOOK_CONFIGS.includes(path)) return 'lefthook';
  return Object.values(AGENT_SETTINGS).includes(path) ? 'agent' : undefined;
}

export function mentionsGate(text: string): boolean {
  return text.includes('harness-gate');
}
