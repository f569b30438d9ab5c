// Finds the main container of a list: an array, groups of arrays, or an object keyed by ID.
import { isObject, type JsonObject, type JsonPath } from '../support/json.ts';
import { CONTAINER_KEYS, STATE_KEYS, TEXT_KEYS } from './fields.ts';
import { isSetAside } from './set-aside.ts';

export interface Entry {
  value: unknown;
  at: JsonPath;
  /** Its key, in an object keyed by ID. */
  key?: string;
  /** For a subtask, the index of its task among the entries. */
  parent?: number;
  /** The key of its array, if that is not the main one. */
  otherArray?: string;
}

export function mainEntries(root: unknown): Entry[] | undefined {
  if (Array.isArray(root)) return inContainer(root, []);
  if (!isObject(root)) return undefined;
  const contained = inGroups(root, []);
  // What stands beside an empty list, such as a template or "removed" features, does not take its place.
  if (contained.length > 0 || isEmpty(root.features) || isEmpty(root.userStories)) return contained;
  // A lone `"project": { "name", "status" }` beside an array of features is not the list.
  const [keyed, loose] = [keyedById(root), underAnyKey(root)];
  const entries = keyed.length >= loose.length ? keyed : loose;
  return entries.length > 0 || mayBeEmptyList(root) ? entries : undefined;
}

export function children(value: unknown, at: JsonPath): Entry[] {
  if (Array.isArray(value)) return value.map((item, index) => ({ value: item, at: [...at, index] }));
  return isObject(value) ? Object.entries(value).map(([key, item]) => ({ value: item, at: [...at, key], key })) : [];
}

const hasAny = (value: unknown, keys: string[]): boolean => isObject(value) && keys.some((key) => key in value);
const hasState = (value: unknown): boolean => hasAny(value, STATE_KEYS);
export const looksLikeFeature = (value: unknown): boolean => hasState(value) && hasAny(value, TEXT_KEYS);
export const isCollection = (value: unknown): value is object => typeof value === 'object' && value !== null;

/** `"tests": ["npm test"]` beside the features is no container, and a container of real features beats one of anything. */
function containerKey(holder: JsonObject): string | undefined {
  const holding = (test: (item: unknown) => boolean): string | undefined =>
    CONTAINER_KEYS.find((key) => isCollection(holder[key]) && Object.values(holder[key]).some(test));
  return holding(isCollection) === 'features' ? 'features' : (holding(looksLikeFeature) ?? holding(isObject));
}

function inContainer(container: unknown, at: JsonPath): Entry[] {
  const entries: Entry[] = [];
  for (const entry of children(container, at)) {
    const { value } = entry;
    let found: Entry[] | undefined;
    if (Array.isArray(value)) found = inContainer(value, entry.at);
    else if (isGroup(value, at.length === 0)) found = inGroups(value, entry.at);
    // In an object, a plain value is a note such as "_comment".
    else if (entry.key === undefined || isObject(value)) entries.push(entry);
    if (found) for (const inner of found) entries.push(inner);
  }
  return entries;
}

/** A feature may have sub-tasks, and a phase may have a status. Only the top of a bare array can be such a phase. */
function isGroup(value: unknown, inBareArray: boolean): value is JsonObject {
  if (!isObject(value)) return false;
  if (!hasState(value)) return containerKey(value) !== undefined || CONTAINER_KEYS.some((key) => isEmpty(value[key]));
  return inBareArray && Array.isArray(value.features) && value.features.some(looksLikeFeature);
}

function inGroups(holder: unknown, at: JsonPath): Entry[] {
  const key = isObject(holder) ? containerKey(holder) : undefined;
  if (key && isObject(holder)) {
    return at.length > 0 && areOwnParts(holder, key) ? [] : inContainer(holder[key], [...at, key]);
  }
  return children(holder, at).flatMap((child) => inGroups(child.value, child.at));
}

/** A feature's own `tasks` or `tests` are not the list. Those of a phase are, and have states of their own. */
function areOwnParts(holder: JsonObject, key: string): boolean {
  if (key === 'features' || !hasState(holder)) return false;
  return 'passes' in holder || !Object.values(holder[key] as object).some(hasState);
}

function keyedById(root: JsonObject): Entry[] {
  return children(root, []).filter((entry) => looksLikeFeature(entry.value));
}

function underAnyKey(root: JsonObject): Entry[] {
  return children(root, [])
    .filter(({ key = '' }) => !isSetAside(key))
    .filter(
      ({ value }) => isCollection(value) && !looksLikeFeature(value) && Object.values(value).some(looksLikeFeature),
    )
    .flatMap((child) => inContainer(child.value, child.at));
}

function isEmpty(value: unknown): boolean {
  return isCollection(value) && Object.keys(value).length === 0;
}

/** Keys of package.json, tsconfig.json, the gate's config and their like, which often have an empty member too. */
const SETTINGS_KEYS = [
  'scripts',
  'main',
  'keywords',
  'license',
  'private',
  'devDependencies',
  'lockfileVersion',
  'compilerOptions',
  'extends',
  'require',
  'commands',
  'rules',
  'hooks',
];

/** A list may keep its features under any key, so an empty one is known only by not looking like something else. */
function mayBeEmptyList(root: JsonObject): boolean {
  if ('features' in root) return false;
  if (CONTAINER_KEYS.some((key) => Array.isArray(root[key]) && isEmpty(root[key]))) return true;
  const isManifest = hasAny(root, SETTINGS_KEYS) || ('name' in root && isObject(root.dependencies));
  return !isManifest && hasRoomForFeatures(root);
}

function hasRoomForFeatures(value: unknown): boolean {
  return isEmpty(value) || (isCollection(value) && Object.values(value).some(hasRoomForFeatures));
}

/** A phase has a name and a status too, but the features are what it holds. */
export function isPhase(value: unknown): boolean {
  if (!isObject(value)) return false;
  const key = containerKey(value);
  return key === undefined
    ? CONTAINER_KEYS.some((name) => isEmpty(value[name])) && !('passes' in value)
    : !areOwnParts(value, key);
}
