// A three-way merge of JSON, key by key and item by item, that keeps the text of whatever it does not have to combine.
import { align } from './align.ts';
import type { JsonPath } from './json.ts';
import { assemble, type Piece, type Written } from './json-layout.ts';
import { lineUp, type Slot, withOriginsByKey } from './merge-sequences.ts';
import { agreed, mapVersions, type Side, type Versions } from './three-way.ts';

/** A value that the caller has merged already, as it knows it again wherever a side has moved it. */
export interface Settled {
  /** The same for every version of the value. */
  identity: string;
  /** What to write if a conflict is decided for each side. Undefined leaves the value out. */
  text: Record<Side, string | undefined>;
  /** One side removed it and the other changed it, so whatever holds it has not simply been removed either. */
  isRemovalDisputed?: boolean;
}

export interface MergeRules {
  settled?: ReadonlyMap<Written, Settled>;
  /** True for a value that must come whole from one side. */
  isAtomic?(at: JsonPath): boolean;
  /** The side that wins where both changed a value. Undefined leaves the conflict. */
  winnerAt?(at: JsonPath): Side | undefined;
  /** Where both sides replaced an item of an array, keep both new items. */
  keepsBothItems?: boolean;
}

export interface MergedJson {
  /** Valid JSON, with every conflict decided for that side. */
  text: Record<Side, string>;
  conflicts: JsonPath[];
}

/** The keys by which an object in an array is known again after it was edited. */
const LABEL_KEYS = ['id', 'name', 'title', 'category', 'phase'];
/** Every edit moves such a stamp, so two sides nearly always differ in it, and the later one is true of the merge. */
const STAMP_KEY = /updated|modified/i;
const STAMP = /^"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d[\d:.]*(?:Z|[+-]\d\d:?\d\d)?)?"$/;

function laterStamp({ ours, theirs }: Slot<Written>): Side | undefined {
  if (!ours || !theirs || !STAMP_KEY.test(ours.name ?? '') || !STAMP.test(ours.text) || !STAMP.test(theirs.text))
    return undefined;
  return Date.parse(JSON.parse(theirs.text)) > Date.parse(JSON.parse(ours.text)) ? 'theirs' : 'ours';
}

/** Takes each new item for a rewriting of the removed item whose place it has. */
function withRewrites(
  base: readonly Written[],
  side: readonly Written[],
  origins: readonly (Written | undefined)[],
  mayPair: (item: Written) => boolean,
): (Written | undefined)[] {
  const claimed = new Set(origins);
  const positions = new Map(base.map((item, at) => [item, at]));
  let next = 0;
  return side.map((item, at) => {
    const removed = claimed.has(base[next]) ? undefined : base[next];
    const origin =
      origins[at] ?? (removed?.kind === item.kind && mayPair(item) && mayPair(removed) ? removed : undefined);
    if (origin) next = (positions.get(origin) as number) + 1;
    claimed.add(origin);
    return origin;
  });
}

class JsonMerge {
  readonly conflicts: JsonPath[] = [];
  #metDispute = false;
  readonly #rules: MergeRules;
  readonly #prefer: Side;
  readonly #meanings = new Map<Written, string>();

  constructor(rules: MergeRules, prefer: Side) {
    this.#rules = rules;
    this.#prefer = prefer;
  }

  /** Whether preferring the other side would give another text. */
  get hasTakenSides(): boolean {
    return this.#metDispute || this.conflicts.length > 0;
  }

