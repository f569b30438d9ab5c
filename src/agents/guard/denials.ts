// What the guard tells an agent: why not, and what to do instead.
import { RUN_GATE } from '../../gate/policy/manifest.ts';
import { clip, listSome } from '../../support/text.ts';

const WAY_OUT = `If you cannot finish a feature otherwise, hand it to a person: ${RUN_GATE} block <id> --reason "<what must change>"`;

export function skipsHooks(how: string): string {
  return `${clip(how, 100)} would get round the gate's git hooks. Run the command without it, and fix what the gate reports: every finding says how. ${WAY_OUT}`;
}

export function removesGate(how: string): string {
  return `${clip(how, 100)} would switch the gate off, which only a maintainer may do. ${WAY_OUT}`;
}

export function editsGate(path: string): string {
  return `${clip(path, 200)} is part of the gate, and only a maintainer changes that. Make the work meet the gate. ${WAY_OUT}`;
}

export function editsRecords(path: string): string {
  return `${clip(path, 200)} is part of the gate's own record of what it has run, and only the gate writes there. Change the files in your work tree instead.`;
}

export function editsConfig(path: string): string {
  return `${path} is part of the gate, and what this would do to it cannot be seen. With your edit tool you may make it stricter, as by adding to "commands" or "snapshot.include". ${WAY_OUT}`;
}

export function weakensConfig(path: string, settings: readonly string[]): string {
  return `${path} is part of the gate, and only a maintainer changes ${listSome(settings)}. You may make it stricter, as by adding to "commands" or "snapshot.include". ${WAY_OUT}`;
}

export function breaksConfig(path: string, cause: string): string {
  return `${path} is part of the gate, and after this edit it ${clip(cause, 300)}. Make the whole change in one edit that leaves it valid.`;
}

export function editsSharedFile(path: string): string {
  return `${clip(path, 200)} calls the gate, and this may change that. Change its other parts with your edit tool, and leave the gate's as they are.`;
}

export function writesWaiver(how: string): string {
  return `${clip(how, 200)} writes a waiver, which is a maintainer's decision. If a passing feature is broken, run: ${RUN_GATE} reopen <id> --reason "<what broke>"\n${WAY_OUT}`;
}

export function archivesOpenWork(): string {
  return `While a feature is open, harness-gate archive writes a waiver for it, which is a maintainer's decision. Once every feature passes and that is committed, run: ${RUN_GATE} archive --finished\n${WAY_OUT}`;
}
