/**
 * What a merge should hold, given the value at its merge bases and on its sides.
 * Undefined stands for a conflict, where any resolution is the merger's to choose.
 */
export function threeWay<Value>(
  bases: readonly Value[],
  sides: readonly Value[],
  keyOf: (value: Value) => unknown = (value) => value,
): { value: Value } | undefined {
  const inBases = new Set(bases.map(keyOf));
  const changed = sides.filter((side) => !inBases.has(keyOf(side)));
  const contenders = changed.length > 0 ? changed : sides;
  return new Set(contenders.map(keyOf)).size === 1 ? { value: contenders[0] as Value } : undefined;
}

export type Side = 'ours' | 'theirs';
export const SIDES = ['ours', 'theirs'] as const;

/** One thing as it is at the merge base and on the two sides. */
export type Versions<Value> = Record<'base' | Side, Value>;

export function mapVersions<From, To>(
  { base, ours, theirs }: Versions<From>,
  change: (value: From) => To,
): Versions<To> {
  return { base: change(base), ours: change(ours), theirs: change(theirs) };
}

/** `threeWay` for the two sides that git gives a merge driver. */
export function agreed<Value>(
  { base, ours, theirs }: Versions<Value>,
  keyOf?: (value: Value) => unknown,
): { value: Value } | undefined {
  return threeWay([base], [ours, theirs], keyOf);
}
