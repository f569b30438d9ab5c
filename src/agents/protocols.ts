// How each coding agent calls a hook and what it takes for an answer.
import { type AgentName, LAUNCHER } from '../gate/policy/manifest.ts';
import type { JsonObject } from '../support/json.ts';

export type Moment = 'start' | 'tool' | 'stop';

export interface AgentEvent {
  name: string;
  moment: Moment;
  /** The tools that it fires for. */
  matcher?: string;
}

interface Protocol {
  /** The project's root, as the shell that runs a hook can find it. */
  root: string;
  events: AgentEvent[];
  /** One item of an event's array in the settings file. */
  entry(command: string, event: AgentEvent): JsonObject;
  /** Top-level keys that the settings file must have. */
  required?: JsonObject;
  allowsComments?: boolean;
  /** What gives the agent context, denies a tool call, and sends the agent back. `{}` lets anything proceed. */
  answers: Record<Moment, (text: string) => JsonObject>;
}

const TIMEOUT_SECONDS = 30;

const nested =
  (timeout: number): Protocol['entry'] =>
  (command, { matcher }) => ({ matcher, hooks: [{ type: 'command', command, timeout }] });

const claudeEvents = (matcher: string): AgentEvent[] => [
  { name: 'SessionStart', moment: 'start' },
  { name: 'PreToolUse', moment: 'tool', matcher },
  { name: 'Stop', moment: 'stop' },
];

const claudeAnswers: Protocol['answers'] = {
  start: (additionalContext) => ({ hookSpecificOutput: { hookEventName: 'SessionStart', additionalContext } }),
  tool: (permissionDecisionReason) => ({
    hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'deny', permissionDecisionReason },
  }),
  stop: (reason) => ({ decision: 'block', reason }),
};

const deny = (reason: string): JsonObject => ({ decision: 'deny', reason });

export const PROTOCOLS: Record<AgentName, Protocol> = {
  claude: {
    root: '$CLAUDE_PROJECT_DIR',
    events: claudeEvents('Bash|Write|Edit|MultiEdit'),
    entry: nested(TIMEOUT_SECONDS),
    answers: claudeAnswers,
  },
  codex: {
    root: '$(git rev-parse --show-toplevel)',
    events: claudeEvents('Bash|apply_patch'),
    entry: nested(TIMEOUT_SECONDS),
    answers: claudeAnswers,
  },
  gemini: {
    // Gemini CLI pastes a quoted path over $GEMINI_PROJECT_DIR, which breaks inside quotes. It also starts hooks there.
    root: '.',
    events: [
      { name: 'SessionStart', moment: 'start' },
      { name: 'BeforeTool', moment: 'tool', matcher: 'run_shell_command|write_file|replace' },
      { name: 'AfterAgent', moment: 'stop' },
    ],
    entry: nested(TIMEOUT_SECONDS * 1000),
    allowsComments: true,
    answers: { start: claudeAnswers.start, tool: deny, stop: deny },
  },
  cursor: {
    root: '$CURSOR_PROJECT_DIR',
    events: [
      { name: 'sessionStart', moment: 'start' },
      { name: 'beforeShellExecution', moment: 'tool' },
      { name: 'preToolUse', moment: 'tool', matcher: 'Write|StrReplace|Edit|Delete' },
      { name: 'stop', moment: 'stop' },
    ],
    entry: (command, { matcher }) => ({ command, matcher, timeout: TIMEOUT_SECONDS }),
    required: { version: 1 },
    answers: {
      start: (text) => ({ additional_context: text }),
      tool: (text) => ({ permission: 'deny', user_message: text, agent_message: text }),
      stop: (text) => ({ followup_message: text }),
    },
  },
};

/** Exit 2 blocks an agent, and is also how a missing launcher or gate ends. Exit 1 only warns. */
export function hookCommand(name: AgentName): string {
  return `sh "${PROTOCOLS[name].root}/${LAUNCHER}" agent ${name} || exit 1`;
}
