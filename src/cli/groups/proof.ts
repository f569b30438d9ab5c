import type { Option } from 'commander';
import { type CommandGroup, flag, format, list } from '../options.ts';

const alreadyBuilt = (): Option =>
  flag('--already-built', 'earlier work delivered it: try its tests with no source at all');

export const PROOF: CommandGroup = {
  title: 'Proving features',
  commands: [
    [
      'pass <id>',
      "run a feature's tests with its work and without it, then mark it passing and record the level",
      [
        flag('--evidence <text>', 'what you ran and what you saw; needed where no test shows it'),
        alreadyBuilt(),
        format(),
        list(),
      ],
      async () => (await import('../pass.ts')).pass,
    ],
    [
      'prove [ids...]',
      'record, or refresh, the proof of features that already pass',
      [alreadyBuilt(), format(), list()],
      async () => (await import('../prove.ts')).prove,
    ],
    [
      'bisect <id>',
      'find the commit that broke a passing feature',
      [format(), list()],
      async () => (await import('../bisect.ts')).bisect,
    ],
  ],
};
