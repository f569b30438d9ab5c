// Reads the command line and calls the command that it names.

import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import { HANDING_OVER } from './groups/handing-over.ts';
import { JUDGING } from './groups/judging.ts';
import { PROOF } from './groups/proof.ts';
import { SET_UP } from './groups/set-up.ts';
import { SHIFT } from './groups/shift.ts';

const GROUPS = [SHIFT, PROOF, HANDING_OVER, JUDGING, SET_UP];

export async function runCommandLine(args: string[]): Promise<number> {
  let code = 0;
  const program = new Command('harness-gate')
    .description('Keeps a repository in a clean state while coding agents work on it in shifts.')
    .version(version)
    .exitOverride()
    .showHelpAfterError('Add --help to see the usage.');
  for (const { title, commands } of GROUPS) {
    program.commandsGroup(`${title}:`);
    for (const [usage, summary, options, load] of commands) {
      const command = program.command(usage).description(summary);
      for (const option of options) command.addOption(option);
      command.action(async (...values) => {
        code = await (await load())(...(values as never[]));
      });
    }
  }
  try {
    await program.parseAsync(args, { from: 'user' });
    return code;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
    throw error;
  }
}
