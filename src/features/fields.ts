// The names that lists give to each aspect of a feature.
import type { JsonObject } from '../support/json.ts';

export const CONTAINER_KEYS = ['features', 'userStories', 'stories', 'tests', 'tasks'];
/** Where a feature keeps the smaller features that it consists of. */
export const PART_KEYS = new Set([
  'subtasks',
  'subTasks',
  'sub_tasks',
  'subfeatures',
  'subFeatures',
  'sub_features',
  'children',
]);
export const TEXT_KEYS = ['title', 'name', 'description', 'desc', 'behavior', 'user_visible_behavior'];
export const CRITERIA_KEYS = [
  'steps',
  'verification',
  'verification_steps',
  'acceptance',
  'acceptanceCriteria',
  'acceptance_criteria',
  'done_criteria',
  'criteria',
  'testStrategy',
];
export const VERIFY_KEYS = ['verify', 'verify_cmd', 'verification_command'];
export const STATUS_KEYS = ['status', 'state'];
export const STATE_KEYS = ['passes', ...STATUS_KEYS];
export const DEPENDENCY_KEYS = ['dependencies', 'depends_on', 'dependsOn'];
/** Why a feature is blocked, in prose. `block` writes one of these. */
export const REASON_KEYS = ['blocked_reason', 'blockedReason', 'block_reason', 'blockReason', 'blocker_reason'];
/** What blocks a feature. Lists put prose here too, but also the IDs of other features, or just `true`. */
export const BLOCKER_KEYS = ['blocker', 'blockers', 'blocked', 'blocked_by', 'blockedBy', 'blocked_on', 'blockedOn'];

export function keysPresent(entry: JsonObject, keys: readonly string[]): string[] {
  return keys.filter((key) => entry[key] !== undefined);
}

export function filledStrings(entry: JsonObject, keys: readonly string[]): string[] {
  return keys
    .map((key) => entry[key])
    .filter((value): value is string => typeof value === 'string' && /\S/.test(value));
}
