import { type CommandGroup, flag, list } from '../options.ts';

export const PROOF: CommandGroup = {
  title: 'Proving features',
  commands: [
    [
      'pass <id>',
      "run a feature's verify command and, if it is green, mark the feature passing",
      [flag('--evidence <text>', 'what you ran and what you saw; needed where there is no verify command'), list()],
      async () => (await import('../pass.ts')).pass,
    ],
  ],
};
