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
  /** It may be dropped, but not changed. With an empty value, it says that something harmful is not there. */
  mayGo?: boolean;
  /** Why a value that looks free is not. */
  explain?(other: string): string | undefined;
}

export function keyOfFact({ file, name }: Fact): string {
  return `${file}\0${name}`;
}

/** True if the fact still holds, where `later` is what has its name after a change. */
export function isKept(fact: Fact, later: Fact | undefined): boolean {
  return later ? later.value === fact.value || fact.allows?.(later.value) === true : fact.mayGo === true;
}

/** A fact about a setting that does harm only with certain values. Taking those away is free. */
export function harmfulValues(file: string, name: string, values: readonly string[]): Fact {
  return { file, name, value: values.join('\n'), mayGo: true, allows: (other) => other === '' };
}

/** The same string for JSON values that differ only in the order of keys. */
export function canonical(value: unknown): string {
  return JSON.stringify(value ?? null, (_key, inner: unknown) =>
    typeof inner === 'object' && inner !== null && !Array.isArray(inner)
      ? Object.fromEntries(Object.entries(inner).sort(([left], [right]) => (left < right ? -1 : 1)))
      : inner,
  );
}
