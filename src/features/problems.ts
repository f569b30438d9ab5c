// What is wrong with a list that can be read.
import { isDeepStrictEqual } from 'node:util';
import type { ValidateFunction } from 'ajv';
import { groupBy, isDefined, surplus } from '../support/collections.ts';
import { isObject, type JsonObject, type JsonPath } from '../support/json.ts';
import { describeProblem, schemaProblem } from '../support/schema-errors.ts';
import { clip, listSome } from '../support/text.ts';
import { cyclicFeatures, dependencyFinder } from './dependencies.ts';
import type { FeatureDiff } from './diff.ts';
import { type EntryProblem, inEntry } from './entry-problems.ts';
import { type Feature, titleOf } from './feature.ts';
import { DEPENDENCY_KEYS, keysPresent, REASON_KEYS } from './fields.ts';
import type { Pair } from './pair.ts';
import type { FeatureList } from './read.ts';

export interface ListProblem {
  list: string;
  feature?: Feature;
  /** From the feature if there is one, else from the top of the file. */
  at?: JsonPath;
  line?: number;
  message: string;
  fix: string;
}

/** What to look at again. Everything else is as it was, and so are its problems. */
interface Recheck {
  entry(feature: Feature): boolean;
  /** IDs and dependencies, which concern the lists as a whole. */
  links: boolean;
}

const EVERYTHING: Recheck = { entry: () => true, links: true };

export function problemsIn(
  lists: readonly FeatureList[],
  teamSchema?: ValidateFunction,
  scope = EVERYTHING,
): ListProblem[] {
  return [
    ...lists.flatMap((list) => [
      ...list.features
        .filter(scope.entry)
        .flatMap((feature) => inEntry(feature, list.statuses).map((found) => on(feature, found))),
      ...repeatedKeys(list),
      ...(teamSchema ? againstTeamSchema(list, teamSchema) : []),
      ...(scope.links ? repeatedIds(list) : []),
    ]),
    ...(scope.links ? inDependencies(lists.flatMap((list) => list.features)) : []),
  ];
}

/** The problems that no earlier version had. They are told apart by feature and wording, as lines and positions shift. */
export function newProblems(
  lists: readonly FeatureList[],
  earlierVersions: readonly (readonly FeatureList[])[],
  diff: FeatureDiff,
  teamSchema?: ValidateFunction,
): ListProblem[] {
  const pairs = [...diff.changed, ...diff.retired];
  const touched = new Set([...diff.added, ...pairs.map((pair) => pair.after)]);
  // A merge can close a cycle or repeat an ID without changing any feature.
  const links =
    earlierVersions.length > 1 ||
    diff.added.length > 0 ||
    diff.before.length !== diff.after.length ||
    pairs.some(relinks);
  const found = problemsIn(lists, teamSchema, { entry: (feature) => touched.has(feature), links });
  if (found.length === 0) return found;
  const originals = new Map(pairs.map((pair) => [pair.after, pair.before]));
  const identity = ({ feature, message }: ListProblem): string => {
    const original = feature && (originals.get(feature) ?? feature);
    return `${original ? (original.id ?? titleOf(original)) : ''}\n${message}`;
  };
  const untouched = new Set(diff.after.filter((feature) => !touched.has(feature)));
  const scope: Recheck = { entry: (feature) => !untouched.has(feature), links };
  const inherited = earlierVersions.flatMap((earlier) => problemsIn(earlier, teamSchema, scope));
  return surplus(found, inherited, identity);
}

function relinks({ before, after }: Pair): boolean {
  return (
    before.list !== after.list ||
    before.id !== after.id ||
    before.key !== after.key ||
    !isDeepStrictEqual(before.dependencies, after.dependencies)
  );
}

function on(feature: Feature, problem: EntryProblem): ListProblem {
  return { list: feature.list, feature, ...problem };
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

/** The list without what the gate's commands write, which a schema that forbids unknown fields would refuse. */
function withoutGateFields({ text, features }: FeatureList, { schema }: ValidateFunction): unknown {
  const document: unknown = JSON.parse(text);
  // A schema that names a field for the reason may also require it.
  const source = JSON.stringify(schema);
  const unknownReasons = REASON_KEYS.filter((key) => !source.includes(`"${key}"`));
  for (const feature of features) {
    const entry = feature.at.reduce((holder, step) => (holder as JsonObject)[step], document);
    if (!isObject(entry)) continue;
    for (const key of feature.proof ? ['proof', ...unknownReasons] : unknownReasons) delete entry[key];
  }
  return document;
}

function againstTeamSchema(list: FeatureList, validate: ValidateFunction): ListProblem[] {
  if (validate(withoutGateFields(list, validate))) return [];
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
