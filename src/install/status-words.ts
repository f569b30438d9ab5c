// Sorts the status words that a list uses and the gate does not know.
import type { Feature } from '../features/feature.ts';
import { filledStrings, STATUS_KEYS } from '../features/fields.ts';
import type { FeatureList } from '../features/read.ts';
import { type ExtraStatuses, meaningOf } from '../features/states.ts';
import { groupBy } from '../support/collections.ts';
import { fold } from '../support/text.ts';

const SOUNDS_FINISHED =
  /^(?:verified|shipped|implemented|finished|closed|merged|released|accepted|resolved|deployed|validated|tested|delivered|green|ok|success|succeeded|✅|已?完成|已?通过|完了|완료|hecho|completado|готово)$/;

const SOUNDS_GIVEN_UP =
  /^(?:cancell?ed|superseded|replaced|dropped|removed|abandoned|withdrawn|retired|obsolete|deprecated|descoped|outofscope|duplicate|won'?t(?:do|fix)|已?取消|已?废弃|中止|취소|cancelad[oa]|descartad[oa]|отменено)$/;

/** Undefined if there are none. A `passes` beside a word says what it means. */
export function ownStatuses(lists: readonly FeatureList[]): ExtraStatuses | undefined {
  const uses = lists.flatMap(({ features, statuses }) =>
    features.flatMap((feature) =>
      filledStrings(feature.entry, STATUS_KEYS)
        .filter((word) => !meaningOf(word, statuses))
        .map((word) => ({ word, feature })),
    ),
  );
  const found: ExtraStatuses = {};
  for (const [folded, group] of groupBy(uses, ({ word }) => fold(word))) {
    const meaning = guessMeaning(
      folded,
      group.map(({ feature }) => feature),
    );
    found[meaning] = [...(found[meaning] ?? []), group[0].word];
  }
  return uses.length > 0 ? found : undefined;
}

function guessMeaning(word: string, features: readonly Feature[]): keyof ExtraStatuses {
  const flags = features.map(({ entry }) => entry.passes).filter((passes) => typeof passes === 'boolean');
  if (flags.length > 0 ? flags.every(Boolean) : SOUNDS_FINISHED.test(word)) return 'passing';
  return SOUNDS_GIVEN_UP.test(word) ? 'retired' : 'open';
}
