// The list and the handoff: adopted where they exist, scaffolded where they do not.

import { LIST_PLACES, listRank } from '../features/discover.ts';
import { idEdits } from '../features/edit.ts';
import { keysPresent, STATE_KEYS } from '../features/fields.ts';
import type { FeatureList } from '../features/read.ts';
import type { Gate } from '../gate/history/context.ts';
import { findHandoffs } from '../gate/history/handoffs.ts';
import { isInstalled } from '../gate/intact/installed.ts';
import type { Config, Policy } from '../gate/policy/policy.ts';
import { DEFAULT_HANDOFF, handoffMatcher, mainHandoff } from '../handoff/find.ts';
import { SCAFFOLD_SECTIONS } from '../handoff/sections.ts';
import { diskFiles } from '../shift/disk.ts';
import { headState, readWorkingCopy } from '../shift/working-copy.ts';
import { unique } from '../support/collections.ts';
import { CONFIG_FILE } from '../support/file-names.ts';
import { formatJson } from '../support/json.ts';
import { editJson } from '../support/json-edit.ts';
import { isGlob } from '../support/paths.ts';
import { plural } from '../support/text.ts';
import { handoffElsewhere, listElsewhere } from './elsewhere.ts';
import type { Plan } from './plan.ts';
import { handoffText } from './scaffold.ts';

export const DEFAULT_LIST = 'feature_list.json';

/** `lists` is empty where init starts a new one. `isElsewhere` says that the config has to name the list. */
export async function planLists(
  gate: Gate,
  plan: Plan,
  policy: Policy,
  files: readonly string[],
  options: { ids: boolean; newList?: boolean },
): Promise<{ lists: FeatureList[]; isElsewhere: boolean }> {
  // A list that is named, ambiguous, deleted or unreadable is an error, and no reason to start another.
  const hasTrace =
    gate.states.namedLists(policy) !== undefined ||
    files.some((path) => listRank(path) !== undefined) ||
    LIST_PLACES.some((path) => plan.read(path) !== undefined) ||
    (await headState(gate)).lists.length > 0;
  const elsewhere = hasTrace || options.newList ? undefined : await listElsewhere(plan, policy, files);
  const lists = hasTrace ? (await readWorkingCopy(gate)).lists : elsewhere ? [elsewhere] : [];

  if (lists.length === 0) plan.create(DEFAULT_LIST, formatJson({ features: [] }), 'an empty feature list');
  if (elsewhere)
    plan.notes.push(
      `${elsewhere.path} is taken as the feature list. If it is not, edit "featureLists" in ${CONFIG_FILE}.`,
    );
  for (const list of lists) {
    // A team's own schema may not allow the field.
    if (options.ids && !policy.schema) planIds(plan, list);
    noteMissingStates(plan, list);
  }
  return { lists, isElsewhere: elsewhere !== undefined };
}

function planIds(plan: Plan, list: FeatureList): void {
  const edits = idEdits(list);
  if (edits.length === 0) return;
  plan.write(list.path, editJson(plan.read(list.path) ?? '', edits), `gives IDs to ${plural(edits.length, 'feature')}`);
}

function noteMissingStates(plan: Plan, { path, features }: FeatureList): void {
  const stateless = features.filter(({ entry }) => keysPresent(entry, STATE_KEYS).length === 0);
  if (stateless.length === 0) return;
  plan.notes.push(
    `${path} has ${plural(stateless.length, 'feature')} with no state. The gate reads only "passes", "status" and "state", ` +
      'and counts any feature without them as open. Before you commit, give each one "passes": true or false.',
  );
}

interface Project {
  lists: readonly FeatureList[];
  listPaths: readonly string[];
  files: readonly string[];
  commandLines: readonly string[];
}

/** Returns the handoff's path, and what the config has to say about it. */
export async function planHandoff(
  gate: Gate,
  plan: Plan,
  policy: Policy,
  { lists, listPaths, files, commandLines }: Project,
): Promise<{ path: string; config?: Config['handoff'] }> {
  const existing = await existingHandoff(plan, policy, listPaths, files);
  if (existing) return { path: existing };

  const elsewhere = policy.handoffFiles ? undefined : handoffElsewhere(files);
  if (elsewhere) {
    const head = await headState(gate);
    if (!head.policy.config && !(await isInstalled(gate.repo, head.tree))) {
      plan.notes.push(`${elsewhere} is taken as the handoff. If it is not, edit "handoff.files" in ${CONFIG_FILE}.`);
      return { path: elsewhere, config: { files: [elsewhere] } };
    }
    plan.notes.push(
      `${elsewhere} looks like the handoff, so none was started. Move it to the root, or name it under "handoff.files" ` +
        `in ${CONFIG_FILE}, which needs a waiver. Then run init again.`,
    );
    return { path: DEFAULT_HANDOFF };
  }

  const path = await placeForHandoff(policy);
  if (path === undefined || plan.has(path)) return { path: path ?? policy.handoffFiles?.[0] ?? DEFAULT_HANDOFF };
  const sections = unique([...SCAFFOLD_SECTIONS, ...(policy.config?.handoff?.sections ?? [])]);
  const isEmpty = lists.every(({ features }) => features.length === 0);
  plan.create(path, handoffText(listPaths.join(', '), commandLines, sections, isEmpty), 'the handoff');
  return { path, config: { sections: SCAFFOLD_SECTIONS } };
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
async function placeForHandoff(policy: Policy): Promise<string | undefined> {
  const named = policy.handoffFiles?.filter((path) => !isGlob(path) && /\.(?:md|txt)$/i.test(path)) ?? [];
  return mainHandoff([...named, DEFAULT_HANDOFF].filter(await handoffMatcher(policy.handoffFiles, [])));
}
