import { expect, test } from 'vitest';
import { filledSections } from '../../src/handoff/sections.ts';

function stateOf(text, name = 'Next Best Step') {
  const filled = filledSections(text, [name]);
  if (!filled.has(name)) return 'missing';
  return filled.get(name) ? 'filled' : 'unfilled';
}

const TITLE = '## Next Best Step\n';
const CASES = {
  filled: [
    `${TITLE}Edit.`,
    `${TITLE}Nothing.`,
    `${TITLE}Finish the TODO list page.`,
    `${TITLE}### Soon\nEdit.`,
    `${TITLE}Run:\n\`\`\`sh\nnpm test\n\`\`\``,
    `${TITLE}\`\`\`npm test\`\`\``,
    `\`\`\`npm test\`\`\` is green\n${TITLE}Edit.`,
    `${TITLE}\n${TITLE}Edit.`,
    '# Handoff\r## Next Best Step\rEdit.\r',
    '#\tnext best step ##\r\nEdit.\r\n',
    '### 4. 🚀 Next-Best-Step (for Monday):\nEdit.',
    '## Next Best Step 2026-03-01\nEdit.',
    'Next Best Step\n--------------\nEdit.',
    '**Next Best Step**\nEdit.',
    '- **Next best step:** Edit.',
    'NEXT BEST STEP:\n  Edit.',
    '{"nextBestStep": {"do": "Edit."}}',
  ],
  unfilled: [
    TITLE,
    `${TITLE}\n## Commands\nnpm test`,
    `${TITLE}- TBD\n- ...\n- [ ]`,
    `${TITLE}<what comes next>`,
    `${TITLE}<!-- What comes\nnext? -->`,
    `${TITLE}- Highest priority:\r\n- **Why it is next:**`,
    `${TITLE}### Soon\n\`\`\`sh\n\`\`\``,
    `${TITLE}<!-- harness-gate:generated -->\nF-2\n<!-- /harness-gate:generated -->`,
    'Next Best Step\n==============\n',
    'Next Best Step: TODO',
    '{"next_best_step": []}',
  ],
  missing: [
    '',
    '## Next Step\nEdit.',
    'The next best step is to edit.',
    `\`\`\`md\n${TITLE}Edit.\n\`\`\``,
    `<!--\n${TITLE}Edit.\n-->`,
  ],
};

test.each(Object.entries(CASES).flatMap(([state, texts]) => texts.map((text) => [text, state])))(
  'in %j the section is %s',
  (text, state) => {
    expect(stateOf(text)).toBe(state);
  },
);

test.each([
  ['## 下一步\n编辑消息', '下一步'],
  ['下一步：编辑消息', '下一步'],
  ['## СЛЕДУЮЩИЙ ШАГ\nПоиск', 'Следующий шаг'],
])('%j fills "%s"', (text, name) => {
  expect(stateOf(text, name)).toBe('filled');
});
