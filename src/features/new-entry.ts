// Where a new feature goes in a list, and how it is written so that it looks like its neighbours.
import { unique } from '../support/collections.ts';
import { isObject, type JsonObject, type JsonPath } from '../support/json.ts';
import type { JsonEdit } from '../support/json-edit.ts';
import { statusWord } from './edit.ts';
import { type Feature, isPassing, isRetired } from './feature.ts';
import {
  CONTAINER_KEYS,
  CRITERIA_KEYS,
  DEPENDENCY_KEYS,
  keysPresent,
  STATUS_KEYS,
  TEXT_KEYS,
  VERIFY_KEYS,
} from './fields.ts';
import type { FeatureList } from './read.ts';
import type { ExtraStatuses } from './states.ts';

export interface NewFeature {
  text: string;
  steps: readonly string[];
  verify?: string;
  untestable?: string;
}

export interface Insertion {
  /** The array, or the object keyed by ID, that takes the feature. */
  at: JsonPath;
  /** Undefined if the file does not have it yet. */
  container: unknown[] | JsonObject | undefined;
  /** The features to take after, the closest last. */
  models: readonly Feature[];
  /** The entries to take after. An empty list has a made-up one. */
  entries: readonly JsonObject[];
}

/** What the tools that use each name expect of a first entry. */
const FIRST_ENTRIES: Record<string, JsonObject> = {
  features: { id: 'F001', description: '', steps: [], passes: false },
  userStories: {
    id: 'US-001',
    title: '',
    description: '',
    acceptanceCriteria: [],
    priority: 0,
    passes: false,
    notes: '',
  },
  tasks: { id: 1, title: '', description: '', details: '', testStrategy: '', status: 'pending', dependencies: [] },
};

/** Fields that say where a feature belongs. A new one belongs where its closest neighbour does. */
const GROUPING_KEYS = /^(?:category|priority|phase|area|type|epic|milestone|group|module|component|sprint)$/i;

const containerOf = ({ at }: Feature): string => at.slice(0, -1).join('\n');

/** Beside `parent`, or else after the last open feature. `earlier` show the shape of a list that is empty now. */
export function placeFor(list: FeatureList, parent: Feature | undefined, earlier: readonly Feature[]): Insertion {
  const root: unknown = JSON.parse(list.text);
  const whole = list.features.filter(({ texts }) => texts.length > 0);
  // Features without IDs are cited by position, so nothing may be put before one.
  const anchor = whole.some(({ id }) => id === undefined)
    ? whole.findLast((other) => other.parent === undefined)
    : (parent ?? lastTopFeature(whole));
  const at = anchor?.at.slice(0, -1) ?? emptyContainer(root, []) ?? ['features'];
  const last = anchor ?? lastTopFeature(earlier);
  const beside = (anchor ? whole : earlier).filter((other) => last && containerOf(other) === containerOf(last));
  const models = parent && beside.includes(parent) ? [...beside.filter((other) => other !== parent), parent] : beside;
  const first = FIRST_ENTRIES[String(at.at(-1))] ?? (FIRST_ENTRIES.features as JsonObject);
  return {
    at,
    container: at.reduce((holder, step) => (holder as JsonObject)[step], root) as Insertion['container'],
    models,
    entries: models.length > 0 ? models.map(({ entry }) => entry) : [first],
  };
}

/** Leaves out subtasks, and Task Master's further tags if the default one has tasks. */
function lastTopFeature(features: readonly Feature[]): Feature | undefined {
  const tasks = features.filter(({ parent }) => parent === undefined);
  const top = tasks.some(({ tag }) => tag === undefined) ? tasks.filter(({ tag }) => tag === undefined) : tasks;
  return top.findLast((feature) => !isPassing(feature) && !isRetired(feature)) ?? top.at(-1);
}

function emptyContainer(value: unknown, at: JsonPath): JsonPath | undefined {
  if (typeof value !== 'object' || value === null) return undefined;
  const isEmpty = Object.keys(value).length === 0;
  if (isEmpty && (at.length === 0 ? Array.isArray(value) : CONTAINER_KEYS.includes(String(at.at(-1))))) return at;
  const steps = Array.isArray(value) ? [...value.keys()] : unique([...CONTAINER_KEYS, ...Object.keys(value)]);
  for (const step of steps) {
    const found = emptyContainer((value as JsonObject)[step], [...at, step]);
    if (found) return found;
  }
  return undefined;
}

export function addEdits(
  list: FeatureList,
  place: Insertion,
  id: string | number,
  wanted: NewFeature,
  extra: ExtraStatuses,
): JsonEdit[] {
  const { at, container, models } = place;
  const entry = entryFor(list, place, id, wanted, extra);
  // With a line for each field, two branches that pass neighbouring features never touch adjacent lines.
  const spread = list.features.length === 0 || list.text.trim().includes('\n');
  if (!container) return [{ at, value: [entry], spread }];
  if (Array.isArray(container)) return [{ at: [...at, container.length], value: entry, spread }];
  const { id: _key, ...withoutId } = entry;
  return [{ at: [...at, String(id)], value: models.at(-1)?.entry.id === undefined ? withoutId : entry, spread }];
}

