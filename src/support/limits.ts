const MEBIBYTE = 1024 * 1024;

export const LIMITS = {
  /** A list, config, waiver or handoff. */
  fileBytes: 32 * MEBIBYTE,
  features: 50_000,
  nesting: 64,
  /** Commas and opening brackets in a JSON file, which bound its values before it is parsed. */
  values: 1_000_000,
  messageBytes: MEBIBYTE,
  /** IDs that the ranges of one message may span in all. */
  citedInRanges: 100_000,
} as const;

export const TOO_DEEP = {
  cause: `is nested deeper than the limit of ${LIMITS.nesting} levels`,
  overLimit: true,
} as const;

export function megabytes(bytes: number): string {
  return `${Math.round((bytes / MEBIBYTE) * 10) / 10} MB`;
}
