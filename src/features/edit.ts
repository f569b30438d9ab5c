// The edits that commands make to a list, in the list's own words.
import { groupBy } from '../support/collections.ts';
import { GateError } from '../support/errors.ts';
import { isObject } from '../support/json.ts';
import type { JsonEdit } from '../support/json-edit.ts';
import { fold } from '../support/text.ts';
import { blockingFields } from './blocked.ts';
import { realEvidence } from './evidence.ts';
import { describeFeature, type Feature, isNumbered, keyOf } from './feature.ts';
import { keysPresent, REASON_KEYS, STATUS_KEYS } from './fields.ts';
import type { ProofRecord } from './proof-record.ts';
import type { FeatureList } from './read.ts';
import { findEntries } from './shape.ts';
import { type ExtraStatuses, meaningOf } from './states.ts';

/** Words that go together, for a list that does not use the wanted one yet. */
const WORD_PAIRS = [
  { open: 'failing', passing: 'passing' },
  { open: 'fail', passing: 'pass' },
  { open: 'failed', passing: 'passed' },
  { open: 'not_started', passing: 'passing' },
];

/** Open, but no word for a feature that is new or reopened. */
const NOT_A_START = /^(?:in)?review$/;

export function statusWord(
  list: FeatureList,
  key: string,
  current: string,
  wanted: 'passing' | 'open',
  extra: ExtraStatuses,
): string {
  const inUse = list.features
    .map((feature) => feature.entry[key])
    .filter(
      (status): status is string =>
        meaningOf(status, list.statuses) === wanted && !NOT_A_START.test(fold(String(status))),
    );
  const [commonest] = [...groupBy(inUse, (status) => status).values()].sort(
    (left, right) => right.length - left.length,
  );
  if (commonest) return commonest[0];
  const pair = WORD_PAIRS.find((words) => Object.values(words).some((word) => fold(word) === fold(current)));
  return inCaseOf(current, extra[wanted]?.[0] ?? (pair ?? { open: 'pending', passing: 'done' })[wanted]);
}

function inCaseOf(current: string, word: string): string {
  if (/^[A-Z_ -]+$/.test(current)) return word.toUpperCase();
  return /^[A-Z]/.test(current) ? word.charAt(0).toUpperCase() + word.slice(1) : word;
}

function stateEdits(
  list: FeatureList,
  { entry, at }: Feature,
  wanted: 'passing' | 'open',
  extra: ExtraStatuses,
): JsonEdit[] {
  const passes = wanted === 'passing';
  const keys = STATUS_KEYS.filter((key) => typeof entry[key] === 'string');
  // A word that is already on the wanted side, such as "blocked", stays.
  const edits: JsonEdit[] = keys
    .filter((key) => (meaningOf(entry[key], list.statuses) === 'passing') !== passes)
    .map((key) => ({ at: [...at, key], value: statusWord(list, key, String(entry[key]), wanted, extra) }));
  if ('passes' in entry || keys.length === 0) edits.push({ at: [...at, 'passes'], value: passes });
  return edits;
}

/** Evidence that is already there is kept. */
export function passEdits(list: FeatureList, feature: Feature, proof: string, extra: ExtraStatuses): JsonEdit[] {
  const { evidence } = feature;
  const at = [...feature.at, 'evidence'];
  let edit: JsonEdit;
  if (realEvidence(evidence).length === 0) {
    const shape = evidence ?? list.features.find((other) => other.evidence)?.evidence;
    edit = { at, value: Array.isArray(shape) ? [proof] : isObject(shape) ? { verified: proof } : proof };
  } else if (Array.isArray(evidence)) edit = { at: [...at, evidence.length], value: proof };
  else if (isObject(evidence))
    edit = { at: [...at, `verified${'verified' in evidence ? Object.keys(evidence).length : ''}`], value: proof };
  else edit = { at, value: `${evidence}; ${proof}` };
  return [...stateEdits(list, feature, 'passing', extra), edit, ...reasonRemovals(list, feature)];
}

export function reopenEdits(list: FeatureList, feature: Feature, extra: ExtraStatuses): JsonEdit[] {
  const { evidence } = feature;
  const cleared = Array.isArray(evidence) ? [] : isObject(evidence) ? {} : '';
  return [
    ...stateEdits(list, feature, 'open', extra),
    ...(evidence ? [{ at: [...feature.at, 'evidence'], value: cleared }] : []),
    ...(feature.proof ? [{ at: [...feature.at, 'proof'], value: undefined }] : []),
  ];
}

