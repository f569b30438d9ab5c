import type { JsonObject } from '../support/json.ts';
import { fold } from '../support/text.ts';
import { blockingFields } from './blocked.ts';

/** A retired feature was given up. It stays in the file, but counts as if it had been removed. */
export type State = 'passing' | 'active' | 'blocked' | 'open' | 'retired';

/** Folded status words and what they mean. */
export type Statuses = ReadonlyMap<string, State>;

export interface ExtraStatuses {
  passing?: string[];
  open?: string[];
  retired?: string[];
}

export const BUILT_IN_STATUSES: Record<Exclude<State, 'retired'>, string[]> = {
  passing: ['done', 'passing', 'pass', 'passed', 'complete', 'completed'],
  active: ['in progress', 'active'],
  blocked: ['blocked'],
  open: ['pending', 'todo', 'backlog', 'planned', 'not started', 'in review', 'fail', 'failed', 'failing'],
};

/** A built-in word keeps its meaning, so that a config cannot turn "done" into a way round `evidence`. */
export function statusesWith(extra: ExtraStatuses = {}): Statuses {
  const meanings = [
    ['retired', extra.retired],
    ['open', extra.open],
    ['passing', extra.passing],
    ...Object.entries(BUILT_IN_STATUSES),
  ];
  return new Map(
    (meanings as [State, string[] | undefined][]).flatMap(([state, words = []]) =>
      words.map((word) => [fold(word), state] as const),
    ),
  );
}

export function meaningOf(status: unknown, statuses: Statuses): State | undefined {
  return typeof status === 'string' ? statuses.get(fold(status)) : undefined;
}

/** Where the fields disagree, which `list-valid` reports, `passes` decides. With no status, a reason blocks. */
export function stateOf(entry: JsonObject, statuses: Statuses): State {
  if (entry.passes === true) return 'passing';
  const named = meaningOf(entry.status, statuses) ?? meaningOf(entry.state, statuses);
  if (!named) return blockingFields(entry).length > 0 ? 'blocked' : 'open';
  return named === 'passing' && entry.passes === false ? 'open' : named;
}
