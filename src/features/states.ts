import type { JsonObject } from '../support/json.ts';
import { fold } from '../support/text.ts';

export type State = 'passing' | 'active' | 'blocked' | 'open';

/** Folded status words and what they mean. */
export type Statuses = ReadonlyMap<string, State>;

export interface ExtraStatuses {
  passing?: string[];
  open?: string[];
  retired?: string[];
}

export const BUILT_IN_STATUSES: Record<State, string[]> = {
  passing: ['done', 'passing', 'pass', 'passed', 'complete', 'completed'],
  active: ['in progress', 'active'],
  blocked: ['blocked'],
  open: ['pending', 'todo', 'backlog', 'planned', 'not started', 'in review', 'fail', 'failed', 'failing'],
};

/** A built-in word keeps its meaning, so that a config cannot turn "done" into a way round `evidence`. */
export function statusesWith(extra: ExtraStatuses = {}): Statuses {
  const meanings = [['open', extra.open], ['passing', extra.passing], ...Object.entries(BUILT_IN_STATUSES)];
  return new Map(
    (meanings as [State, string[] | undefined][]).flatMap(([state, words = []]) =>
      words.map((word) => [fold(word), state] as const),
    ),
  );
}

export function meaningOf(status: unknown, statuses: Statuses): State | undefined {
  return typeof status === 'string' ? statuses.get(fold(status)) : undefined;
}

/** Where the fields disagree, which `list-valid` reports, `passes` decides. */
export function stateOf(entry: JsonObject, statuses: Statuses): State {
  const named = meaningOf(entry.status, statuses) ?? meaningOf(entry.state, statuses) ?? 'open';
  if (typeof entry.passes !== 'boolean') return named;
  if (entry.passes) return 'passing';
  return named === 'passing' ? 'open' : named;
}
