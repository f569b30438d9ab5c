import { isDeepStrictEqual } from 'node:util';
import type { Content, Unreadable } from '../support/content.ts';
import { LIMITS } from '../support/limits.ts';
import { type JsonDocument, parseJson } from '../support/parse-json.ts';
import { type Feature, toFeature } from './feature.ts';
import { findEntries } from './shape.ts';
import type { Statuses } from './states.ts';
import { tagger } from './tags.ts';
import { isTaskMasterList, taskMasterStatuses } from './task-master.ts';

/** One version of a list file. The parsed document is not kept, as an audit would hold many of them in memory. */
export interface FeatureList extends Pick<JsonDocument, 'text' | 'duplicateKeys'> {
  path: string;
  features: Feature[];
  statuses: Statuses;
}

/**
 * Reads one version of a list. Features that are as in `previous` are the very same objects,
 * so that later steps pass over them with one comparison.
 */
export async function readList(
  path: string,
  content: Content,
  configured: Statuses,
  previous?: FeatureList,
): Promise<FeatureList | Unreadable> {
  const document = await parseJson(content);
  if ('cause' in document) return otherFormat(path) ?? document;
  const isTaskMaster = isTaskMasterList(path);
  const statuses = isTaskMaster ? taskMasterStatuses(configured) : configured;
  const entries = findEntries(document.value, statuses);
  if (!entries) return { cause: 'holds no features: expected an array of them, or one under "features"' };
  if (entries.length > LIMITS.features) {
    return { cause: `has ${entries.length} features, over the limit of ${LIMITS.features}`, overLimit: true };
  }

  const known = previous?.path === path && previous.statuses === statuses ? previous.features : [];
  const taggingOf = tagger(entries, isTaskMaster);
  // Subtasks are counted after all the others, so that adding one moves no feature's position.
  const counted = { features: 0, subtasks: entries.filter((entry) => entry.parent === undefined).length };
  const features: Feature[] = [];
  for (const [index, entry] of entries.entries()) {
    const { tag, prefix } = taggingOf(entry);
    const position = ++counted[entry.parent === undefined ? 'features' : 'subtasks'];
    const parent = entry.parent === undefined ? undefined : features[entry.parent];
    const same = known[index];
    const isSame =
      same &&
      same.label === (same.id === undefined ? String(position) : prefix + same.localId) &&
      // A subtask takes its ID and its state partly from its task.
      (entry.parent === undefined ? same.parent === undefined : parent === known[entry.parent]) &&
      same.at.length === entry.at.length &&
      same.at.every((step, depth) => step === entry.at[depth]) &&
      isDeepStrictEqual(same.entry, entry.value);
    const feature = isSame
      ? same
      : toFeature(entry, { list: path, statuses, isTaskMaster, position, tag, prefix, parent });
    features.push(feature);
  }
  return { text: document.text, duplicateKeys: document.duplicateKeys, path, features, statuses };
}

const OTHER_FORMATS: [extension: RegExp, name: string][] = [
  [/\.(?:md|mdx|markdown)$/i, 'Markdown'],
  [/\.ya?ml$/i, 'YAML'],
  [/\.toml$/i, 'TOML'],
  [/\.(?:jsonl|ndjson)$/i, 'JSON Lines'],
  [/\.[ct]sv$/i, 'a table'],
];

function otherFormat(path: string): Unreadable | undefined {
  const format = OTHER_FORMATS.find(([extension]) => extension.test(path))?.[1];
  return format ? { cause: `is ${format}, which is not supported as a feature list`, unsupported: true } : undefined;
}

/** What to do about a list that cannot be read. */
export function fixFor({ overLimit, unsupported }: Unreadable): string {
  if (unsupported) return 'keep the features in a JSON file, such as feature_list.json, and name that as the list';
  if (overLimit) return 'split it into several lists, or archive what is finished';
  return 'repair it and save it as UTF-8 JSON, keeping every feature';
}
