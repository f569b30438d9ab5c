// The IDs that a new feature can get, in the style of those that the list has.
import { type Feature, isNumbered, keyOf } from './feature.ts';

/** IDs that differ only in a number, such as F001, F002 and so on. */
export interface IdSeries {
  /** Tells this series from the list's others. */
  stem: string;
  /** The ID with this number, as features are known by it. */
  label(number: number): string;
  /** The same as it is written in the entry. Task Master writes the subtask 3.2 as 2. */
  written(number: number): string | number;
  /** Zero for a feature of another series. */
  numberOf(feature: Feature): number;
}

const NUMBERED = /^(.*?)(\d{1,15})$/;
const LONGEST_SLUG = 40;

/** `models` are features to take after, the closest last. `first` is the ID to start with if there are none. */
export function seriesLike(models: readonly Feature[], text: string, first: string | number): IdSeries {
  // A hash or a UUID may end in digits by chance.
  const numbered = models.filter(({ label }) => NUMBERED.test(label) && !/[0-9a-f]{8}-[0-9a-f]{4}/i.test(label));
  if (numbered.length * 2 < models.length) return namedAfter(text, models);
  const model = numbered.at(-1);
  const label = model?.label ?? String(first);
  // Without IDs, features are cited by position, and an integer carries that on.
  const raw = model ? (model.entry.id ?? (model.id === undefined ? 0 : label)) : first;
  const [, stem = '', digits = ''] = NUMBERED.exec(label) ?? [];
  const implied = model?.id !== undefined && label.endsWith(String(raw)) ? label.length - String(raw).length : 0;
  const width = typeof raw === 'number' ? 0 : digits.length;
  const labelOf = (number: number): string => stem + String(number).padStart(width, '0');
  return {
    stem: keyOf(stem),
    label: labelOf,
    written: (number) => (typeof raw === 'number' ? number : labelOf(number).slice(implied)),
    numberOf: numberAfter(keyOf(stem)),
  };
}

function numberAfter(stem: string): (feature: Feature) => number {
  return ({ key }) => (key.startsWith(stem) ? Number(/^\d{1,15}(?!\d)/.exec(key.slice(stem.length))?.[0] ?? 0) : 0);
}

/** For lists whose IDs are words, such as "user-login". A second feature with the same words gets "user-login-2". */
function namedAfter(text: string, models: readonly Feature[]): IdSeries {
  const sample = models.findLast((model) => !isNumbered(model))?.label ?? '';
  const separator = sample.includes('_') ? '_' : '-';
  const words = keyOf(text).match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['feature'];
  const slug = [...words.slice(0, 4).join(separator)].slice(0, LONGEST_SLUG).join('').replace(/[-_]$/, '');
  const name = /\p{Ll}/u.test(sample) ? slug : slug.toUpperCase();
  const label = (number: number): string => (number === 1 ? name : name + separator + number);
  const later = numberAfter(keyOf(name + separator));
  return {
    stem: slug,
    label,
    written: label,
    numberOf: (feature) => (feature.key === keyOf(name) ? 1 : later(feature)),
  };
}