export function blockEdits(list: FeatureList, { entry, at }: Feature, reason: string): JsonEdit[] {
  const entries = [entry, ...list.features.map((other) => other.entry)];
  const [reasonKey = 'blocked_reason'] = entries.flatMap((other) => keysPresent(other, REASON_KEYS));
  const wordFor = (key: string): unknown =>
    entries.find((other) => meaningOf(other[key], list.statuses) === 'blocked')?.[key] ??
    inCaseOf(String(entry[key]), 'blocked');
  return [
    ...STATUS_KEYS.filter((key) => typeof entry[key] === 'string').map((key) => ({
      at: [...at, key],
      value: wordFor(key),
    })),
    ...(entry.blocked === false ? [{ at: [...at, 'blocked'], value: true }] : []),
    { at: [...at, reasonKey], value: reason },
  ];
}

export function unblockEdits(list: FeatureList, feature: Feature, extra: ExtraStatuses): JsonEdit[] {
  const { entry, at } = feature;
  const keys = STATUS_KEYS.filter((key) => meaningOf(entry[key], list.statuses) === 'blocked');
  return [
    ...keys.map((key) => ({ at: [...at, key], value: statusWord(list, key, String(entry[key]), 'open', extra) })),
    ...reasonRemovals(list, feature),
  ];
}

/** A field that the list also gives to features that are not blocked is emptied. Any other is removed. */
function reasonRemovals({ features }: FeatureList, { entry, at, state }: Feature): JsonEdit[] {
  return (state === 'blocked' ? blockingFields(entry) : []).map((key) => {
    const usual = features.find((other) => other.state !== 'blocked' && key in other.entry)?.entry[key];
    const blank = Array.isArray(usual) ? [] : typeof usual === 'boolean' ? false : usual && '';
    return { at: [...at, key], value: blank };
  });
}

export function hasRoomForProof({ proof, entry }: Feature): boolean {
  return proof !== undefined || (entry.proof ?? '') === '';
}

/** Refuses a feature whose `proof` field is the user's own, since a record would overwrite it. */
export function requireRoomForProof(feature: Feature): void {
  if (hasRoomForProof(feature)) return;
  throw new GateError(
    `${describeFeature(feature)} has a "proof" field of its own, where the gate keeps its record.`,
    `rename that field in ${feature.list}, for example to "proof_notes", and run the command again.`,
  );
}

/** Writes or replaces the record. Together with `passEdits`, these edits come second. */
export function proofEdits(feature: Feature, record: ProofRecord): JsonEdit[] {
  requireRoomForProof(feature);
  const { level, tests, builtEarlier } = record;
  const value = builtEarlier ? { level, tests, builtEarlier } : { level, tests };
  return [{ at: [...feature.at, 'proof'], value, after: 'evidence' }];
}

/** An ID keeps the position's number where it can, so that old citations and dependencies stay true. */
export function idEdits({ features }: FeatureList): JsonEdit[] {
  const identified = features.filter((feature) => feature.id !== undefined);
  const taken = new Set(identified.map((feature) => feature.key));
  const [model] = identified;
  const integers = model ? isNumbered(model) : features.some((feature) => feature.dependencies.length > 0);
  const [, stem = 'F', digits = '001'] = /^(.*?)(\d+)$/.exec(model?.label ?? '') ?? [];
  const idFor = (number: number): string | number =>
    integers ? number : stem + String(number).padStart(digits.length, '0');
  let spare = features.length;
  return features
    .filter((feature) => feature.id === undefined && Object.keys(feature.entry).length > 0)
    .map((feature) => {
      let id = idFor(Number(feature.label));
      while (taken.has(keyOf(String(id)))) id = idFor(++spare);
      taken.add(keyOf(String(id)));
      return { at: [...feature.at, 'id'], value: id, first: true };
    });
}

/** Empties whatever holds the features, and keeps the rest of the file. */
export function emptied({ text, features }: FeatureList): unknown {
  const gone = new Set(features.map((feature) => feature.at.join('\n')));
  const prune = (node: unknown, at: (string | number)[]): unknown => {
    const stays = (step: string | number): boolean => !gone.has([...at, step].join('\n'));
    if (Array.isArray(node)) return node.flatMap((item, index) => (stays(index) ? [prune(item, [...at, index])] : []));
    if (!isObject(node)) return node;
    const kept = Object.entries(node).filter(([key]) => stays(key));
    return Object.fromEntries(kept.map(([key, item]) => [key, prune(item, [...at, key])]));
  };
  const rest = prune(JSON.parse(text), []);
  if (findEntries(rest)?.length === 0) return rest;
  // What is left would not read as an empty list: a phase with a name and a status looks like a feature.
  if (!isObject(rest)) return [];
  const plain = Object.entries(rest).filter(([, item]) => typeof item !== 'object');
  return { ...Object.fromEntries(plain), features: [] };
}
