// Which field of an entry holds an aspect of its feature, so that a finding can point at the right line.

import { isDeepStrictEqual } from 'node:util';
import type { JsonPath } from '../support/json.ts';
import type { Feature } from './feature.ts';
import { CRITERIA_KEYS, DEPENDENCY_KEYS, keysPresent, STATE_KEYS, TEXT_KEYS, VERIFY_KEYS } from './fields.ts';

/** The parts of a feature's definition. */
export type Aspect = 'ID' | 'text' | 'criteria' | 'details' | 'verify command' | 'dependencies' | '"untestable" mark';

const KEYS: Record<Aspect | 'state' | 'evidence' | 'proof', string[]> = {
  ID: ['id'],
  text: TEXT_KEYS,
  criteria: CRITERIA_KEYS,
  details: ['details'],
  'verify command': VERIFY_KEYS,
  dependencies: DEPENDENCY_KEYS,
  '"untestable" mark': ['untestable'],
  state: STATE_KEYS,
  proof: ['proof'],
  evidence: ['evidence'],
};

/** The first field that the feature has for any of these. Empty if it has none. */
export function fieldOf({ entry }: Feature, ...aspects: (keyof typeof KEYS)[]): JsonPath {
  return aspects.flatMap((aspect) => keysPresent(entry, KEYS[aspect])).slice(0, 1);
}

/** The first field of these aspects that differs between two versions of a feature. */
export function changedField(before: Feature, after: Feature, aspects: readonly Aspect[]): JsonPath {
  const keys = aspects.flatMap((aspect) => KEYS[aspect]);
  return keys.filter((key) => !isDeepStrictEqual(before.entry[key], after.entry[key])).slice(0, 1);
}
