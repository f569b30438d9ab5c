// Where IDs start again: in each of Task Master's tags, and in a second array that is numbered like the first.
import { groupBy } from '../support/collections.ts';
import { isObject } from '../support/json.ts';
import type { Entry } from './containers.ts';

export interface Tagging {
  /** Two features under different tags are never one feature, unless their text says so. */
  tag: string | undefined;
  /** What goes before the entry's ID to make it unique, such as "search/". */
  prefix: string;
}

const UNTAGGED: Tagging = { tag: undefined, prefix: '' };

/** The default tag has no name here, because a file from before Task Master had tags becomes that one. */
function taskMasterTag({ at: [tag, container] }: Entry): string | undefined {
  return typeof tag === 'string' && container === 'tasks' && tag !== 'master' ? tag : undefined;
}

export function tagger(entries: readonly Entry[], isTaskMaster: boolean): (entry: Entry) => Tagging {
  const tagOf = isTaskMaster ? taskMasterTag : (entry: Entry) => entry.otherArray;
  if (!entries.some(tagOf)) return () => UNTAGGED;
  const idOf = ({ value }: Entry): string => (isObject(value) ? String(value.id) : '');
  const counted = entries.filter((entry) => entry.parent === undefined && (isTaskMaster || /^\d+$/.test(idOf(entry))));
  const tagsById = [...groupBy(counted, idOf).values()].map((sharing) => new Set(sharing.map(tagOf)));
  const clashing = new Set(tagsById.flatMap((tags) => (tags.size > 1 ? [...tags] : [])));
  return (entry) => {
    const tag = tagOf(entry);
    if (tag !== undefined && clashing.has(tag)) return { tag, prefix: `${tag}/` };
    return isTaskMaster ? { tag, prefix: '' } : UNTAGGED;
  };
}
