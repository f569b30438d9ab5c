import { stringsIn } from '../support/json.ts';
import { isUnfilled, substance } from '../support/placeholders.ts';
import { squeeze } from '../support/text.ts';

/** Claims that name nothing that was run or seen, as `substance` spells them. */
const BARE_CLAIM = new RegExp(
  `^(?:${[
    '(?:it|its|all|everything|this|feature)?(?:the)?(?:tests?|checks?)?(?:is|are)?(?:manually)?' +
      '(?:done|ok|okay|works?|working|worked|pass|passed|passes|passing|good|fine|green|complete|completed|finished' +
      '|verified|tested|checked|confirmed|implemented|fixed|success|successful)' +
      '(?:now|fine|ok|manually|locally|asexpected|correctly|successfully)?',
    'na|none|null|nil|undefined|no|yes|y|x|true|false|pending|later|unknown|notapplicable|notyet|lgtm|looksgood',
    'evidence|proof|test|tests|seeabove|trustme|shouldwork|worksforme|worksonmymachine',
    '已?(?:完成|通过|验证|测试|实现)|测试通过|验证通过|无|暂无|完了|済み?|確認済み?|なし|완료|통과|없음',
    'hecho|listo|funciona|pendiente|готово|работает|нет',
  ].join('|')})$`,
);

/** The strings of an evidence value that say something. */
export function realEvidence(evidence: unknown): string[] {
  return stringsIn(evidence)
    .map(squeeze)
    .filter((text) => !isUnfilled(text) && !BARE_CLAIM.test(substance(text)));
}
