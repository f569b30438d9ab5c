// A replay parses only what changed in a list. That must never show in a result.

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { linesInList } from '../../src/features/lines.ts';
import { reparseText } from '../../src/support/json-reparse.ts';
import { parseText } from '../../src/support/parse-json.ts';
import { listOf } from '../support/lists.ts';
import { feature } from '../support/repo.ts';

const read = (text, previous = undefined) => listOf(text, undefined, previous);

const SHAPES = {
  array: (features) => features,
  keyed: (features) => ({ features: Object.fromEntries(features.map((one, index) => [99 - index, one])) }),
  phases: (features) => ({ phases: [{ features: features.slice(0, 5) }, { features: features.slice(5) }] }),
};

/** The list after enough steady versions for its spans to be known. */
async function steady(text) {
  let list = await read(text);
  for (let version = 1; version < 7; version++) list = await read(text, list);
  expect(list.spans).toHaveLength(list.features.length);
  return list;
}

const outline = (list) =>
  'cause' in list
    ? list
    : {
        features: list.features,
        duplicateKeys: list.duplicateKeys,
        lines: linesInList(
          list,
          list.features.slice(0, 12).map((one) => ({ feature: one, at: ['passes'] })),
        ),
      };

test('any edit of a steady list reads as it does from scratch', async () => {
  const scrap = fc.constantFrom('', ',', '"', '\\', '{', '}', '[', ']', 'null', '\n', '"passes":true,', '{},', 'é');
  const edit = fc.record({ at: fc.nat(), cut: fc.nat(120), scrap, copies: fc.boolean(), whole: fc.boolean() });
  const layout = fc.constantFrom('', '  ', '\t');
  let reparsed = 0;
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...Object.values(SHAPES)),
      layout,
      fc.array(edit, { minLength: 1, maxLength: 3 }),
      async (shape, indentation, edits) => {
        const features = Array.from({ length: 12 }, (_, index) => feature(`F-${index}`, { steps: [{}, '試す'] }));
        let text = JSON.stringify(shape(features), null, indentation);
        let list = await steady(text);
        for (const { at, cut, scrap, copies, whole } of edits) {
          const place = at % text.length;
          const { start, end } = list.spans[at % list.spans.length] ?? { start: 0, end: 0 };
          const source = list.text.slice(start, end);
          if (whole) text = text.replace(source, copies ? `${source},${source}` : source.replace('false', 'true'));
          else text = text.slice(0, place) + (copies ? source : scrap) + text.slice(place + (cut > 60 ? cut - 60 : 0));
          const next = await read(text, list);
          expect(outline(next)).toEqual(outline(await read(text)));
          if ('cause' in next) continue;
          if (next.spans.length > 0) reparsed++;
          list = next;
        }
      },
    ),
    { seed: 7, numRuns: 600 },
  );
  expect(reparsed).toBeGreaterThan(200);
});

test.each([
  ['inside a string', '["{}"]'],
  ['inside a key', '[{"{}":1}]'],
  ['as the whole text', '{}'],
  ['beside a null of its own', '[null,{},null]'],
  ['under a repeated key', '{"a":{},"a":1}'],
  ['deeper than the limit', `${'['.repeat(64)}{}${']'.repeat(64)}`],
])('a known object that reappears %s changes no result', async (_where, text) => {
  const earlier = { text: '[{}]', spans: [{ value: {}, start: 1, end: 3, depth: 1 }] };
  const { spans: _spans, ...document } = await reparseText(text, earlier);
  expect(document).toEqual(await parseText(text));
});
