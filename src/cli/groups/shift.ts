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
      'claim [id]',
      'take the next ready feature that nobody else holds or has finished',
      [format(), list()],
      async () => (await import('../claim.ts')).claim,
    ],
    [
      'release [id]',
      "give back this work tree's claim",
      [flag('--force', 'release the feature even if another work tree holds it'), list()],
      async () => (await import('../claim.ts')).release,
    ],
    [
      'add <text>',
      "add a feature in the list's own shape, with a fresh ID",
      [
        flag('--step <text>', 'a way to check it; may be given several times').argParser(
          (step: string, earlier: string[] = []) => [...earlier, step],
        ),
        flag('--verify <command>', 'a command that succeeds only once it works'),
        flag('--untestable <why>', 'why no test can show it, so that written evidence will do'),
        flag('--part-of <id>', 'split it off that feature, which then depends on it'),
        format(),
        list(),
      ],
      async () => (await import('../add.ts')).add,
    ],
    [
      'block <id>',
      'hand a feature that cannot be finished to a person',
      [reason('what a person must decide or do'), list()],
      async () => (await import('../block.ts')).block,
    ],
    ['unblock <id>', 'open a blocked feature again', [list()], async () => (await import('../block.ts')).unblock],
    [
      'reopen <id>',
      'mark a passing feature as broken, clear its evidence and proof, and write its waiver',
      [reason('what broke'), list()],
      async () => (await import('../reopen.ts')).reopen,
    ],
    [
      'waive [rule] [ids...]',
      'for a maintainer: write a waiver for a rule, or all that the staged change needs',
      [
        reason('why the rule must give way'),
        flag('--staged', 'write every waiver that the staged change needs'),
        flag('--message <text>', 'with --staged: also judge this commit message'),
        flag('--amend', 'with --staged: judge the change as an amend'),
        list(),
      ],
      async () => (await import('../waive.ts')).waive,
    ],
    [
      'archive',
      "start a new milestone: keep HEAD's list in an archive folder and write the fresh-list waiver",
      [
        flag('--finished', 'only if every feature passes. An agent may run this form'),
        flag('--reason <text>', 'why the list is retired; needed unless it is finished'),
        list(),
      ],
      async () => (await import('../archive.ts')).archive,
    ],
  ],
};
