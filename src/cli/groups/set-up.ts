import { PROOF_LEVELS } from '../../features/proof-record.ts';
import { AGENT_SETTINGS } from '../../gate/policy/manifest.ts';
import { type CommandGroup, flag, format, list } from '../options.ts';

export const SET_UP: CommandGroup = {
  title: 'Setting up',
  commands: [
    [
      'init',
      'install the gate: list, handoff, config, hooks, workflow and a protocol for agents',
      [
        flag('--agent <name...>', "also add hooks to this coding agent's settings").choices(
          Object.keys(AGENT_SETTINGS),
        ),
        flag('--action <owner/repo@ref>', 'the Action that the workflow uses'),
        flag('--proof <level>', 'the least proof that a newly passing feature needs').choices(PROOF_LEVELS),
        flag('--new-list', 'start an empty list, although another file may be the list').conflicts('list'),
        flag('--dry-run', 'say what would change, and change nothing'),
        flag('--no-ids', 'give no IDs to features that lack them'),
        list(),
      ],
      async () => (await import('../init.ts')).init,
    ],
    [
      'doctor',
      'show whether the hooks, the workflow and the config are really in force',
      [format(), list()],
      async () => (await import('../doctor.ts')).doctor,
    ],
    [
      'husky',
      'what the prepare script calls: turn the hooks on in this clone',
      [],
      async () => (await import('../husky.ts')).husky,
    ],
    ['agent <name>', "what a coding agent's installed hooks call", [], async () => (await import('../agent.ts')).agent],
    [
      'hook <git-hook> [args...]',
      'what the installed git hooks call',
      [],
      async () => (await import('../hook.ts')).hook,
    ],
  ],
};