  /** The merged value, or undefined if it is removed. */
  value(slot: Slot<Written>, at: JsonPath): string | undefined {
    const { base, ours, theirs } = slot;
    const settled = this.#rules.settled?.get((ours ?? theirs) as Written);
    this.#metDispute ||= settled?.text.ours !== settled?.text.theirs;
    if (settled)
      return base && !(ours && theirs) && !settled.isRemovalDisputed ? undefined : settled.text[this.#prefer];
    const plain = !this.#holdsSettled(ours) && !this.#holdsSettled(theirs) && agreed(slot, (one) => one?.text);
    if (plain) return plain.value?.text;
    const alike = ours && theirs && ours.kind === theirs.kind && ours.kind !== 'scalar';
    if (alike && !this.#rules.isAtomic?.(at))
      return this.#container({ ...slot, base: base?.kind === ours.kind ? base : undefined }, at);
    const same = agreed(slot, (one) => one && this.#meaning(one));
    const winner = this.#rules.winnerAt?.(at) ?? laterStamp(slot);
    if (!same && !winner) this.conflicts.push(at);
    const chosen = same ? same.value : slot[winner ?? this.#prefer];
    return this.#holdsSettled(chosen)
      ? this.#container({ base: undefined, ours: chosen, theirs: undefined }, at)
      : chosen?.text;
  }

  #container(versions: Slot<Written>, at: JsonPath): string {
    const members = mapVersions(versions, (one) => one?.members ?? []);
    const isArray = versions.ours?.kind === 'array';
    const { slots, isOrderDisputed } = lineUp(
      members,
      {
        origins: (side) => this.#origins(members.base, side, isArray),
        twinKey: (one) => this.#label(one) ?? this.#meaning(one),
      },
      this.#prefer,
    );
    if (isOrderDisputed && isArray) this.conflicts.push(at);
    const pieces = slots.flatMap((slot, index): Piece[] => {
      const source = (slot.ours ?? slot.theirs) as Written;
      const text = this.value(slot, [...at, source.name ?? index]);
      const head = agreed(slot, (one) => one?.head)?.value?.head ?? source.head;
      const spaced = agreed(slot, (one) => one && `${one.lead},${one.trail}`)?.value;
      return text === undefined ? [] : [{ source: spaced ?? source, text: head + text }];
    });
    return assemble(versions, pieces);
  }

  #origins(base: readonly Written[], side: readonly Written[], isArray: boolean): (Written | undefined)[] {
    const labelled = withOriginsByKey(base, side, [], (one) => this.#label(one));
    if (!isArray) return labelled;
    const meaningOf = (one: Written): string => this.#meaning(one);
    const unlabelled = (one: Written): boolean => this.#label(one) === undefined;
    const aligned = align(base.map(meaningOf), side.map(meaningOf));
    const inPlace = side.map((one, at) => (unlabelled(one) ? base[aligned[at] ?? -1] : labelled[at]));
    const moved = withOriginsByKey(base, side, inPlace, meaningOf);
    return withRewrites(
      base,
      side,
      moved,
      (one) => this.#holdsSettled(one) || (unlabelled(one) && !this.#rules.keepsBothItems),
    );
  }

  /** What a member is known by, whatever else is in it. */
  #label(member: Written): string | undefined {
    const settled = this.#rules.settled?.get(member);
    if (settled) return `#${settled.identity}`;
    if (member.name !== undefined) return `.${member.name}`;
    const naming = LABEL_KEYS.flatMap(
      (key) => member.members.find(({ name, kind }) => name === key && kind === 'scalar') ?? [],
    );
    return naming[0] && this.#meaning(naming[0]);
  }

  /** A value as text that does not depend on its layout. Numbers stay as written, since parsing could round them. */
  #meaning(value: Written): string {
    const settled = this.#rules.settled?.get(value);
    if (settled && !settled.isRemovalDisputed) return `#${settled.identity}`;
    if (value.kind === 'scalar') return value.text.includes('\\') ? JSON.stringify(JSON.parse(value.text)) : value.text;
    const known = this.#meanings.get(value);
    if (known) return known;
    const parts = value.members.map((member) => JSON.stringify(member.name ?? '') + this.#meaning(member));
    const meaning = value.kind === 'array' ? `[${parts}]` : `{${parts.sort()}}`;
    this.#meanings.set(value, meaning);
    return meaning;
  }

  #holdsSettled(value: Written | undefined): boolean {
    const { settled } = this.#rules;
    return !!settled && !!value?.members.some((member) => settled.has(member) || this.#holdsSettled(member));
  }
}

/** `base` is undefined for a value that both sides added. */
export function mergeJson(
  versions: Versions<Written | undefined> & Record<Side, Written>,
  rules: MergeRules,
): MergedJson {
  const [forOurs, forTheirs] = [new JsonMerge(rules, 'ours'), new JsonMerge(rules, 'theirs')];
  const ours = forOurs.value(versions, []) as string;
  const theirs = forOurs.hasTakenSides ? (forTheirs.value(versions, []) as string) : ours;
  return { text: { ours, theirs }, conflicts: forOurs.conflicts };
}
