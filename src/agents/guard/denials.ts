// What the guard tells an agent: why not, and what to do instead.
import { clip } from '../../support/text.ts';

export function skipsHooks(how: string): string {
  return `${clip(how, 100)} would get round the gate's git hooks. Run the command without it, and fix what the gate reports: every finding says how.`;
}

export function removesGate(how: string): string {
  return `${clip(how, 100)} would switch the gate off. If it stands in the way, say so in the handoff and ask a maintainer.`;
}

export function editsGate(path: string): string {
  return `${clip(path, 200)} is part of the gate, and only a maintainer changes that. Make the work meet the gate, or say in the handoff what should change.`;
}

export function editsConfig(path: string): string {
  return `${editsGate(path)} You may add to its "commands" with your edit tool.`;
}

export function editsSharedFile(path: string): string {
  return `${clip(path, 200)} calls the gate, and this may change that. Change its other parts with your edit tool, and leave the gate's as they are.`;
}

export function writesWaiver(how: string): string {
  return `${clip(how, 200)} writes a waiver, which is a maintainer's decision: ask for one in the handoff. If a passing feature is broken, run: sh .harness-gate/run reopen <id> --reason "<what broke>"`;
}
