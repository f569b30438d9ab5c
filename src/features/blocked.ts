// Reads why a feature waits for a person, from the fields that lists use for that.
import { type JsonObject, stringsIn } from '../support/json.ts';
import { isUnfilled, substance } from '../support/placeholders.ts';
import { squeeze } from '../support/text.ts';
import { BLOCKER_KEYS, REASON_KEYS } from './fields.ts';

/** Ways to say that nothing is in the way, as `substance` spells them. */
const NO_BLOCKER =
  /^(?:(?:currently)?(?:none|nothing|no(?:known|current)?(?:blockers?)?)(?:known|yet|currently|sofar|identified)?|na|null|nil|false|notblocked|unblocked|resolved|cleared|无|暂无|なし|없음|ningun[oa]|нет)$/;
/** A note that was kept after the blocker went, such as "Resolved: the key arrived" or "None. Ready to start". */
const CLEARED = /^\W*(?:none|resolved|cleared|unblocked)\b ?[-–—:.;,(\]]/i;
/** Single words with commas between them, such as "F-3, F-4" or "auth-login", are IDs of other features. */
const ONLY_IDS = /^[\w#.-]+(?:, ?[\w#.-]+)*$/;

/** Whether a text names something that is in the way. A blank, a placeholder and "none" do not. */
export function isReason(text: string): boolean {
  return !isUnfilled(text) && !NO_BLOCKER.test(substance(text)) && !CLEARED.test(text);
}

function reasonsIn(value: unknown): string[] {
  return stringsIn(value).map(squeeze).filter(isReason);
}

/**
 * The fields that say that a person is needed. Waiting for another feature needs nobody, so IDs do not count,
 * and `"blocked": false` overrules a reason that was left behind.
 */
export function blockingFields(entry: JsonObject): string[] {
  if (entry.blocked === false) return [];
  return [
    ...REASON_KEYS.filter((key) => entry[key] && reasonsIn(entry[key]).length > 0),
    ...BLOCKER_KEYS.filter(
      (key) => entry[key] && (entry[key] === true || reasonsIn(entry[key]).some((text) => !ONLY_IDS.test(text))),
    ),
  ];
}

/** All that a blocked feature says about why. Undefined if it says nothing. */
export function blockedReasonOf(entry: JsonObject): string | undefined {
  const reasons = [...REASON_KEYS, ...BLOCKER_KEYS].flatMap((key) => reasonsIn(entry[key]));
  return [...new Set(reasons)].join('; ') || undefined;
}
