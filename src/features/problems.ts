// What is wrong with a list that can be read.
import type { ValidateFunction } from 'ajv';
import { validateFeature } from '#validators';
import { groupBy, isDefined, surplus } from '../support/collections.ts';
import type { JsonPath } from '../support/json.ts';
import { describeProblem, schemaProblem } from '../support/schema-errors.ts';
import { clip, listSome } from '../support/text.ts';
import { cyclicFeatures, dependencyFinder } from './dependencies.ts';
import type { FeatureDiff } from './diff.ts';
import { type Feature, titleOf } from './feature.ts';
import { DEPENDENCY_KEYS, keysPresent, STATE_KEYS, STATUS_KEYS } from './fields.ts';
import type { FeatureList } from './read.ts';
import { BUILT_IN_STATUSES, meaningOf, type Statuses } from './states.ts';

export interface ListProblem {
  list: string;
  feature?: Feature;
  /** From the feature if there is one, else from the top of the file. */
  at?: JsonPath;
  line?: number;
  message: string;
  fix: string;
}

type EntryProblem = Pick<ListProblem, 'at' | 'message' | 'fix'>;

export function problemsIn(
  lists: readonly FeatureList[],
  teamSchema?: ValidateFunction,
  onlyEntries?: ReadonlySet<Feature>,
): ListProblem[] {
  return [
    ...lists.flatMap((list) => [
      ...list.features.flatMap((feature) =>
        onlyEntries?.has(feature) === false ? [] : inEntry(feature, list.statuses).map((found) => on(feature, found)),
      ),
      ...repeatedKeys(list),
      ...(teamSchema ? againstTeamSchema(list, teamSchema) : []),
      ...repeatedIds(list),
    ]),
    ...inDependencies(lists.flatMap((list) => list.features)),
  ];
}

/** The problems that no earlier version had. They are told apart by feature and wording, as lines and positions shift. */
export function newProblems(
  lists: readonly FeatureList[],
  earlierVersions: readonly (readonly FeatureList[])[],
  diff: FeatureDiff,
  teamSchema?: ValidateFunction,
): ListProblem[] {
  const touched = new Set([...diff.added, ...diff.changed.map((pair) => pair.after)]);
  const found = problemsIn(lists, teamSchema, touched);
  if (found.length === 0) return found;
  const originals = new Map(diff.changed.map((pair) => [pair.after, pair.before]));
  const identity = ({ feature, message }: ListProblem): string => {
    const original = feature && (originals.get(feature) ?? feature);
    return `${original ? (original.id ?? titleOf(original)) : ''}\n${message}`;
  };
  const inherited = earlierVersions.flatMap((earlier) => problemsIn(earlier, teamSchema));
  return surplus(found, inherited, identity);
}

function on(feature: Feature, problem: EntryProblem): ListProblem {
  return { list: feature.list, feature, ...problem };
}

function inEntry(feature: Feature, statuses: Statuses): EntryProblem[] {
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

/** Gives a place in the file to the feature that it lies in, if any. */
function placer(list: FeatureList): (at: JsonPath) => Pick<ListProblem, 'list' | 'feature'> & { at: JsonPath } {
  const byPlace = new Map(list.features.map((feature) => [feature.at.join('\n'), feature]));
  return (at) => {
    const feature = at.map((_, depth) => byPlace.get(at.slice(0, depth + 1).join('\n'))).find(isDefined);
    return { list: list.path, feature, at: at.slice(feature?.at.length) };
  };
}

function repeatedKeys(list: FeatureList): ListProblem[] {
  if (list.duplicateKeys.length === 0) return [];
  const place = placer(list);
  return list.duplicateKeys.map(({ at, line }) => ({
    ...place(at),
    line,
    message: `the key "${at.at(-1)}" appears twice, and only the last counts`,
    fix: `keep one "${at.at(-1)}", or restore the braces between two entries`,
  }));
}

function againstTeamSchema(list: FeatureList, validate: ValidateFunction): ListProblem[] {
  if (validate(list.value)) return [];
  const place = placer(list);
  return (validate.errors ?? []).map(schemaProblem).map(({ at, complaint }) => {
    const placed = place(at);
    const message = `${describeProblem({ at: placed.at, complaint })} (the project's schema)`;
    return { ...placed, message, fix: 'make it obey the schema that the config names' };
  });
}

function repeatedIds({ features }: FeatureList): ListProblem[] {
  const identified = features.filter((feature) => feature.id !== undefined);
  if (new Set(identified.map((feature) => feature.key)).size === identified.length) return [];
  return [...groupBy(identified, (feature) => feature.key).values()]
    .flatMap((sharing) => sharing.slice(1))
    .map((feature) => on(feature, { at: ['id'], message: 'its ID is used twice', fix: 'give it an ID of its own' }));
}

function inDependencies(features: readonly Feature[]): ListProblem[] {
  const dependent = features.filter((feature) => feature.dependencies.length > 0);
  if (dependent.length === 0) return [];
  const find = dependencyFinder(features);
  const at = (feature: Feature): JsonPath => keysPresent(feature.entry, DEPENDENCY_KEYS).slice(0, 1);
  return [
    ...dependent.flatMap((feature) =>
      feature.dependencies
        .filter((id) => !find(feature, id))
        .map((id) =>
          on(feature, {
            at: at(feature),
            message: `it depends on ${clip(id, 80)}, which is not in the list`,
            fix: `add ${clip(id, 80)} to the list, or correct the dependency`,
          }),
        ),
    ),
    ...cyclicFeatures(dependent, find).map((feature) =>
      on(feature, {
        at: at(feature),
        message: 'its dependencies lead back to it',
        fix: `remove the dependency that closes the cycle (it has ${listSome(feature.dependencies)})`,
      }),
    ),
  ];
}
