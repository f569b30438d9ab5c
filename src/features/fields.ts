// The names that lists give to each aspect of a feature.
import type { JsonObject } from '../support/json.ts';

export const CONTAINER_KEYS = ['features', 'userStories', 'stories', 'tests', 'tasks'];
export const TEXT_KEYS = ['title', 'name', 'description', 'desc', 'behavior', 'user_visible_behavior'];
export const CRITERIA_KEYS = [
  'steps',
  'verification',
  'verification_steps',
  'acceptance',
  'acceptanceCriteria',
  'acceptance_criteria',
  'done_criteria',
];
export const VERIFY_KEYS = ['verify', 'verify_cmd', 'verification_command'];
export const STATUS_KEYS = ['status', 'state'];
export const STATE_KEYS = ['passes', ...STATUS_KEYS];
export const DEPENDENCY_KEYS = ['dependencies', 'depends_on', 'dependsOn'];

export function keysPresent(entry: JsonObject, keys: readonly string[]): string[] {
  return keys.filter((key) => entry[key] !== undefined);
}

export function filledStrings(entry: JsonObject, keys: readonly string[]): string[] {
  return keys
    .map((key) => entry[key])
    .filter((value): value is string => typeof value === 'string' && /\S/.test(value));
}
