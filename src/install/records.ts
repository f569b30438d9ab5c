// The list and the handoff: adopted where they exist, scaffolded where they do not.

import { LIST_FOLDERS, LIST_NAMES, listRank } from '../features/discover.ts';
import { idEdits } from '../features/edit.ts';
import type { Feature } from '../features/feature.ts';
import { filledStrings, STATUS_KEYS } from '../features/fields.ts';
import type { FeatureList } from '../features/read.ts';
import { type ExtraStatuses, meaningOf } from '../features/states.ts';
import type { Gate } from '../gate/history/context.ts';
import { findHandoffs } from '../gate/history/handoffs.ts';
import type { Policy } from '../gate/policy/policy.ts';
import { DEFAULT_HANDOFF, handoffMatcher, mainHandoff } from '../handoff/find.ts';
import { diskFiles } from '../shift/disk.ts';
import { headState, readWorkingCopy } from '../shift/working-copy.ts';
import { groupBy } from '../support/collections.ts';
import { editJson } from '../support/json-edit.ts';
import { isGlob } from '../support/paths.ts';
import { fold, plural } from '../support/text.ts';
import type { Plan } from './plan.ts';

export const DEFAULT_LIST = 'feature_list.json';

/** None only where there is no trace of a list. One that is named, ambiguous, deleted or unreadable is an error. */
export async function existingLists(
  gate: Gate,
  plan: Plan,
  policy: Policy,
  files: readonly string[],
): Promise<FeatureList[]> {
  const hasTrace =
    gate.states.namedLists(policy) !== undefined ||
    files.some((path) => listRank(path) !== undefined) ||
    LIST_FOLDERS.some((folder) => LIST_NAMES.some((name) => plan.read(folder + name) !== undefined)) ||
    (await headState(gate)).lists.length > 0;
  return hasTrace ? (await readWorkingCopy(gate)).lists : [];
}

export function planIds(plan: Plan, list: FeatureList): void {
  const edits = idEdits(list);
  if (edits.length === 0) return;
  plan.write(list.path, editJson(plan.read(list.path) ?? '', edits), `gives IDs to ${plural(edits.length, 'feature')}`);
}

const SOUNDS_FINISHED =
  /^(?:verified|shipped|implemented|finished|closed|merged|released|accepted|resolved|deployed|validated|tested|delivered|green|ok|success|succeeded|✅|已?完成|已?通过|完了|완료|hecho|completado|готово)$/;

/** The words that the lists use and the gate does not know. A `passes` beside a word says what it means. */
export function ownStatuses(lists: readonly FeatureList[]): ExtraStatuses | undefined {
  const uses = lists.flatMap(({ features, statuses }) =>
    features.flatMap((feature) =>
      filledStrings(feature.entry, STATUS_KEYS)
        .filter((word) => !meaningOf(word, statuses))
        .map((word) => ({ word, feature })),
    ),
  );
  const found: ExtraStatuses = {};
  for (const [folded, group] of groupBy(uses, ({ word }) => fold(word))) {
    const meaning = meansPassing(
      folded,
      group.map(({ feature }) => feature),
    )
      ? 'passing'
      : 'open';
    found[meaning] = [...(found[meaning] ?? []), group[0].word];
  }
  return uses.length > 0 ? found : undefined;
}

function meansPassing(word: string, features: readonly Feature[]): boolean {
  const flags = features.map(({ entry }) => entry.passes).filter((passes) => typeof passes === 'boolean');
  return flags.length > 0 ? flags.every(Boolean) : SOUNDS_FINISHED.test(word);
}

/** Undefined unless git can see it: an ignored handoff never reaches the next shift. */
export async function existingHandoff(
  plan: Plan,
  policy: Policy,
  lists: readonly string[],
  visible: readonly string[],
): Promise<string | undefined> {
  const { main, found } = await findHandoffs(diskFiles(plan.repo), policy, lists);
  return [main, ...found].find((path) => visible.includes(path));
}

/** Undefined if the config would not count any file that init could write. */
export async function placeForHandoff(policy: Policy): Promise<string | undefined> {
  const named = policy.handoffFiles?.filter((path) => !isGlob(path) && /\.(?:md|txt)$/i.test(path)) ?? [];
  return mainHandoff([...named, DEFAULT_HANDOFF].filter(await handoffMatcher(policy.handoffFiles, [])));
}
