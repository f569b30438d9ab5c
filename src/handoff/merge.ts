// Merges two versions of a handoff section by section. Notes have no wrong answer, so it never conflicts: every line
// that a side wrote is kept, and a line goes only if a side removed it.
import { align } from '../support/align.ts';
import { groupBy } from '../support/collections.ts';
import { digest } from '../support/digest.ts';
import { lineUp, type Slot, withOriginsByKey } from '../support/merge-sequences.ts';
import { substance } from '../support/placeholders.ts';
import { squeeze } from '../support/text.ts';
import { agreed, mapVersions, type Versions } from '../support/three-way.ts';
import { BLOCK_PLACE, withBlockAtItsPlace, withPlaceForBlock } from './block.ts';
import { ENTRY_STAMP } from './digest.ts';
import { headingTitle, type Item, isHeading, outlineOf, writtenLike } from './outline.ts';

const wording = (item: Item): string => `${item.rank} ${squeeze(item.text)}`;
const isBullet = (item: Item | undefined): boolean => /^\s*(?:[-*+]|\d+[.)])\s/.test(item?.text ?? '');

/** The same for headings that differ only in a date or a number, and for any title of a whole document. */
const looseTitle = (item: Item): string =>
  `${item.rank} ${item.rank === 1 ? '' : substance(headingTitle(item)).replace(/\d+/g, '')}`;

function originsOf(base: readonly Item[], side: readonly Item[]): (Item | undefined)[] {
  const inPlace = align(base.map(wording), side.map(wording)).map((at) => base[at ?? -1]);
  const moved = withOriginsByKey(base, side, inPlace, wording);
  // In a log many headings are alike, and a new one is a new entry. Elsewhere it is the same section with a new date.
  const alike = [base, side].map((items) => groupBy(items.filter(isHeading), looseTitle));
  const isOnlyOfItsKind = (item: Item): boolean => alike.every((groups) => groups.get(looseTitle(item))?.length === 1);
  return withOriginsByKey(base, side, moved, (item) =>
    isHeading(item) && isOnlyOfItsKind(item) ? looseTitle(item) : undefined,
  );
}

/**
 * When something that both sides added is one thing. In a section, equal lines are. In a log they are not, as each
 * entry may end in "Tests pass": there, lines are one only while the entries have been equal from their start.
 */
function twinKeys(
  items: Versions<readonly Item[]>,
  origins: ReadonlyMap<readonly Item[], (Item | undefined)[]>,
  rank: number,
): Map<Item, string> {
  const isNew = (side: readonly Item[], at: number): boolean => !origins.get(side)?.[at];
  const sides = [items.ours, items.theirs];
  const startsEntry = (item: Item): boolean => ENTRY_STAMP.test(item.text);
  const isLog = rank <= 1 || sides.some((side) => side.some((item, at) => isNew(side, at) && startsEntry(item)));
  const keys = new Map<Item, string>();
  for (const side of sides) {
    let entry = '';
    for (const [at, item] of side.entries()) {
      entry = isLog && isNew(side, at) ? digest(entry + wording(item)) : '';
      if (item.text === BLOCK_PLACE) keys.set(item, BLOCK_PLACE);
      else if (!isHeading(item)) keys.set(item, entry || wording(item));
      else
        keys.set(
          item,
          wording(item).toLowerCase() + (startsEntry(item) ? item.children.map(({ text }) => text)[0] : ''),
        );
    }
  }
  return keys;
}

function mergedItems(slot: Slot<Item>): Item[] {
  const { base, ours, theirs } = slot;
  const item = (ours ?? theirs) as Item;
  if (!base && !(ours && theirs)) return [item];
  const children = mergeChildren(
    mapVersions(slot, (one) => one?.children ?? []),
    item.rank,
  );
  // One side removed it. It stays only to hold what the other side wrote in it.
  if (!ours || !theirs)
    return children.length > 0 || wording(item) !== wording(base as Item) ? [{ ...item, children }] : [];
  // If each side removed what the other kept, an empty section would say less than either of them did.
  const isEmptied = isHeading(item) && children.length === 0 && theirs.children.length > 0;
  const merged = { ...item, children: isEmptied ? ours.children : children };
  const text = base
    ? (agreed(slot, (one) => one?.text) ?? agreed(slot, (one) => one && wording(one)))?.value?.text
    : item.text;
  return text === undefined
    ? [
        { ...ours, children: [] },
        { ...merged, gap: [], text: theirs.text },
      ]
    : [{ ...merged, text }];
}

/** Keeps a list in one piece, and a paragraph or a heading apart from what the other side wrote before it. */
function respaced(items: readonly Item[], versions: Versions<readonly Item[]>): Item[] {
  const firsts = [versions.ours[0], versions.theirs[0]];
  return items.map((item, at) => {
    const wasFirst = firsts.some((first) => first?.gap === item.gap);
    if (at === 0) return wasFirst ? item : { ...item, gap: (firsts[0] ?? firsts[1])?.gap ?? [] };
    if (!wasFirst) return item;
    if (isBullet(item) && isBullet(items[at - 1])) return { ...item, gap: [] };
    return isHeading(item) && item.gap.length === 0 ? { ...item, gap: [''] } : item;
  });
}

/** The merged content of a heading or a line of the given rank. */
export function mergeChildren(items: Versions<readonly Item[]>, rank: number): Item[] {
  const origins = new Map([items.ours, items.theirs].map((side) => [side, originsOf(items.base, side)]));
  const keys = twinKeys(items, origins, rank);
  const { slots } = lineUp(items, { origins: (side) => origins.get(side) ?? [], twinKey: (item) => keys.get(item) });
  // A line that came after the other side's new heading would become part of that section.
  const order = (item: Item): number => (isHeading(item) ? -item.rank : -Infinity);
  const merged = slots
    .flatMap(mergedItems)
    .sort((one, other) => (order(one) === order(other) ? 0 : order(one) - order(other)));
  return respaced(merged, items);
}

export function mergeHandoffs(texts: Versions<string>): string {
  const parts = mapVersions(texts, withPlaceForBlock);
  const items = mergeChildren(
    mapVersions(parts, ({ text }) => outlineOf(text).children),
    0,
  );
  const model = agreed(texts, (text) => text.includes('\r\n'))?.value ?? texts.ours;
  // The generated block is nobody's writing, and the handoff command makes it anew.
  const block = agreed(mapVersions(parts, (part) => part.block)) ?? { value: parts.theirs.block ?? parts.ours.block };
  return withBlockAtItsPlace(writtenLike(model, items), block.value);
}
