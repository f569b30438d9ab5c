import { expect, test } from 'vitest';
import { gainsText } from '../../src/handoff/gain.ts';
import { decode } from '../../src/support/text.ts';

const NOTE = '# Handoff\n\nSending works in every browser.\nEditing comes next.\n';
const block = (text) => `<!-- harness-gate:generated -->\n${text}\n<!-- /harness-gate:generated -->\n`;
const utf16 = (text) => decode(Buffer.from(`\ufeff${text}`, 'utf16le'));

test.each([
  ['a first text', '', NOTE],
  ['a new line', NOTE, `${NOTE}Search is slow.\n`],
  ['one new word', NOTE, NOTE.replace('Editing', 'Search')],
  ['a new count', '3 of 9 pass', '4 of 9 pass'],
  ['a ticked box', '- [ ] Send', '- [x] Send'],
  ['a tick for a cross', 'Send ❌', 'Send ✅'],
  [
    'the same remark under a new date',
    '2026-03-01 Ran the suite\n',
    '2026-03-01 Ran the suite\n2026-03-02 Ran the suite\n',
  ],
  ['a shorter text of old words', NOTE, 'Editing works. Browser comes next.'],
  ['text after the generated block', block('F-1'), `${block('F-1')}Search is slow.`],
  ['Chinese', '发送已完成', '发送已完成，下一步编辑'],
  ['Russian', 'Отправка работает', 'Отправка и поиск работают'],
  ['a value in JSON', '{"next": "send"}', '{"next": "edit"}'],
  ['a line in UTF-16', utf16(NOTE), utf16(`${NOTE}Search is slow.`)],
  ['a line in a legacy code page', NOTE, NOTE + decode(Buffer.from([0xcf, 0xee, 0xe8, 0xf1, 0xea]))],
])('%s is new text', (_name, before, after) => {
  expect(gainsText(before, after)).toBe(true);
});

const DATES = [
  ['2026-03-01', '2026-04-02'],
  ['2026-03-01T10:00:00.123Z', '2026-03-01T11:30:00+02:00'],
  ['01/03/2026 9:15 am', '02.04.2026 10:20 PM UTC'],
  ['Sunday, March 1st, 2026', 'Thursday, 2 April 2026'],
  ['Sun Mar  1 10:00:00 UTC 2026', 'Thu Apr  2 11:30:00 UTC 2026'],
  ['2026年3月1日', '2026年4月2日'],
];

test.each([
  ['whitespace', NOTE, `\n${NOTE.replaceAll(' ', '\t ')}\n\n`],
  ['CRLF', NOTE, NOTE.replaceAll('\n', '\r\n')],
  ['wrapping', NOTE, NOTE.replace('in every', 'in\nevery').replace('.\nEditing', '. Editing')],
  ['wrapping Chinese', '发送已完成下一步编辑', '发送已完\n成下一步编辑'],
  ['order', 'One thing\nAnother thing\n', 'Another thing\nOne thing\n'],
  ['markup and letter case', NOTE, `${NOTE.replace('Sending', '- **SENDING**')}\n---\n`],
  ['a deleted line', NOTE, NOTE.replace('Editing comes next.\n', '')],
  ['deleted words', NOTE, NOTE.replace('in every ', '')],
  ['a placeholder', NOTE, `${NOTE}- TODO\n`],
  ['a line with only a date', NOTE, `${NOTE}## 2026-03-02\n`],
  ['a new generated block', NOTE, NOTE + block('Verified: F-1')],
  ['a refreshed generated block', NOTE + block('Verified: F-1'), NOTE + block('Verified: F-2')],
  ['saving it as UTF-16', NOTE, utf16(NOTE)],
  ['a date in UTF-16', utf16('Updated 2026-03-01'), utf16('Updated 2026-04-02')],
  ...DATES.map(([earlier, later]) => [later, `Updated: ${earlier}`, `Updated: ${later}`]),
])('%s is no new text', (_name, before, after) => {
  expect(gainsText(before, after)).toBe(false);
});
