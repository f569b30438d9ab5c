import { type CommandGroup, list } from '../options.ts';

export const HANDING_OVER: CommandGroup = {
  title: 'Handing over',
  commands: [
    ['handoff', "refresh the handoff's generated block", [list()], async () => (await import('../handoff.ts')).handoff],
  ],
};
