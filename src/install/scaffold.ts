// The texts that a project starts with.
import { SCAFFOLD_SECTIONS } from '../handoff/sections.ts';
import type { Markers } from '../support/marked-block.ts';
import { RUN_GATE } from './launcher.ts';

export const PROTOCOL_MARKERS: Markers = {
  begin: '<!-- harness-gate:protocol -->',
  end: '<!-- /harness-gate:protocol -->',
};

export function protocolText(lists: readonly string[], handoff: string): string {
  const list = lists.map((path) => `\`${path}\``).join(', ');
  return `## Working in shifts

harness-gate checks every commit. The features are in ${list}; the handoff is \`${handoff}\`.

1. **Start** with \`${RUN_GATE} status\`. It names the next feature and what the last shift left.
2. **Finish one feature.** Build it, test it, then run
   \`${RUN_GATE} pass <id> --evidence "<what you ran and what you saw>"\`.
3. **Hand off.** Write in the handoff what is verified, what is broken and the next step. Commit the code, the
   list and the handoff together, with the feature's ID in the message.

You may add features, as \`{ "id": "F001", "description": "…", "steps": ["…"], "passes": false }\` or in the shape
that the list has. Never remove or reword one. If a passing feature breaks, run
\`${RUN_GATE} reopen <id> --reason "<what fails>"\`. When a commit is refused, do what its "Fix" says.
Never skip the hooks, edit the gate's files or write a waiver.`;
}

/** Every section says something true, so that the first commit passes handoff-complete. */
export function handoffText(
  list: string,
  commands: readonly string[],
  sections: readonly string[],
  isEmpty: boolean,
): string {
  const bodies = [
    'No feature has been verified since the gate was installed.',
    'Installed harness-gate.',
    'Nothing is known to be broken.',
    isEmpty
      ? `Plan the work: add the features to \`${list}\`.`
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
