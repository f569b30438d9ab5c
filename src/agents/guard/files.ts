// Which changes to files would change the gate.

import { gateFileKind, mentionsGate, WAIVER_FOLDER, WORKFLOW_FILE } from '../../gate/policy/manifest.ts';
import { objectIn } from '../../support/json.ts';
import { lines } from '../../support/text.ts';
import { editsConfig, editsGate, editsRecords, editsSharedFile, removesGate, writesWaiver } from './denials.ts';
import type { FileEdit } from './edits.ts';
import { lostFacts } from './lost-facts.ts';
import { filesReached, PRE_COMMIT_CONFIG, type ProjectFile, placeOf, schemaAt, textAt } from './places.ts';
import { untrackedPartAt } from './untracked-parts.ts';

const GIT_SETTINGS = /^\.git\/(?:worktrees\/[^/]+\/)?config(?:\.worktree)?$/;
const INSTALLED_GATE = /(?:^|\/)node_modules\/harness-gate\/./;
/** Settings that hold none of the gate's hooks, but in which one switch stops them. */
const OTHER_SETTINGS = [
  '.claude/settings.local.json',
  '.github/copilot/settings.json',
  '.github/copilot/settings.local.json',
];

export async function guardEdit(edit: FileEdit): Promise<string | undefined> {
  const part = untrackedPartAt(edit.file);
  if (part === 'set-up') return editsGate(edit.file);
  // A snapshot that is gone is made again. The records in the git folder are how an agent's commits are found.
  if (part === 'records' || (part === 'snapshot' && !edit.removes)) return editsRecords(edit.file);
  const place = part ? undefined : placeOf(edit.file);
  if (!place) return undefined;
  for (const path of [place.path, ...(await filesReached(place))]) {
    const denial = await guardFile({ root: place.root, path }, edit);
    if (denial) return denial;
  }
  return undefined;
}

async function guardFile(place: ProjectFile, { removes, rewrite }: FileEdit): Promise<string | undefined> {
  const { root, path } = place;
  const kind = gateFileKind(path);
  // Deleting a waiver weakens nothing.
  if (`${path}/`.startsWith(WAIVER_FOLDER)) return removes ? undefined : writesWaiver(`Writing ${path}`);
  const isOwn =
    kind === 'launcher' ||
    kind === 'shim' ||
    path === WORKFLOW_FILE ||
    INSTALLED_GATE.test(path) ||
    GIT_SETTINGS.test(path);
  if (isOwn || path === schemaAt(root)) return editsGate(path);
  if (!kind && path !== PRE_COMMIT_CONFIG && !OTHER_SETTINGS.includes(path)) return undefined;

  const before = textAt(place);
  const after = rewrite?.(before);
  if (kind === 'config')
    return after === undefined ? editsConfig(path) : (await import('./project.ts')).guardConfig(root, before, after);
  if (OTHER_SETTINGS.includes(path))
    return objectIn(after)?.disableAllHooks ? removesGate('disableAllHooks') : undefined;
  return !mentionsGate(before) || (await keepsGate(path, before, after)) ? undefined : editsSharedFile(path);
}

/** By the same facts as gate-intact. In a file that it has none about, the lines that name the gate must stay. */
async function keepsGate(path: string, before: string, after: string | undefined): Promise<boolean> {
  const { fileFacts } = await import('../../gate/intact/file-facts.ts');
  const [facts, left] = await Promise.all([fileFacts(path, before), fileFacts(path, after ?? '')]);
  if (facts.length === 0 && gateFileKind(path) !== 'workflow') {
    const kept = lines(after ?? '');
    return lines(before).every((line) => !mentionsGate(line) || /^\s*#/.test(line) || kept.includes(line));
  }
  return lostFacts(facts, left).length === 0;
}
