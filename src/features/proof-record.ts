// What the gate saw when a feature passed, as `pass` writes it into the list.
import { isObject } from '../support/json.ts';

/** From the weakest to the strongest. */
export const PROOF_LEVELS = ['claimed', 'tested', 'proven'] as const;
export type ProofLevel = (typeof PROOF_LEVELS)[number];

export const MOST_RECORDED_TESTS = 10;

export interface ProofRecord {
  level: ProofLevel;
  /** Each is "file > suite > title". Those that failed without the work come first. */
  tests: string[];
  /** Earlier work delivered the feature, so its tests were tried without any source instead. */
  builtEarlier?: true;
}

/** A `proof` field of any other shape is the user's own, and no record. */
export function recordIn(value: unknown): ProofRecord | undefined {
  if (!isObject(value)) return undefined;
  const { level, tests = [], builtEarlier = false, ...others } = value;
  const known = PROOF_LEVELS.find((one) => one === level);
  const areTests = Array.isArray(tests) && tests.every((test) => typeof test === 'string');
  if (!known || !areTests || typeof builtEarlier !== 'boolean' || Object.keys(others).length > 0) return undefined;
  return builtEarlier ? { level: known, tests, builtEarlier } : { level: known, tests };
}

/** The level of a passing feature. With no record, its pass is only claimed. */
export function proofLevel({ proof }: { proof: ProofRecord | undefined }): ProofLevel {
  return proof?.level ?? 'claimed';
}

export function isBelow(level: ProofLevel, other: ProofLevel): boolean {
  return PROOF_LEVELS.indexOf(level) < PROOF_LEVELS.indexOf(other);
}

/** How many of the passing features have each level. */
export function countLevels(
  features: readonly { state: string; proof: ProofRecord | undefined }[],
): Record<ProofLevel, number> {
  const counts = { proven: 0, tested: 0, claimed: 0 };
  for (const feature of features) if (feature.state === 'passing') counts[proofLevel(feature)]++;
  return counts;
}
