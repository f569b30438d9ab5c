// The command by which a coding agent's settings call the gate.
import { type AgentName, LAUNCHER } from './manifest.ts';

/**
 * It always exits 0. Exit 2 blocks any agent, and Copilot also takes exit 1 for a denial, so a missing gate would lock
 * the agent out of repairing it.
 *
 * Claude Code runs hooks in a POSIX shell everywhere. On Windows the others use PowerShell, which has no `sh` on its
 * PATH and, before version 7, no `||`. A git alias runs in git's own shell and in the root of the work tree.
 */
export function hookCommand(name: AgentName): string {
  const launcher =
    name === 'claude'
      ? `sh "$CLAUDE_PROJECT_DIR/${LAUNCHER}"`
      : `git -c "alias.harness-gate=!sh ${LAUNCHER}" harness-gate`;
  return `${launcher} agent ${name}; exit 0`;
}

/** How the commands that version 1.0 wrote find the project's root. */
const FIRST_ROOTS: [AgentName, string][] = [
  ['claude', '$CLAUDE_PROJECT_DIR'],
  ['codex', '$(git rev-parse --show-toplevel)'],
  ['gemini', '.'],
  ['cursor', '$CURSOR_PROJECT_DIR'],
];

/** Today's form of a command that an earlier `init` wrote. Any other command is returned as it is. */
export function currentCommand(command: string): string {
  const [name] =
    FIRST_ROOTS.find(([name, root]) => command === `sh "${root}/${LAUNCHER}" agent ${name} || exit 1`) ?? [];
  return name ? hookCommand(name) : command;
}
