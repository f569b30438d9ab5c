// The commands and their flags. Each command's code loads only when it is called.
import { Command, CommanderError, Option } from 'commander';
import { version } from '../../package.json';
import { AGENT_SETTINGS } from '../gate/policy/manifest.ts';

type Run = (...args: never[]) => Promise<number>;

const list = (): Option =>
  new Option('--list <path>', 'the feature list, if it is not the one found by name or config');
const format = (...more: string[]): Option =>
  new Option('--format <format>', 'how to print the result').choices(['text', 'json', ...more]).default('text');
const flag = (flags: string, description: string): Option => new Option(flags, description);
const reason = (description: string): Option => flag('--reason <text>', description).makeOptionMandatory();

const COMMANDS: [usage: string, summary: string, options: Option[], load: () => Promise<Run>][] = [
  [
    'init',
    'install the gate: list, handoff, config, hooks, workflow and a protocol for agents',
    [
      flag('--agent <name...>', "also add hooks to this coding agent's settings").choices(Object.keys(AGENT_SETTINGS)),
      flag('--action <owner/repo@ref>', 'the Action that the workflow uses'),
      flag('--dry-run', 'say what would change, and change nothing'),
      flag('--no-ids', 'give no IDs to features that lack them'),
      list(),
    ],
    async () => (await import('./init.ts')).init,
  ],
  [
    'doctor',
    'show whether the hooks, the workflow and the config are really in force',
    [format(), list()],
    async () => (await import('./doctor.ts')).doctor,
  ],
  [
    'check [range]',
    'judge the staged change, one commit, or a range such as main..HEAD',
    [
      flag('-m, --message <text>', 'the commit message to judge; with a range, judge it as one squashed commit'),
      flag('--amend', 'judge the staged change as an amend of HEAD'),
      flag('--no-commands', 'run no project or verify commands'),
      format(),
      list(),
    ],
    async () => (await import('./check.ts')).check,
  ],
  [
    'audit [range]',
    'replay the history and summarise it; runs and writes nothing',
    [format('html'), list()],
    async () => (await import('./audit.ts')).audit,
  ],
  [
    'pass <id>',
    "run a feature's verify command and, if it is green, mark the feature passing",
    [flag('--evidence <text>', 'what you ran and what you saw; needed where there is no verify command'), list()],
    async () => (await import('./pass.ts')).pass,
  ],
  [
    'reopen <id>',
    'mark a passing feature as broken, clear its evidence and write its waiver',
    [reason('what broke'), list()],
    async () => (await import('./reopen.ts')).reopen,
  ],
  [
    'waive <rule> [ids...]',
    'write a waiver for a rule, or for some features under it',
    [reason('why the rule must give way'), list()],
    async () => (await import('./waive.ts')).waive,
  ],
  [
    'archive',
    "start a new milestone: keep HEAD's list in an archive folder and write the fresh-list waiver",
    [reason('why the list is retired'), list()],
    async () => (await import('./archive.ts')).archive,
  ],
  [
    'status',
    'start a shift: progress, the next feature, the handoff and recent work',
    [
      flag('--verify', "also run the project's commands and each passing feature's verify command"),
      flag('--require-complete', 'exit 1 until every feature passes and that is committed'),
      format(),
      list(),
    ],
    async () => (await import('./status.ts')).status,
  ],
  ['handoff', "refresh the handoff's generated block", [list()], async () => (await import('./handoff.ts')).handoff],
  [
    'husky',
    'what the prepare script calls: turn the hooks on in this clone',
    [],
    async () => (await import('./husky.ts')).husky,
  ],
  ['agent <name>', "what a coding agent's installed hooks call", [], async () => (await import('./agent.ts')).agent],
  ['hook <git-hook> [args...]', 'what the installed git hooks call', [], async () => (await import('./hook.ts')).hook],
];

export async function runCommandLine(args: string[]): Promise<number> {
  let code = 0;
  const program = new Command('harness-gate')
    .description('Keeps a repository in a clean state while coding agents work on it in shifts.')
    .version(version)
    .exitOverride()
    .showHelpAfterError('Add --help to see the usage.');
  for (const [usage, summary, options, load] of COMMANDS) {
    const command = program.command(usage).description(summary);
    for (const option of options) command.addOption(option);
    command.action(async (...values) => {
      code = await (await load())(...(values as never[]));
    });
  }
  try {
    await program.parseAsync(args, { from: 'user' });
    return code;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
    throw error;
  }
}
