import fc from 'fast-check';
import { expect, test } from 'vitest';
import { codeBlock, codeSpan, prose, section } from '../../src/report/markdown-text.ts';

const pieces = ['`', '```', '\n', '\r', ' ', '\\', '<b>', '@team', '[a](b)', '|', '# ', '界', '\x1b[31m'];
const awkward = fc.array(fc.constantFrom(...pieces), { maxLength: 30 }).map((parts) => parts.join(''));
const holds = (property) => fc.assert(property, { seed: 1, numRuns: 300 });

// In CommonMark, only a run of backticks as long as the opening one can end a span or a block.
test('no text can end its code span', () => {
  holds(
    fc.property(awkward, (text) => {
      const [, open, inside, close] = /^(`+)([^`](?:.*[^`])?)(`+)$/.exec(codeSpan(text));
      expect(close).toBe(open);
      expect(inside).not.toContain(open);
    }),
  );
});

test('no text can end its code block', () => {
  holds(
    fc.property(awkward, (text) => {
      const [, fence, inside] = /^(`{3,})text\n(.*)\n\1$/s.exec(codeBlock(text));
      expect(inside).not.toContain(fence);
    }),
  );
});

test('prose has no markup', () => {
  expect(prose('HTTP 502:\n<b>[x](y)</b> `z`')).toBe('HTTP 502: \\<b\\>\\[x\\](y)\\</b\\> \\`z\\`');
});

test('a section fits its room and accounts for every item', () => {
  holds(
    fc.property(fc.array(awkward, { minLength: 1 }), fc.integer({ min: 50, max: 400 }), (items, bytes) => {
      const text = section('Items', items, (item) => `- ${codeSpan(item)}`, bytes);
      expect(Buffer.byteLength(text)).toBeLessThanOrEqual(bytes);
      const shown = text.match(/^- /gm)?.length ?? 0;
      expect(shown + Number(/^… and (\d+) more/m.exec(text)?.[1] ?? 0)).toBe(items.length);
    }),
  );
});
