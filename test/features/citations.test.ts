import { describe, expect, test } from 'vitest';
import { citationReader } from '../../src/features/citations.ts';
import { excusesCitation } from '../../src/features/exemptions.ts';
import { featuresIn } from '../support/lists.ts';
import { feature } from '../support/repo.ts';
import { unnamed } from '../support/tables.ts';

/** Each row is a message and the labels that it cites. */
function citing(name, entries, rows) {
  describe(name, () => {
    test.each(Object.entries(rows))('%j cites %j', async (message, labels) => {
      const features = await featuresIn(entries);
      const citations = citationReader(features)(message);
      expect(
        features
          .filter(citations.cites)
          .map(({ label }) => label)
          .join(' '),
      ).toBe(labels);
      expect(citations.citesAny()).toBe(labels !== '');
    });
  });
}
const withIds = (...ids) => ids.map((id) => feature(id));

citing('named IDs', withIds('F1', 'F2', 'F9', 'F10', 'F12', 'US-003'), {
  'feat(F12): send': 'F12',
  'feat: f1 send': 'F1',
  'F1: send': 'F1',
  '[US-003] send': 'US-003',
  'Send\n\nCloses us-003.': 'US-003',
  'Merge feature/F2_send': 'F2',
  'F1, F2 and `F9`': 'F1 F2 F9',
  完成F12功能: 'F12',
  Ｆ１２を実装: 'F12',
  F1완료: 'F1',
  'F9-F12': 'F9 F10 F12',
  'F12-F9': 'F9 F12',
  'F123 UTF1 F1a F1é ЖF1': '',
  'BONUS-003 US-0031 US-3': '',
});

citing('ranges', withIds('F015', 'F016', 'F017', 'F018'), {
  ...Object.fromEntries(
    [
      '(F015-F018)',
      'F015 – F018',
      'F015..F018',
      'F015~F018',
      'F015 to F018',
      'F015 through F018',
      'F015至F018',
      'F015-018',
      'F015-18',
    ].map((message) => [message, 'F015 F016 F017 F018']),
  ),
  'F015/017': 'F015 F017',
  'F015,016-017': 'F015 F016 F017',
  'F015, F018': 'F015 F018',
  'F015 - 18 files': 'F015',
  'F015-2026': 'F015',
});

citing('slugs and dotted IDs', withIds('auth', 'auth-login', '1.2', '1.2.3', '2.3', 'c++', '登录'), {
  'feat: auth-login': 'auth-login',
  'auth: tidy': 'auth',
  'authors and oauth': '',
  'Finish 1.2.3': '1.2.3',
  'Finish 1.2.': '1.2',
  'Release 1.2.4 and 4.2.3 and 11.2': '',
  'Bindings for C++': 'c++',
  完成登录页面: '登录',
});

citing('integer IDs', withIds(1, 2, 12, 13, 14, 25, 26), {
  'Feature #12': '12',
  'feature 12: send': '12',
  'test 12': '12',
  F12: '12',
  F012: '12',
  'feat(12): send': '12',
  'feat: #12 send': '12',
  'Story no. 12': '12',
  'task-12': '12',
  完成功能12: '12',
  'Tests #25 & #26': '25 26',
  'Features 1, 2 and 14': '1 2 14',
  'Features: 1, 2': '1 2',
  'features 12-14': '12 13 14',
  'Features #12 to #14': '12 13 14',
  'Pass #12-14': '12 13 14',
  'Feature #12 (edit) and #13 (delete), #14': '12 13 14',
  'Feature #12: edit a message and #13': '12 13',
  'IDs 12-14': '12 13 14',
  'ID: 12': '12',
  'Feature #12 (#13), 14 tests': '12',
  'Feature #12: edit. Closes #13 and #14': '12',
  'Feature #12, closes #13': '12',
  'Look up user_id 12': '',
  'Send (#12)': '',
  'Fixes #12': '',
  'Add 12 tests': '',
  'test: 12 more cases': '',
  'latest 12, utf12, feature 120, feature 12a, feature 1.2': '',
  'Feature 12 - 14 files': '12',
  'Feature 2-999999999999': '2',
});

citing('IDs with leading zeros', withIds('007', '012'), {
  '007: send': '007',
  'Feature #12': '012',
  'Send (#12)': '',
});

citing(
  'features without IDs',
  [unnamed('Send a message.'), unnamed('Edit'), unnamed('发送消息'), feature('F-4', { description: 'Search' })],
  {
    'Feature #2': '2',
    'feat: send a\nMESSAGE': '1',
    'Pass "Edit"': '2',
    实现发送消息功能: '3',
    'Send a mess, credit the editor': '',
    Search: '',
    'Feature #4': '',
  },
);

test.each([
  ['Revert "Send"', true],
  ['Reapply "Send"', true],
  ['revert(ui): send', true],
  ['Undo sending\n\nThis reverts commit 1234567abc.', true],
  ['fixup! Send', true],
  ['squash! Send', true],
  ['amend! Send', true],
  ['Tidy\n\nNo-Feature: logging', true],
  ['Tidy\r\n\r\nno-feature: 整理日志\r\n', true],
  ['Revert the colour of the button', false],
  ['Apply a fixup! Send', false],
  ['Merge the two forms', false],
  ['Tidy\n\nNo-Feature:', false],
  ['Tidy\n\nNo-Feature:\nlogging', false],
  ['Tidy\n\nNo-Feature: <reason>', false],
  ['Tidy\n\nNo-Feature: TODO', false],
  ['Explain the No-Feature: trailer', false],
])('%j excuses a commit from citing: %s', (message, excused) => {
  expect(excusesCitation(message)).toBe(excused);
});

test.each([
  ['F015-F018', ''],
  ['F015-017, F018', 'F018'],
  ['F015/016', 'F015 F016'],
  ['F015..F017/018', 'F018'],
  ['Tests #25 & #26', '25 26'],
  ['Features 25-26 and 27', '27'],
])('%j names %j outside a range', async (message, labels) => {
  const features = await featuresIn(withIds('F015', 'F016', 'F017', 'F018', 25, 26, 27));
  const named = features.filter(citationReader(features)(message).names);
  expect(named.map(({ label }) => label).join(' ')).toBe(labels);
});
