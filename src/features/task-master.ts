// What is particular to the file that Task Master keeps: its status words and its `details`.
import { lines, squeeze } from '../support/text.ts';
import type { Statuses } from './states.ts';

export const TASK_MASTER_LIST = '.taskmaster/tasks/tasks.json';

/** Early versions of Task Master kept the file at tasks/tasks.json. */
export function isTaskMasterList(path: string): boolean {
  return /(?:^|\/)(?:\.taskmaster\/.+|tasks\/tasks)\.json$/i.test(path);
}

const withOwnWords = new WeakMap<Statuses, Statuses>();

/** Adds the statuses that Task Master sets. A meaning from the config comes later, so it wins. */
export function taskMasterStatuses(statuses: Statuses): Statuses {
  const known: Statuses =
    withOwnWords.get(statuses) ??
    new Map([['review', 'open'], ['deferred', 'blocked'], ['cancelled', 'retired'], ...statuses]);
  withOwnWords.set(statuses, known);
  return known;
}

/** Agents log their progress in `details`. So text may be added anywhere and boxes ticked, but every line must stay. */
export function keepsDetails(before: string, after: string): boolean {
  if (after.startsWith(before)) return true;
  const plain = (text: string): string => squeeze(text).replace(/\[[xX]\]/g, '[ ]');
  const later = plain(after);
  let position = 0;
  for (const line of lines(before).map(plain)) {
    const found = later.indexOf(line, position);
    if (found === -1) return false;
    position = found + line.length;
  }
  return true;
}
