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
