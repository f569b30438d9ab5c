import { type CommandGroup, flag, list } from '../options.ts';

export const HANDING_OVER: CommandGroup = {
  title: 'Handing over',
  commands: [
    [
      'handoff',
      "refresh the handoff's generated block",
      [flag('--fold', 'instead, move the notes of merged branches into the main handoff'), list()],
      async () => (await import('../handoff.ts')).handoff,
    ],
    [
      'merge-driver <base> <ours> <theirs> <path>',
      'merge a list or a handoff (git runs this)',
      [flag('--marker-size <length>', 'the length of conflict markers').default('7')],
      async () => (await import('../merge-driver.ts')).mergeDriver,
    ],
  ],
};
