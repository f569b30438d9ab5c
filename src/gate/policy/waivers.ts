import { validateWaiver } from '#validators';
import { type Feature, keyOf } from '../../features/feature.ts';
import type { RuleName } from '../../rules/index.ts';
import type { Content, Unreadable } from '../../support/content.ts';
import { isUnfilled } from '../../support/placeholders.ts';
import { parseValid } from '../../support/schema-errors.ts';
import { squeeze } from '../../support/text.ts';

export interface Waiver {
  file: string;
  rule: RuleName;
  /** Null: the whole rule. */
  features: string[] | null;
  reason: string;
}

interface WaiverFile {
  rule: RuleName;
  features?: (string | number)[];
  reason: string;
}

export async function readWaiver(file: string, content: Content): Promise<Waiver | Unreadable> {
  const parsed = await parseValid<WaiverFile>(content, validateWaiver);
  if ('cause' in parsed) return parsed;
  const { rule, features, reason } = parsed.value;
  if (isUnfilled(reason)) return { cause: 'is invalid: "reason" is a placeholder' };
  return { file, rule, features: features?.map(String) ?? null, reason };
}

const namesIn = new WeakMap<Waiver, Set<string>>();

/** `versions` are one feature before and after the change. Without an ID, its position or its text names it. */
export function waiverFor(
  waivers: readonly Waiver[],
  rule: RuleName,
  versions: readonly Feature[] = [],
): Waiver | undefined {
  return waivers.find((waiver) => {
    if (waiver.rule !== rule) return false;
    if (!waiver.features) return true;
    const names = namesIn.get(waiver) ?? new Set(waiver.features.map((name) => keyOf(squeeze(name))));
    namesIn.set(waiver, names);
    return versions.some(
      ({ key, id, texts }) => names.has(key) || (id === undefined && texts.some((text) => names.has(keyOf(text)))),
    );
  });
}

export function startsFreshList(waivers: readonly Waiver[]): boolean {
  return waiverFor(waivers, 'features-kept') !== undefined;
}
