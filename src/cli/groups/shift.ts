import { type CommandGroup, flag, format, list, reason } from '../options.ts';

export const SHIFT: CommandGroup = {
  title: 'Working a shift',
  commands: [
    [
      'status',
      'start a shift: progress, the next feature, the handoff and recent work',
      [
        flag('--verify', "also run the project's commands and each passing feature's verify command"),
        flag('--require-complete', 'exit 1 until every feature passes and that is committed'),
        format(),
        list(),
      ],
      async () => (await import('../status.ts')).status,
    ],
    [
      'reopen <id>',
      'mark a passing feature as broken, clear its evidence and write its waiver',
      [reason('what broke'), list()],
      async () => (await import('../reopen.ts')).reopen,
    ],
    [
      'waive <rule> [ids...]',
      'write a waiver for a rule, or for some features under it',
      [reason('why the rule must give way'), list()],
      async () => (await import('../waive.ts')).waive,
    ],
    [
      'archive',
      "start a new milestone: keep HEAD's list in an archive folder and write the fresh-list waiver",
      [reason('why the list is retired'), list()],
      async () => (await import('../archive.ts')).archive,
    ],
  ],
};
