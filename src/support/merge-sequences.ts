// Lines up the items of a sequence that two sides changed: the features of a list, or the lines of a handoff.
import { groupBy, isDefined } from './collections.ts';
import { agreed, mapVersions, SIDES, type Side, type Versions } from './three-way.ts';

/** One item in each version that has it. */
export type Slot<Item> = Versions<Item | undefined>;

export interface Matching<Item> {
  /** For each item of a side, the item of the base that it continues. */
  origins(side: readonly Item[]): readonly (Item | undefined)[];
  /** Items that both sides added are one item if this gives them the same key. */
  twinKey(item: Item): string | undefined;
}

/** Pairs each item that has no origin yet with an unclaimed item of the base that has the same key. */
export function withOriginsByKey<Item>(
  base: readonly Item[],
  side: readonly Item[],
  origins: readonly (Item | undefined)[],
  keyOf: (item: Item) => string | undefined,
): (Item | undefined)[] {
  const claimed = new Set(origins);
  const waiting = groupBy(base.filter((item) => !claimed.has(item)).reverse(), keyOf);
  waiting.delete(undefined);
  return side.map((item, index) => origins[index] ?? waiting.get(keyOf(item))?.pop());
}

function slotsOf<Item>(items: Versions<readonly Item[]>, matching: Matching<Item>): Versions<Slot<Item>[]> {
  const slotFor = (base: Item | undefined): Slot<Item> => ({ base, ours: undefined, theirs: undefined });
  const byBase = new Map<Item | undefined, Slot<Item>>(items.base.map((item) => [item, slotFor(item)]));
  const [ourOrigins, theirOrigins] = [matching.origins(items.ours), matching.origins(items.theirs)];
  const ours = items.ours.map((item, at) =>
    Object.assign(byBase.get(ourOrigins[at]) ?? slotFor(undefined), { ours: item }),
  );
  const twins = groupBy(ours.filter((slot) => !slot.base).reverse(), (slot) => matching.twinKey(slot.ours));
  twins.delete(undefined);
  const theirs = items.theirs.map((item, at) => {
    const slot = byBase.get(theirOrigins[at]) ?? twins.get(matching.twinKey(item))?.pop() ?? slotFor(undefined);
    return Object.assign(slot, { theirs: item });
  });
  return { base: [...byBase.values()], ours, theirs };
}

/**
 * Every item that either side has, in the order of the side that reordered them. Where both sides added items at one
 * place, ours come first. If both reordered, `prefer` decides and `isOrderDisputed` says so.
 */
export function lineUp<Item extends object>(
  items: Versions<readonly Item[]>,
  matching: Matching<Item>,
  prefer: Side = 'ours',
): { slots: Slot<Item>[]; isOrderDisputed: boolean } {
  const slots = slotsOf(items, matching);
  const positions = new Map(slots.base.map((slot, at) => [slot, at]));
  const orders = mapVersions(slots, (some) =>
    some.flatMap((slot) => (Object.values(slot).every(isDefined) ? positions.get(slot) : [])).join(),
  );
  const order = agreed(orders);
  const leader = order ? (SIDES.find((side) => orders[side] === order.value) as Side) : prefer;
  // Each item that only the other side has goes before the next item that both have.
  const before = new Map<Slot<Item>, Slot<Item>[]>();
  let waiting: Slot<Item>[] = [];
  for (const slot of slots[leader === 'ours' ? 'theirs' : 'ours']) {
    if (!slot[leader]) waiting.push(slot);
    else if (waiting.length > 0) {
      before.set(slot, waiting);
      waiting = [];
    }
  }
  const merged = slots[leader].flatMap((slot) => [...(before.get(slot) ?? []), slot]);
  return { slots: [...merged, ...waiting], isOrderDisputed: !order };
}
