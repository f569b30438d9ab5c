import { groupBy, isDefined, unique } from '../support/collections.ts';
import { type Feature, isPassing, isRetired, keyOf } from './feature.ts';

type DependencyFinder = (dependent: Feature, id: string) => Feature | undefined;

/** An ID means the feature in the same list, or else one in another list. */
export function dependencyFinder(features: readonly Feature[]): DependencyFinder {
  let byKey: Map<string, Feature[]> | undefined;
  return (dependent, id) => {
    byKey ??= groupBy(features, (feature) => feature.key);
    const matches = byKey.get(id) ?? byKey.get(keyOf(id));
    return matches?.find((match) => match.list === dependent.list) ?? matches?.[0];
  };
}

function dependenciesOf(feature: Feature, find: DependencyFinder): Feature[] {
  return feature.dependencies.map((id) => find(feature, id)).filter(isDefined);
}

/** A subtask also waits for what its task depends on, unless that is a part of the same task. */
export function waitingOn(feature: Feature, find: DependencyFinder): Feature[] {
  const task = feature.parent === undefined ? undefined : find(feature, feature.parent);
  const inherited = task ? dependenciesOf(task, find).filter((other) => other.parent !== feature.parent) : [];
  return unique([...dependenciesOf(feature, find), ...inherited]).filter(
    (other) => !isPassing(other) && !isRetired(other),
  );
}

/** Every feature that lies on a cycle: Tarjan's components, with a stack of our own as chains can be long. */
export function cyclicFeatures(features: readonly Feature[], find: DependencyFinder): Feature[] {
  interface Visit {
    feature: Feature;
    order: number;
    lowest: number;
    pending: Feature[];
    closed: boolean;
  }
  const visits = new Map<Feature, Visit>();
  const unclosed: Visit[] = [];
  const cyclic: Feature[] = [];
  const begin = (feature: Feature): Visit => {
    const order = visits.size;
    const visit = { feature, order, lowest: order, pending: dependenciesOf(feature, find), closed: false };
    visits.set(feature, visit);
    unclosed.push(visit);
    return visit;
  };
  for (const start of features) {
    const trail = visits.has(start) ? [] : [begin(start)];
    for (let visit = trail.at(-1); visit; visit = trail.at(-1)) {
      const next = visit.pending.pop();
      if (next) {
        const seen = visits.get(next);
        if (!seen) trail.push(begin(next));
        else if (seen === visit) cyclic.push(next);
        else if (!seen.closed) visit.lowest = Math.min(visit.lowest, seen.order);
        continue;
      }
      trail.pop();
      const caller = trail.at(-1);
      if (caller) caller.lowest = Math.min(caller.lowest, visit.lowest);
      if (visit.lowest !== visit.order) continue;
      const component = unclosed.splice(unclosed.lastIndexOf(visit));
      for (const member of component) {
        member.closed = true;
        if (component.length > 1) cyclic.push(member.feature);
      }
    }
  }
  const found = new Set(cyclic);
  return features.filter((feature) => found.has(feature));
}
