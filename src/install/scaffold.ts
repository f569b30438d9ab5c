// The texts that a project starts with.

import { RUN_GATE } from '../gate/policy/manifest.ts';
import type { Config } from '../gate/policy/policy.ts';
import { noteOfBranch } from '../handoff/find.ts';
import { SCAFFOLD_SECTIONS } from '../handoff/sections.ts';
import type { Markers } from '../support/marked-block.ts';

export const PROTOCOL_MARKERS: Markers = {
  begin: '<!-- harness-gate:protocol -->',
  end: '<!-- /harness-gate:protocol -->',
};

export function protocolText(lists: readonly string[], handoff: string, config: Config | undefined): string {
  const list = lists.map((path) => `\`${path}\``).join(', ');
  const notes = config?.handoff?.perBranch ? `, but on a branch write to \`${noteOfBranch('<branch>')}\`` : '';
  const whenToClaim = config?.claims?.remote
    ? 'Run'
    : 'If the repository has several work trees or a claims remote, run';
  return `## Working in shifts

harness-gate checks every commit. The features are in ${list}; the handoff is \`${handoff}\`${notes}.
Run each command below as \`${RUN_GATE} <command>\`.

1. **Start** with \`${RUN_GATE} status --verify\`. A regression comes before new work: \`bisect <id>\`
   finds the commit that broke a feature, and \`reopen <id> --reason "<what fails>"\` admits it.
2. **Take one feature**, the one that \`status\` names.
   ${whenToClaim} \`claim\` first, and take the one that it gives you.
3. **Write its test first**, with the feature's ID in the title, and see it fail. Then build the feature.
4. **Run \`pass <id>\`.** It records what the tests show. Add \`--already-built\` if earlier work delivered the
   feature, and \`--evidence "<what you ran and saw>"\` where no test can show it.
5. **Hand off.** Write what was tested, what is only claimed or is broken, and the next step. Commit the code, the
   list and the handoff together, with the feature's ID in the message.

Never remove or reword a feature. To change the plan:

- \`add "<text>" --step "<step>"\` adds a feature, and with \`--part-of <id>\` splits one that is too large. If no
  test can show a feature, say so as you add it, with \`--untestable "<why>"\`. That cannot be added later.
- \`block <id> --reason "<why>"\` hands a feature that you cannot finish to a person.
- \`archive --finished\` starts a new list once every feature passes.

When a commit is refused, do what its "Fix" says. Never skip the hooks, weaken the gate or write a waiver.`;
}

/** Every section says something true, so that the first commit passes handoff-complete. */
export function handoffText(
  list: string,
  commands: readonly string[],
  sections: readonly string[],
  isEmpty: boolean,
): string {
  const bodies = [
    'Nothing yet. Only what a test or a command has shown belongs here: written evidence alone is a claim.',
    'Installed harness-gate.',
    'Nothing is known to be broken.',
    isEmpty
      ? `Plan the work: \`${RUN_GATE} add\` puts a feature in \`${list}\`.`
      : 'Take the next feature that the status command names.',
    [`${RUN_GATE} status`, ...commands].map((command) => `- \`${command}\``).join('\n'),
  ];
  const body = (title: string): string => bodies[SCAFFOLD_SECTIONS.indexOf(title)] ?? 'Nothing to report yet.';
  return `# Session Handoff\n${sections.map((title) => `\n## ${title}\n\n${body(title)}\n`).join('')}`;
}

export function initScriptText(
  installs: readonly string[],
  commands: readonly string[],
  hooksComeWithInstall: boolean,
): string {
  const alone = (command: string): string => (command.includes('cd ') ? `(${command})` : command);
  return [
    '#!/bin/sh',
    '# Gets a fresh clone ready for a shift: installs the project, checks it and shows where the work stands.',
    'set -e',
    'cd "$(dirname "$0")"',
    '',
    ...installs.map(alone),
    ...(hooksComeWithInstall ? [] : [`${RUN_GATE} init --no-ids`]),
    ...commands.map(alone),
    `${RUN_GATE} status`,
    '',
  ].join('\n');
}
