// Which changes to files would change the gate.

import { isDeepStrictEqual } from 'node:util';
import { gateFileKind, mentionsGate, WAIVER_FOLDER, WORKFLOW_FILE } from '../../gate/policy/manifest.ts';
import { isObject, objectIn } from '../../support/json.ts';
import { lines } from '../../support/text.ts';
import { editsConfig, editsGate, editsSharedFile, removesGate, writesWaiver } from './denials.ts';
import type { FileEdit } from './edits.ts';
import { filesReached, PRE_COMMIT_CONFIG, type ProjectFile, placeOf, schemaAt, textAt } from './places.ts';

/** Untracked files that decide whether the gate runs, and what it remembers. */
const MACHINERY = /^\.git\/(?:config$|harness-gate)|(?:^|\/)node_modules\/harness-gate\/./;
const LOCAL_SETTINGS = '.claude/settings.local.json';

export async function guardEdits(edits: readonly FileEdit[]): Promise<string | undefined> {
  for (const edit of edits) {
    const place = placeOf(edit.file);
    if (!place) continue;
    for (const path of [place.path, ...(await filesReached(place))]) {
      const denial = await guardFile({ root: place.root, path }, edit);
      if (denial) return denial;
    }
  }
  return undefined;
}

async function guardFile(place: ProjectFile, { removes, rewrite }: FileEdit): Promise<string | undefined> {
  const { root, path } = place;
  const kind = gateFileKind(path);
  // Deleting a waiver weakens nothing.
  if (`${path}/`.startsWith(WAIVER_FOLDER)) return removes ? undefined : writesWaiver(`Writing ${path}`);
  const isOwn = kind === 'launcher' || kind === 'shim' || path === WORKFLOW_FILE || MACHINERY.test(path);
  if (isOwn || path === schemaAt(root)) return editsGate(path);
  if (!kind && path !== PRE_COMMIT_CONFIG && path !== LOCAL_SETTINGS) return undefined;

  const before = textAt(place);
  const after = rewrite?.(before);
  if (kind === 'config') return onlyAddsCommands(before, after) ? undefined : editsConfig(path);
  if (path === LOCAL_SETTINGS) return objectIn(after)?.disableAllHooks ? removesGate('disableAllHooks') : undefined;
  return !mentionsGate(before) || (await keepsGate(path, before, after)) ? undefined : editsSharedFile(path);
}

/** The one edit that the gate itself asks for, when a project has no command yet. */
function onlyAddsCommands(before: string, after: string | undefined): boolean {
  const [old, edited] = [objectIn(before), objectIn(after)];
  if (!old || !edited || !isObject(edited.commands)) return false;
  const commands = isObject(old.commands) ? old.commands : {};
  return (
    Object.keys(edited.commands).length > Object.keys(commands).length &&
    isDeepStrictEqual(edited, { ...old, commands: { ...edited.commands, ...commands } })
  );
}

/** By the same facts as gate-intact. In a file that it has none about, the lines that name the gate must stay. */
async function keepsGate(path: string, before: string, after: string | undefined): Promise<boolean> {
  const { fileFacts } = await import('../../gate/intact/file-facts.ts');
  const [facts, left] = await Promise.all([fileFacts(path, before), fileFacts(path, after ?? '')]);
  if (facts.length === 0 && gateFileKind(path) !== 'workflow') {
    const kept = lines(after ?? '');
    return lines(before).every((line) => !mentionsGate(line) || /^\s*#/.test(line) || kept.includes(line));
  }
  return facts.every((fact) =>
    left.some(({ name, value }) => name === fact.name && (value === fact.value || fact.allows?.(value))),
  );
}
