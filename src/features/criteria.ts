// Reads a feature's criteria. A criterion may carry its own tick or outcome, and that is progress, not definition.
import { isObject, type JsonObject } from '../support/json.ts';
import { isUnfilled } from '../support/placeholders.ts';
import { squeeze } from '../support/text.ts';

const CHECKBOX = /^(?:[-*] )?\[[ xX]\] ?/;
const PROGRESS_KEY = /^(?:passes|passed|done|met|completed?|checked|verified|evidence|notes?)$/i;
const EXPECTATION_KEY = /^expect/i;
/** A verdict, alone or before a remark, as in "FAIL: timed out". */
const OUTCOME =
  /^(?:pass(?:e[ds]|ing)?|fail(?:ed|s|ing)?|ok|done|pending|skip(?:ped)?|blocked|partial|verified|untested|not[ _-](?:run|tested)|n\/a|未?通过|失败|待测试?)\s*(?:$|[-–—:：.,;(（])/i;

export function criteriaIn(value: unknown, isExpectation = false): string[] {
  if (typeof value === 'string' || typeof value === 'number') {
    const criterion = squeeze(String(value)).replace(CHECKBOX, '');
    return criterion ? [criterion] : [];
  }
  if (Array.isArray(value)) return value.flatMap((item) => criteriaIn(item, isExpectation));
  if (!isObject(value)) return [];
  return Object.entries(value).flatMap(([key, inner]) =>
    !isExpectation && isProgress(value, key) ? [] : criteriaIn(inner, isExpectation || EXPECTATION_KEY.test(key)),
  );
}

function isProgress(step: JsonObject, key: string): boolean {
  const value = step[key];
  // A number here is an expected HTTP status or exit code.
  if (/^(?:status|state)$/i.test(key)) return typeof value !== 'number';
  if (!/^result$/i.test(key)) return PROGRESS_KEY.test(key);
  // A `result` is what should happen, unless it is a verdict or another field says what should.
  if (Object.keys(step).some((other) => EXPECTATION_KEY.test(other))) return true;
  return typeof value === 'string' && (OUTCOME.test(value.trim()) || isUnfilled(value));
}
