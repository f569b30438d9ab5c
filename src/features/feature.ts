import { isObject, type JsonObject, type JsonPath } from '../support/json.ts';
import { clip, normalized, squeeze } from '../support/text.ts';
import { blockedReasonOf } from './blocked.ts';
import { CRITERIA_KEYS, DEPENDENCY_KEYS, filledStrings, TEXT_KEYS, VERIFY_KEYS } from './fields.ts';
import type { ProofRecord } from './proof-record.ts';
import { recordIn } from './proof-record.ts';
import type { Entry } from './shape.ts';
import { type State, type Statuses, stateOf } from './states.ts';

/** One feature, whatever the shape of its list. */
export interface Feature {
  /** The path of its list, and its place in that file. */
  list: string;
  at: JsonPath;
  entry: JsonObject;
  id: string | undefined;
  /** The ID, or else the 1-based position. */
  label: string;
  /** The label as it is compared: letter case does not matter. */
  key: string;
  /** Never blank, and without surplus whitespace. */
  texts: string[];
  criteria: string[];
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

export function toFeature(list: string, { value, at, key }: Entry, position: number, statuses: Statuses): Feature {
  const entry = isObject(value) ? value : {};
  const id = idOf(entry.id) ?? key;
  const label = id ?? String(position);
  const state = stateOf(entry, statuses);
  return {
    list,
    at,
    entry,
    id,
    label,
    key: keyOf(label),
    texts: filledStrings(entry, TEXT_KEYS).map(squeeze),
    criteria: CRITERIA_KEYS.flatMap((name) => criteriaIn(entry[name])),
    verify: filledStrings(entry, VERIFY_KEYS)[0]?.trim(),
    dependencies: DEPENDENCY_KEYS.flatMap((name) => entry[name] ?? []).flatMap((other) => idOf(other) ?? []),
    evidence: entry.evidence,
    proof: recordIn(entry.proof),
    untestable: filledStrings(entry, ['untestable'])[0],
    state,
    blockedReason: state === 'blocked' ? blockedReasonOf(entry) : undefined,
  };
}

function idOf(value: unknown): string | undefined {
  return typeof value === 'string' || typeof value === 'number' ? squeeze(String(value)) || undefined : undefined;
}

/** A criterion may carry its own tick or result, and that is progress, not definition. */
const PROGRESS_KEY = /^(?:passes|passed|status|state|done|met|completed?|checked|verified|evidence|result|notes?)$/i;
const CHECKBOX = /^(?:[-*] )?\[[ xX]\] ?/;

function criteriaIn(value: unknown): string[] {
  if (typeof value === 'string' || typeof value === 'number') {
    const criterion = squeeze(String(value)).replace(CHECKBOX, '');
    return criterion ? [criterion] : [];
  }
  if (Array.isArray(value)) return value.flatMap(criteriaIn);
  if (!isObject(value)) return [];
  return Object.entries(value).flatMap(([key, inner]) => (PROGRESS_KEY.test(key) ? [] : criteriaIn(inner)));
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
