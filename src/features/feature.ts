import { isObject, type JsonObject, type JsonPath, stringsIn } from '../support/json.ts';
import { clip, normalized, squeeze } from '../support/text.ts';
import { blockedReasonOf } from './blocked.ts';
import type { Entry } from './containers.ts';
import { criteriaIn } from './criteria.ts';
import { CRITERIA_KEYS, DEPENDENCY_KEYS, filledStrings, TEXT_KEYS, VERIFY_KEYS } from './fields.ts';
import type { ProofRecord } from './proof-record.ts';
import { recordIn } from './proof-record.ts';
import { type State, type Statuses, stateOf } from './states.ts';
import type { Tagging } from './tags.ts';

/** One feature, whatever the shape of its list. */
export interface Feature {
  /** The path of its list, and its place in that file. */
  list: string;
  at: JsonPath;
  entry: JsonObject;
  /** Unique in its list: a subtask's starts with its task's, as in "3.1", and a tag's name goes first if need be. */
  id: string | undefined;
  /** The ID without the name of a tag, which is how a commit message cites it. */
  localId: string | undefined;
  /** The Task Master tag, or the second array, in which IDs start again. Undefined for the default one. */
  tag: string | undefined;
  /** For a subtask, the label of its task. */
  parent: string | undefined;
  /** The ID, or else the 1-based position. */
  label: string;
  /** The label as it is compared: letter case does not matter. */
  key: string;
  /** Never blank, and without surplus whitespace. */
  texts: string[];
  criteria: string[];
  /** Task Master's `details`. Empty in any other list, where such a field may change freely. */
  details: string;
  verify: string | undefined;
  dependencies: string[];
  evidence: unknown;
  proof: ProofRecord | undefined;
  /** Why no test can show it, if it was planned so. */
  untestable: string | undefined;
  state: State;
  /** Why it is blocked. Undefined if it is not, or if the list does not say. */
  blockedReason: string | undefined;
}

/** What an entry means depends on where it stands. */
export interface Surroundings extends Tagging {
  list: string;
  statuses: Statuses;
  isTaskMaster: boolean;
  /** 1-based. */
  position: number;
  parent: Feature | undefined;
}

export function toFeature({ value, at, key }: Entry, surroundings: Surroundings): Feature {
  const { list, tag, prefix, parent } = surroundings;
  const entry = isObject(value) ? value : {};
  // In a subtask, a bare number means a subtask of the same task.
  const inTask = (id: string): string => (parent && /^\d+$/.test(id) ? `${parent.localId ?? parent.label}.${id}` : id);
  const written = idOf(entry.id) ?? key;
  const localId = written && inTask(written);
  const id = localId && prefix + localId;
  const label = id ?? String(surroundings.position);
  const ownState = stateOf(entry, surroundings.statuses);
  // A task that is given up or put on hold takes its unfinished subtasks with it.
  const isUnfinished = ownState !== 'passing' && ownState !== 'retired';
  const state = isUnfinished && (parent?.state === 'retired' || parent?.state === 'blocked') ? parent.state : ownState;
  return {
    list,
    at,
    entry,
    id,
    localId,
    tag,
    parent: parent?.label,
    label,
    key: keyOf(label),
    texts: filledStrings(entry, TEXT_KEYS).map(squeeze),
    criteria: CRITERIA_KEYS.flatMap((name) => criteriaIn(entry[name])),
    details: surroundings.isTaskMaster ? stringsIn(entry.details).join('\n') : '',
    verify: filledStrings(entry, VERIFY_KEYS)[0]?.trim(),
    dependencies: DEPENDENCY_KEYS.flatMap((name) => entry[name] ?? [])
      .flatMap((other) => idOf(other) ?? [])
      .map((other) => prefix + inTask(other)),
    evidence: entry.evidence,
    proof: recordIn(entry.proof),
    untestable: filledStrings(entry, ['untestable'])[0],
    state,
    blockedReason: state === 'blocked' ? (blockedReasonOf(entry) ?? parent?.blockedReason) : undefined,
  };
}

function idOf(value: unknown): string | undefined {
  return typeof value === 'string' || typeof value === 'number' ? squeeze(String(value)) || undefined : undefined;
}

export function keyOf(label: string): string {
  return normalized(label, 'NFKC').toLowerCase();
}

export function isPassing(feature: Feature): boolean {
  return feature.state === 'passing';
}

export function isRetired(feature: Feature): boolean {
  return feature.state === 'retired';
}

/** The features that a total counts: all but the retired ones. */
export function countedFeatures(features: readonly Feature[]): Feature[] {
  return features.filter((feature) => !isRetired(feature));
}

export function titleOf(feature: Feature): string {
  return feature.texts[0] ?? '';
}

export function isNumbered(feature: Feature): boolean {
  return /^\d+$/.test(feature.label);
}

/** How a commit message cites the feature. */
export function citationOf(feature: Feature): string {
  return isNumbered(feature) ? `Feature #${feature.label}` : feature.label;
}

/** How a finding names the feature. */
export function describeFeature(feature: Feature): string {
  return `${clip(citationOf(feature), 80)} "${clip(titleOf(feature), 60)}"`;
}

/** How a command or a waiver names the feature: its text if it has no ID, as positions shift. */
export function handleOf(feature: Feature): string {
  return feature.id ?? (titleOf(feature) || feature.label);
}

/** Tells a feature from one that has its ID in another milestone. */
export function identityOf(feature: Feature): string {
  return `${feature.id ?? ''}\0${titleOf(feature)}`;
}
