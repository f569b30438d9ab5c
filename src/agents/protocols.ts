// How each coding agent calls a hook and what it takes for an answer.
import type { AgentName } from '../gate/policy/manifest.ts';
import type { JsonObject } from '../support/json.ts';

export type Moment = 'start' | 'beforeTool' | 'afterTool' | 'stop';

export interface AgentEvent {
  name: string;
  moment: Moment;
  /** The tools that it fires for. */
  matcher?: string;
}

export interface Protocol {
  events: AgentEvent[];
  /** One item of an event's array in the settings file. */
  entry(command: string, event: AgentEvent): JsonObject;
  /** Top-level keys that the settings file must have. */
  required?: JsonObject;
  allowsComments?: boolean;
  /** The agent switches git's hooks off for its commands, in a way that its own hooks cannot see. */
  disablesGitHooks?: boolean;
  /** Its sandbox may keep the git folder read-only. */
  mayLockGitFolder?: boolean;
  /** Its shell tool is PowerShell on Windows, whatever the tool is called. */
  usesPowerShell?: boolean;
  /** What gives the agent context, denies a tool call, and sends the agent back. `{}` lets anything proceed. */
  answers: Record<Moment, (text: string, event: string) => JsonObject>;
}

/** An agent ends a hook that takes longer, and goes on as if it had agreed. */
export const TIMEOUT_SECONDS = 30;

const nested =
  (timeout: number): Protocol['entry'] =>
  (command, { matcher }) => ({ matcher, hooks: [{ type: 'command', command, timeout }] });

const claudeEvents = (shells: string, editors: string): AgentEvent[] => [
  { name: 'SessionStart', moment: 'start' },
  { name: 'PreToolUse', moment: 'beforeTool', matcher: `${shells}|${editors}` },
  { name: 'PostToolUse', moment: 'afterTool', matcher: shells },
  { name: 'Stop', moment: 'stop' },
];

/** A command that commits and then fails gets this event instead of PostToolUse. */
const afterFailure = (matcher: string): AgentEvent => ({ name: 'PostToolUseFailure', moment: 'afterTool', matcher });

const nestedContext = (additionalContext: string, hookEventName: string): JsonObject => ({
  hookSpecificOutput: { hookEventName, additionalContext },
});

const claudeAnswers: Protocol['answers'] = {
  start: nestedContext,
  beforeTool: (permissionDecisionReason, hookEventName) => ({
    hookSpecificOutput: { hookEventName, permissionDecision: 'deny', permissionDecisionReason },
  }),
  afterTool: nestedContext,
  stop: (reason) => ({ decision: 'block', reason }),
};

const geminiDenial = (reason: string): JsonObject => ({ decision: 'deny', reason });
const copilotContext = (additionalContext: string): JsonObject => ({ additionalContext });
const cursorContext = (text: string): JsonObject => ({ additional_context: text });

export const PROTOCOLS: Record<AgentName, Protocol> = {
  claude: {
    events: [...claudeEvents('Bash|PowerShell|Monitor', 'Write|Edit|MultiEdit'), afterFailure('Bash|PowerShell')],
    entry: nested(TIMEOUT_SECONDS),
    answers: claudeAnswers,
  },
  codex: {
    events: claudeEvents('Bash', 'apply_patch'),
    entry: nested(TIMEOUT_SECONDS),
    mayLockGitFolder: true,
    usesPowerShell: true,
    answers: claudeAnswers,
  },
  gemini: {
    events: [
      { name: 'SessionStart', moment: 'start' },
      { name: 'BeforeTool', moment: 'beforeTool', matcher: 'run_shell_command|write_file|replace' },
      { name: 'AfterTool', moment: 'afterTool', matcher: 'run_shell_command' },
      { name: 'AfterAgent', moment: 'stop' },
    ],
    entry: nested(TIMEOUT_SECONDS * 1000),
    allowsComments: true,
    disablesGitHooks: true,
    usesPowerShell: true,
    answers: { start: nestedContext, beforeTool: geminiDenial, afterTool: nestedContext, stop: geminiDenial },
  },
  copilot: {
    // Under these event names, Copilot sends Claude Code's fields and tool names.
    events: claudeEvents('Bash', 'Write|Edit'),
    entry: (command, { matcher }) => ({ type: 'command', command, matcher, timeoutSec: TIMEOUT_SECONDS }),
    required: { version: 1 },
    usesPowerShell: true,
    answers: {
      start: copilotContext,
      beforeTool: (permissionDecisionReason) => ({ permissionDecision: 'deny', permissionDecisionReason }),
      afterTool: copilotContext,
      stop: claudeAnswers.stop,
    },
  },
  cursor: {
    events: [
      { name: 'sessionStart', moment: 'start' },
      { name: 'beforeShellExecution', moment: 'beforeTool' },
      { name: 'preToolUse', moment: 'beforeTool', matcher: 'Write|StrReplace|Edit|Delete' },
      { name: 'postToolUse', moment: 'afterTool', matcher: 'Shell' },
      { name: 'stop', moment: 'stop' },
    ],
    entry: (command, { matcher }) => ({ command, matcher, timeout: TIMEOUT_SECONDS }),
    required: { version: 1 },
    answers: {
      start: cursorContext,
      beforeTool: (text) => ({ permission: 'deny', user_message: text, agent_message: text }),
      afterTool: cursorContext,
      stop: (text) => ({ followup_message: text }),
    },
  },
};