function entryFor(
  list: FeatureList,
  { entries }: Insertion,
  id: string | number,
  wanted: NewFeature,
  extra: ExtraStatuses,
): JsonObject {
  const model = entries.at(-1) as JsonObject;
  const usual = Object.keys(model).filter((key) => entries.filter((entry) => key in entry).length * 2 > entries.length);
  const among = (keys: readonly string[]): string[] => usual.filter((key) => keys.includes(key));
  const all = [...entries, ...list.features.map(({ entry }) => entry)];
  const keyFor = (keys: readonly string[]): string => among(keys)[0] ?? keyInUse(all, keys);

  const given: JsonObject = {};
  for (const key of unique([keyFor(TEXT_KEYS), ...among(TEXT_KEYS)])) given[key] = wanted.text;
  const criteria = keyFor(CRITERIA_KEYS);
  if (wanted.steps.length > 0)
    given[criteria] = stepsLike(all.findLast((entry) => entry[criteria])?.[criteria] ?? model[criteria], wanted.steps);
  if (wanted.verify) given[keyFor(VERIFY_KEYS)] = wanted.verify;
  if (wanted.untestable) given.untestable = wanted.untestable;
  const statusKeys = STATUS_KEYS.filter((key) => typeof model[key] === 'string');
  for (const key of statusKeys) given[key] = statusWord(list, key, String(model[key]), 'open', extra);
  if ('passes' in model || statusKeys.length === 0) given.passes = false;

  // Fields that the neighbours lack go before the state, where a person would write them.
  const order = unique(['id' in model ? [] : ['id'], usual].flat());
  const state = order.findIndex((key) => key === 'passes' || statusKeys.includes(key));
  order.splice(
    state === -1 ? order.length : state,
    0,
    ...['id', ...Object.keys(given)].filter((key) => !order.includes(key)),
  );
  const fields = order.map((key) => [
    key,
    key === 'id' ? id : Object.hasOwn(given, key) ? given[key] : blankFor(key, entries),
  ]);
  return Object.fromEntries(fields.filter(([, value]) => value !== undefined));
}

/** The name that the list uses for something, or else the usual one. */
function keyInUse(entries: readonly JsonObject[], keys: readonly string[]): string {
  const [used] = keysPresent(entries.find((entry) => keysPresent(entry, keys).length > 0) ?? {}, keys);
  return used ?? (keys === TEXT_KEYS ? 'description' : (keys[0] as string));
}

function stepsLike(model: unknown, steps: readonly string[]): unknown {
  if (typeof model === 'string') return steps.join('\n');
  const [sample] = Array.isArray(model) ? model : [];
  if (!isObject(sample)) return steps;
  const length = (key: string): number => (typeof sample[key] === 'string' ? sample[key].length : -1);
  const [textKey = 'description'] = Object.keys(sample).sort((left, right) => length(right) - length(left));
  return steps.map((step) => ({ [textKey]: step }));
}

/** A field that the neighbours have, and that the command was told nothing about. Undefined leaves it out. */
function blankFor(key: string, entries: readonly JsonObject[]): unknown {
  const values = entries.map((entry) => entry[key]);
  const value = values.at(-1);
  if (
    key === 'priority' &&
    values.every((other) => typeof other === 'number') &&
    new Set(values).size === values.length
  )
    // Where no two are alike, the priority is a place in the queue.
    return values.reduce((highest, other) => Math.max(highest, other), 0) + 1;
  if (GROUPING_KEYS.test(key)) return value;
  if (key === 'proof' || key === 'untestable' || VERIFY_KEYS.includes(key)) return undefined;
  if (values.includes(null)) return null;
  // An empty text is no date, and the tool that wrote the field may try to read it as one.
  if (typeof value === 'string' && /^\d{4}-\d\d-\d\d[\dT :.Z+-]*$/.test(value)) return undefined;
  if (Array.isArray(value)) return [];
  return typeof value === 'string' ? '' : typeof value === 'boolean' ? false : undefined;
}

/** Makes `parent` depend on the feature with this ID. */
export function dependencyEdits(list: FeatureList, parent: Feature, id: string | number): JsonEdit[] {
  const key = keyInUse([parent.entry, ...list.features.map(({ entry }) => entry)], DEPENDENCY_KEYS);
  const known = parent.entry[key];
  if (Array.isArray(known) && known.length > 0) return [{ at: [...parent.at, key, known.length], value: id }];
  return [
    {
      at: [...parent.at, key],
      value: [...(parent.dependencies.length > 0 && known && !Array.isArray(known) ? [known] : []), id],
    },
  ];
}
