// What is wrong with one entry of a list, taken by itself.
import { validateFeature } from '#validators';
import { isDefined } from '../support/collections.ts';
import type { JsonPath } from '../support/json.ts';
import { describeProblem, schemaProblem } from '../support/schema-errors.ts';
import { clip } from '../support/text.ts';
import type { Feature } from './feature.ts';
import { keysPresent, STATE_KEYS, STATUS_KEYS } from './fields.ts';
import { BUILT_IN_STATUSES, meaningOf, type Statuses } from './states.ts';

export interface EntryProblem {
  at?: JsonPath;
  message: string;
  fix: string;
}

export function inEntry(feature: Feature, statuses: Statuses): EntryProblem[] {
  return [...againstSchema(feature), ...inStatuses(feature, statuses)];
}

function againstSchema({ entry, texts }: Feature): EntryProblem[] {
  if (validateFeature(entry)) return [];
  // ajv lists every branch of a failed `anyOf`. The two in the schema are put in words here instead.
  const mistyped = (validateFeature.errors ?? []).filter((error) => !/\/has(Text|State)\//.test(error.schemaPath));
  return [
    ...mistyped.map(schemaProblem).map((problem) => ({
      at: problem.at,
      message: describeProblem(problem),
      fix: `correct the value of "${problem.at[0]}"`,
    })),
    texts.length > 0 ? undefined : { message: 'it has no text', fix: 'make it an object with a "description"' },
    keysPresent(entry, STATE_KEYS).length > 0 ? undefined : { message: 'it has no state', fix: 'add "passes": false' },
  ].filter(isDefined);
}

function inStatuses({ entry, state }: Feature, statuses: Statuses): EntryProblem[] {
  return STATUS_KEYS.flatMap((key): EntryProblem[] => {
    const status = entry[key];
    if (typeof status !== 'string') return [];
    const meaning = meaningOf(status, statuses);
    if (!meaning) {
      const known = Object.values(BUILT_IN_STATUSES).map((words) => `"${words[0]}"`);
      const fix = `use a known status (${known.join(', ')}), or ask a maintainer to add it to "statuses" in the config`;
      return [{ at: [key], message: `the status "${clip(status, 40)}" is unknown`, fix }];
    }
    if ((meaning === 'passing') === (state === 'passing')) return [];
    const fields = keysPresent(entry, STATE_KEYS).map((name) => `"${name}"`);
    return [{ at: [key], message: `${fields.join(' and ')} disagree`, fix: 'make them say the same' }];
  });
}
