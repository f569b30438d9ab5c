// Finds every entry of a list: those of its main container, those of any further array, and their subtasks.
import { isObject } from '../support/json.ts';
import { children, type Entry, isCollection, isPhase, looksLikeFeature, mainEntries } from './containers.ts';
import { PART_KEYS, STATUS_KEYS } from './fields.ts';
import { isLog, isSetAside } from './set-aside.ts';
import { meaningOf, type Statuses, statusesWith } from './states.ts';

/** Undefined if the document is no feature list at all. */
export function findEntries(root: unknown, statuses = statusesWith()): Entry[] | undefined {
  const main = mainEntries(root);
  const taken = new Set(main?.map((entry) => entry.value));
  const others = inOtherArrays({ value: root, at: [] }, taken, statuses);
  if (!main && others.length === 0) return undefined;
  const entries: Entry[] = [];
  const add = (entry: Entry): void => {
    const parent = entries.push(entry) - 1;
    for (const part of partsOf(entry)) add({ ...part, parent, otherArray: entry.otherArray });
  };
  for (const entry of [...(main ?? []), ...others]) add(entry);
  return entries;
}

/**
 * The features of every further array, such as "stretch_features", so that no copy or second plan goes unjudged.
 * Here a status must be a known one, which leaves out the "risks" that are "mitigated".
 */
function inOtherArrays(holder: Entry, taken: ReadonlySet<unknown>, statuses: Statuses): Entry[] {
  const { value, at, key } = holder;
  if (!isCollection(value) || taken.has(value) || (key !== undefined && (isSetAside(key) || isLog(key)))) return [];
  const isFeature = (item: unknown): boolean =>
    isObject(item) &&
    looksLikeFeature(item) &&
    !isPhase(item) &&
    ('passes' in item || STATUS_KEYS.some((name) => meaningOf(item[name], statuses)));
  const items = Object.values(value);
  if (items.every((item) => taken.has(item))) return [];
  // One object with a name and a status is more likely the project itself than a list of one.
  const isSeveral = items.length > 1 || (isObject(items[0]) && 'passes' in items[0]);
  const isKeyedById = at.length > 0 && isSeveral && items.every(looksLikeFeature);
  const isList = (Array.isArray(value) || isKeyedById) && items.some(isFeature);
  return children(value, at).flatMap((child) =>
    isList && !taken.has(child.value) && looksLikeFeature(child.value) && !isPhase(child.value)
      ? { ...child, otherArray: key }
      : inOtherArrays(child, taken, statuses),
  );
}

function partsOf({ value, at }: Entry): Entry[] {
  if (!isObject(value) || !Object.keys(value).some((key) => PART_KEYS.has(key))) return [];
  return children(value, at)
    .flatMap(({ key = '', value: parts, at: place }) =>
      PART_KEYS.has(key) && Array.isArray(parts) ? children(parts, place) : [],
    )
    .filter((part) => looksLikeFeature(part.value));
}
