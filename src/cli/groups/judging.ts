import { type CommandGroup, flag, format, list } from '../options.ts';

export const JUDGING: CommandGroup = {
  title: 'Judging commits',
  commands: [
    [
      'check [range]',
      'judge the staged change, one commit, or a range such as main..HEAD',
      [
        flag('-m, --message <text>', 'the commit message to judge; with a range, judge it as one squashed commit'),
        flag('--amend', 'judge the staged change as an amend of HEAD'),
        flag(
          '--verify',
          "run all that the Action runs: also proof.commands and every passing feature's verify command",
        ),
        flag('--no-commands', 'run no project or verify commands'),
        format(),
        list(),
      ],
      async () => (await import('../check.ts')).check,
    ],
    [
      'audit [range]',
      'replay the history and summarise it; runs and writes nothing',
      [
        flag('--since <date>', 'only the commits since then, such as 2026-01-31 or "3 days ago"'),
        format('html'),
        list(),
      ],
      async () => (await import('../audit.ts')).audit,
    ],
  ],
};
