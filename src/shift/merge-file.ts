// What the merge driver makes of one file that both sides changed.
import { mergeLists } from '../features/merge-lists.ts';
import { handoffTest } from '../gate/history/handoffs.ts';
import { kindByName, readsAsNotes } from '../handoff/data-files.ts';
import { mergeHandoffs } from '../handoff/merge.ts';
import { withConflictMarkers } from '../support/align.ts';
import { contentOf } from '../support/content.ts';
import { parseVersions } from '../support/json-layout.ts';
import { mergeJson } from '../support/json-merge.ts';
import { type Conflict, changedTwoWays, type MergedFile, withoutSideTags } from '../support/merged-file.ts';
import { parseJson } from '../support/parse-json.ts';
import type { Versions } from '../support/three-way.ts';
import type { Project } from './merge-project.ts';

async function mergeJsonHandoffs(given: Versions<string>): Promise<MergedFile | undefined> {
  const texts = { ...given, base: given.base || '{}' };
  for (const text of Object.values(texts))
    if ('cause' in (await parseJson(contentOf(Buffer.from(text))))) return undefined;
  const { roots, asFile } = parseVersions(texts);
  const { text, conflicts } = mergeJson(roots, { keepsBothItems: true });
  return {
    text: { ours: asFile(text.ours), theirs: asFile(text.theirs) },
    conflicts: conflicts.map((at) => changedTwoWays(at)),
  };
}

/** The merged text, with markers around any conflict. Undefined if the file is not a readable list or a handoff. */
export async function mergeFile(
  { policy, lists }: Project,
  path: string,
  texts: Versions<string>,
  markerSize: number,
): Promise<{ text: string; conflicts: Conflict[] } | undefined> {
  const isHandoff = (await handoffTest(policy, lists))(path);
  if (isHandoff && !/\.json$/i.test(path)) {
    // Keeping both sides' lines would spoil a data file that is only named like a handoff.
    const holdsNotes = policy.handoffFiles || kindByName(path) === 'notes' || readsAsNotes(texts.ours + texts.theirs);
    return holdsNotes ? { text: mergeHandoffs(texts), conflicts: [] } : undefined;
  }
  if (!isHandoff && !lists.includes(path)) return undefined;
  const merged = await (isHandoff ? mergeJsonHandoffs(texts) : mergeLists(path, texts, policy.statuses));
  if (!merged) return undefined;
  const { text, conflicts } = merged;
  if (text.ours === text.theirs) return { text: text.ours, conflicts };
  return { text: withoutSideTags(withConflictMarkers(text.ours, text.theirs, markerSize)), conflicts };
}
