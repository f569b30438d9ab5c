// Picks one feature: the one a user names, or the one to work on next.
import { groupBy, unique } from '../support/collections.ts';
import { GateError } from '../support/errors.ts';
import { clip, listSome, squeeze } from '../support/text.ts';
import { dependencyFinder, waitingOn } from './dependencies.ts';
import { describeFeature, type Feature, isPassing, isRetired, keyOf } from './feature.ts';

/** By ID, or by a unique piece of the text of a feature that has none. Never by position: agents miscount. */
export function featureNamed(features: readonly Feature[], name: string): Feature {
  const wanted = keyOf(squeeze(name));
  const number = /^(?:feature ?|f)?#?(\d+)$/.exec(wanted)?.[1];
  const withoutId = features.filter((feature) => feature.id === undefined);
  const searches = [
    () => features.filter((feature) => feature.id !== undefined && feature.key === wanted),
    () => features.filter((feature) => feature.id !== undefined && feature.key === number),
    () => features.filter(({ localId }) => localId !== undefined && keyOf(localId) === wanted),
    () => withoutId.filter((feature) => feature.texts.some((text) => keyOf(text) === wanted)),
    () => (number ? [] : withoutId.filter((feature) => feature.texts.some((text) => keyOf(text).includes(wanted)))),
  ];
  for (const search of searches) {
    const [found, ...others] = search();
    if (found && others.length === 0) return found;
    if (found) {
      const names = [found, ...others].map((feature) => `${describeFeature(feature)} in ${feature.list}`);
      throw new GateError(
        `"${clip(name, 80)}" matches several features: ${listSome(names, 3)}.`,
        'give a longer piece of the text, or name the list with --list.',
      );
    }
  }
  throw new GateError(
    `No feature matches "${clip(name, 80)}".`,
    withoutId.length > 0
      ? 'give a piece of its text, as this list has features without IDs.'
      : `give one of the IDs: ${
          listSome(
            features.map((feature) => feature.label),
            8,
          ) || 'the list is empty'
        }.`,
  );
}

const PRIORITY_WORDS = ['critical|blocker|urgent|highest', 'high|must', 'medium|normal|should', 'low|could', 'lowest'];

/** Lower comes first. */
function priorityOf({ entry: { priority } }: Feature): number {
  const word = typeof priority === 'object' ? '' : String(priority).trim().toLowerCase();
  const number = /^p?(-?\d+(?:\.\d+)?)(?![\d.])/.exec(word)?.[1];
  if (number !== undefined) return Number(number);
  const rank = PRIORITY_WORDS.findIndex((words) => words.split('|').includes(word));
  return rank === -1 ? Number.MAX_VALUE : rank;
}

/** Finds the task that a subtask belongs to. */
export function taskFinder(features: readonly Feature[]): (feature: Feature) => Feature | undefined {
  const find = dependencyFinder(features);
  return (feature) => (feature.parent === undefined ? undefined : find(feature, feature.parent));
}

/** Finds what must pass before a feature is worth starting: its dependencies, its task's, and its own subtasks. */
export function prerequisiteFinder(features: readonly Feature[]): (feature: Feature) => Feature[] {
  const [find, taskOf] = [dependencyFinder(features), taskFinder(features)];
  const openSubtasks = groupBy(
    features.filter((feature) => feature.parent !== undefined && !isPassing(feature) && !isRetired(feature)),
    taskOf,
  );
  return (feature) => {
    const task = taskOf(feature);
    const inherited = task ? waitingOn(task, find).filter((other) => taskOf(other) !== task) : [];
    return unique([...waitingOn(feature, find), ...inherited, ...(openSubtasks.get(feature) ?? [])]);
  };
}

/** In progress first, then by priority, then in list order. Never blocked or waiting. A subtask ranks as its task does. */
export function nextFeature(
  features: readonly Feature[],
  isOffered: (feature: Feature) => boolean = () => true,
): Feature | undefined {
  const [prerequisitesOf, taskOf] = [prerequisiteFinder(features), taskFinder(features)];
  const ready = features.filter(
    (feature) =>
      (feature.state === 'active' || feature.state === 'open') &&
      isOffered(feature) &&
      prerequisitesOf(feature).length === 0,
  );
  const started = [(feature: Feature) => feature, taskOf]
    .map((whose) => ready.filter((feature) => whose(feature)?.state === 'active'))
    .find((some) => some.length > 0);
  return (started ?? ready)
    .map((feature) => ({ feature, priority: priorityOf(taskOf(feature) ?? feature) }))
    .sort((left, right) => left.priority - right.priority)[0]?.feature;
}
