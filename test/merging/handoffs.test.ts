import { describe, expect, test } from 'vitest';
import { withNote } from '../../src/handoff/fold.ts';
import { HANDOFF } from '../support/tables.ts';
import { merge } from './support.ts';

/** A bar stands for a line break. */
const text = (lines) => `${lines.replaceAll('|', '\n')}\n`;
const block = (line) => `<!-- harness-gate:generated -->|${line}|<!-- /harness-gate:generated -->`;

describe('a handoff', () => {
  test.each(
    Object.entries({
      'keeps what both sides wrote in a section, and drops what they replaced': [
        '# H||## Risks||None.||## Next||F-1',
        '# H||## Risks||- Login is slow||## Next||F-2',
        '# H||## Risks||- Search loses accents||## Next||F-2',
        '# H||## Risks||- Login is slow|- Search loses accents||## Next||F-2',
      ],
      'keeps a new risk in a section that the other side removed': [
        '## Risks|- a|## Next|x',
        '## Next|x',
        '## Risks|- a|- b|## Next|x',
        '## Risks|- b||## Next|x',
      ],
      'keeps a line out of the section that the other side added': [
        '## Risks|- a',
        '## Risks|- a|### Old|- o',
        '## Risks|- a|- b',
        '## Risks|- a|- b|### Old|- o',
      ],
      'joins a section that both sides added': ['# H', '# H|## Risks|- a', '# H|## risks|- b', '# H|## Risks|- a|- b'],
      'follows a section that was moved or dated': [
        '## Risks 1|- a|## Next|x',
        '## Next|x|## Risks 2|- a',
        '## Risks 1|- a|- b|## Next|x',
        '## Next|x|## Risks 2|- a|- b',
      ],
      'keeps two new titles over one set of sections': [
        '# Day 1|## Risks|- a',
        '# Day 2|## Risks|- b',
        '# Day 3|## Risks|- c',
        '# Day 2|# Day 3|## Risks|- b|- c',
      ],
      'keeps details under their point': [
        '## R|- a|- b',
        '## R|- a|  - x|- b',
        '## R|- a|  - y|- b',
        '## R|- a|  - x|  - y|- b',
      ],
      'keeps fenced blocks whole': [
        '## Run|```|a|```',
        '## Run|```|a|# b|```',
        '## Run|```|a||c|```',
        '## Run|```|a|# b|```|```|a||c|```',
      ],
      'keeps log entries apart': [
        '## Session 1|x|### Tests|pass',
        '## Session 1|x|### Tests|pass|## Session 2|y|### Tests|pass',
        '## Session 1|x|### Tests|pass|## Session 2|z|### Tests|pass',
        '## Session 1|x|### Tests|pass|## Session 2|y|### Tests|pass|## Session 2|z|### Tests|pass',
      ],
      'keeps the entries of a plain log whole': [
        'x|pass|---',
        'y|pass|---|x|pass|---',
        'z|pass|---|x|pass|---',
        'y|pass|---|z|pass|---|x|pass|---',
      ],
      'writes an entry that both sides have once': ['x', 'x|y|pass', 'x|y|pass|z|pass', 'x|y|pass|z|pass'],
      'is never left with an empty section': ['## R|- a|- b', '## R|- a', '## R|- b', '## R|- a'],
      'has one generated block': [
        '## A|a',
        `## A|a|${block(1)}`,
        `## A|a|## B|b|${block(2)}`,
        `## A|a|${block(2)}|## B|b|`,
      ],
    }),
  )('%s', async (_name, versions) => {
    const [base, ours, theirs, expected] = versions.map(text);
    expect(await merge(base, ours, theirs, HANDOFF)).toEqual({ text: expected, conflicts: [] });
    const saved = (version) => `\uFEFF${version.replaceAll('\n', '\r\n')}`;
    expect((await merge(saved(base), saved(ours), saved(theirs), HANDOFF)).text).toBe(saved(expected));
  });

  test('in JSON keeps the items of both sides, and conflicts over a single value', async () => {
    const { text } = await merge({ risks: ['a'] }, { risks: ['b'] }, { risks: ['c'], next: 'x' }, 'progress.json');
    expect(JSON.parse(text)).toEqual({ risks: ['b', 'c'], next: 'x' });
    expect((await merge({ next: 'a' }, { next: 'b' }, { next: 'c' }, 'progress.json')).conflicts).toHaveLength(1);
  });
});

test.each([
  [
    '# H||## Risks||- a||## Next||x',
    `# topic||## Next||y||## Risks||- b|- a||${block(1)}`,
    '# H||## Risks||- b|- a||## Next||x||y',
  ],
  ['# H||## Risks||- a', '# Risks|- b|# Ideas|## Later|i', '# H||## Risks||- a|- b||## Ideas||### Later|i'],
  ['# H||## Risks||- a', 'Search is slow.', '# H||## Risks||- a||## From topic|Search is slow.'],
  ['# H||## Risks||- a', '# Search is half done', '# H||## Risks||- a||## From topic: Search is half done'],
  ['', '## Risks|- b', '# Session Handoff||## Risks|- b'],
])('a note is folded into %j: %j', (handoff, note, expected) => {
  expect(withNote(text(handoff), text(note), 'topic')).toBe(text(expected));
});
