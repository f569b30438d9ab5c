import { expect, test } from 'vitest';
import { realEvidence } from '../../src/features/evidence.ts';

test.each([
  ...[
    '',
    ' ',
    '-',
    '...',
    '✅',
    'done',
    'Done!',
    'DONE ✅',
    'ｄｏｎｅ',
    'TODO',
    'tbd',
    'xxx',
    'n/a',
    'N.A.',
    'none',
    'ok',
    'yes',
    'true',
  ],
  ...[
    'works',
    'It works.',
    'works as expected',
    'verified',
    'Manually tested',
    'All tests pass',
    'LGTM',
    'see above',
    'trust me',
  ],
  ...[
    '2026-03-01',
    'done 2026-03-01T10:00:00Z',
    'Verified (1 March 2026)',
    '<what you ran and what you saw>',
    '"<evidence>"',
  ],
  ...['已完成', '测试通过', '完了', '완료', 'hecho', 'Готово'],
])('%j is a placeholder', (text) => {
  expect(realEvidence(text)).toEqual([]);
});

test.each([
  'pr:397',
  '3f2a9c1',
  'npm test: 14 passed',
  'Done: curl /health gave 200',
  'The TODO list shows the new item',
  'Empty cells show N/A',
  'screenshots/send.png',
  '<https://ci.example.com/runs/41>',
  '页面上的 <script> 显示为文本',
  'Открыл страницу, сообщение отправлено',
])('%j is evidence', (text) => {
  expect(realEvidence(text)).toEqual([text]);
});
