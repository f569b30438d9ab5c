/** One thing that the gate relies on. A change may add facts, and must keep those that it finds. */
export interface Fact {
  file: string;
  /** As a finding names it. Unique within the file. */
  name: string;
  value: string;
  /** The git hook that reaches the gate through it, if it is such a fact. */
  hook?: string;
  /** True if another value is at least as strict. */
  allows?(other: string): boolean;
}

/** The same string for JSON values that differ only in the order of keys. */
export function canonical(value: unknown): string {
  return JSON.stringify(value ?? null, (_key, inner: unknown) =>
    typeof inner === 'object' && inner !== null && !Array.isArray(inner)
      ? Object.fromEntries(Object.entries(inner).sort(([left], [right]) => (left < right ? -1 : 1)))
      : inner,
  );
}
