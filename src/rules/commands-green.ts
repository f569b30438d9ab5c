import { CONFIG_FILE } from '../support/file-names.ts';
import { commandFindings } from './command-findings.ts';
import type { FindingDraft, Rule } from './rule.ts';

const NO_COMMANDS: FindingDraft = {
  file: CONFIG_FILE,
  message: 'There is no command to run, so nothing shows that the project works.',
  fix:
    `give package.json a "check" or "build" script, or name the commands in ${CONFIG_FILE}:\n` +
    '"commands": { "check": "<the command that tests the project>" }\n' +
    'A project that has none says so with "commands": {}',
};

export const commandsGreen: Rule = {
  level: 'error',
  promise: 'The commands are green',
  harm: { label: 'failed commands', weight: 66 },

  checkRuns: ({ lacksCommands, commands }) =>
    lacksCommands
      ? [NO_COMMANDS]
      : commands.filter(({ feature }) => !feature).flatMap((command) => commandFindings(command)),
};
