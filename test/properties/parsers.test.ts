import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { citationReader } from '../../src/features/citations.ts';
import { excusesCitation } from '../../src/features/exemptions.ts';
import { problemsIn } from '../../src/features/problems.ts';
import { batchParser } from '../../src/git/batch-parser.ts';
import { parseCommits } from '../../src/git/commits.ts';
import { parseDiffs } from '../../src/git/diff.ts';
import { parseTree } from '../../src/git/trees.ts';
import { gainsText } from '../../src/handoff/gain.ts';
import { filledSections } from '../../src/handoff/sections.ts';
import { featuresIn, listOf } from '../support/lists.ts';
import { feature } from '../support/repo.ts';
import { unnamed } from '../support/tables.ts';

const holds = (...parts) => {
  const check = parts.pop();
  return fc.assert(
    fc.asyncProperty(...parts, async (...values) => void (await check(...values))),
    { seed: 20260301, numRuns: 400 },
  );
};

const anyText = fc.string({ unit: 'binary', maxLength: 12 });
/** Mostly the pieces that a parser looks for, as random characters would rarely get past its first check. */
const madeOf = (...pieces) =>
  fc
    .array(fc.oneof({ weight: 9, arbitrary: fc.constantFrom(...pieces) }, anyText), { size: 'medium' })
    .map((parts) => parts.join(''));

describe('citations', () => {
  const messages = madeOf(
    'F',
    'F-',
    'f-1',
    '1',
    '12',
    '007',
    '9'.repeat(15),
    '-',
    '..',
    ' ',
    ',',
    '/',
    '#',
    'feature',
    ' to ',
    '功能',
    '\n',
    'No-Feature:',
    '(',
  );
  const entries = [...['F-1', 'F-12', 1, 12, '007', '1.2', '(.*'].map((id) => feature(id)), unnamed('Send')];

  test('a message cites some feature exactly if it cites one of them', async () => {
    const features = await featuresIn(entries);
    const read = citationReader(features);
    await holds(messages, (message) => {
      const citations = read(message);
      expect(citations.citesAny()).toBe(features.some(citations.cites));
    });
  });

  test('a citation or a trailer counts whatever follows it', async () => {
    const features = await featuresIn(entries);
    await holds(messages, async (noise) => {
      expect(citationReader(features)(`[F-12] ${noise}`).cites(features[1])).toBe(true);
      expect(excusesCitation(`${noise}\n\nNo-Feature: logging\n${noise}`)).toBe(true);
    });
  });

  test('any ID is cited by itself', async () => {
    const ids = fc.string({ unit: 'grapheme', minLength: 1, maxLength: 8 }).filter((id) => !/^[\s\d]*$/.test(id));
    await holds(ids, async (id) => {
      const features = await featuresIn([feature(id)]);
      expect(citationReader(features)(id).cites(features[0])).toBe(true);
    });
  });
});

describe('handoff text', () => {
  const handoffs = madeOf(
    '\n',
    '\r\n',
    '# ',
    '## Next',
    'Next:',
    '```',
    '~~~',
    '---',
    '<!--',
    '-->',
    '<!-- harness-gate:generated -->',
    '2026-03-01',
    '10:30',
    ' ',
    'word',
    '发送',
    '{',
    '<',
    '>',
  );

  test('line endings and blank lines gain nothing, and a new sentence does', async () => {
    await holds(handoffs, (text) => {
      expect(gainsText(text, `\n${text.replace(/\r?\n/g, '\r\n\r\n')}`)).toBe(false);
      expect(gainsText(text, `Zebras cross here.\n${text}`)).toBe(true);
    });
  });

  test('a section at the top is found and filled, whatever follows it', async () => {
    await holds(handoffs, (text) => {
      expect(filledSections(`# Next\n\nEdit.\n\n${text}`, ['Next']).get('Next')).toBe(true);
    });
  });
});

describe('lists', () => {
  const keys = fc.constantFrom(
    'features',
    'tasks',
    'id',
    'name',
    'steps',
    'passes',
    'status',
    'evidence',
    'depends_on',
    '__proto__',
    'toString',
  );
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom(null, true, 1, 'done', ''),
      fc.array(tie('value'), { maxLength: 3 }),
      fc.dictionary(keys, tie('value'), { maxKeys: 5 }),
    ),
  }));
  const texts = fc.oneof(
    value.map((one) => JSON.stringify(one)),
    madeOf('{', '}', '[', ']', '"', ':', ',', '"id"', '\\', '1'),
  );

  test('any text is a list whose problems have a fix, or has a cause', async () => {
    await holds(texts, async (text) => {
      const list = await listOf(text);
      const explanations = 'cause' in list ? [list.cause] : problemsIn([list]).map(({ fix }) => fix);
      for (const explanation of explanations) expect(explanation).toMatch(/^[a-z]+ /);
    });
  });
});

describe('git output', () => {
  const oids = fc.uint8Array({ minLength: 20, maxLength: 20 }).map((bytes) => Buffer.from(bytes).toString('hex'));
  const OID = 'ab'.repeat(20);
  const awkward = madeOf(
    '\n',
    ' ',
    ':',
    `commit ${OID}\n`,
    `${OID} ${OID}\n`,
    ':100644 100644 ',
    `${OID} blob 3\n`,
    '100644 ',
    'é',
  );
  const fields = awkward.map((text) => text.replaceAll('\0', ''));
  const few = (item) => fc.array(item, { maxLength: 4 });

  test('diffs are read back, whatever the paths hold', async () => {
    const maybe = fc.option(oids, { nil: undefined });
    const changes = fc.record({ path: fields, before: maybe, after: oids, isFile: fc.boolean() });
    const line = ({ path, before, after, isFile }) =>
      `:${before ? '100644' : '000000'} ${isFile ? '100755' : '120000'} ${before ?? '0'.repeat(40)} ${after} M\0${path}\0`;
    await holds(few(few(changes)), (diffs) => {
      expect(parseDiffs(diffs.map((diff) => `${OID} ${OID}\n${diff.map(line).join('')}`).join(''))).toEqual(diffs);
    });
  });

  test('commits are read back, whatever the messages hold', async () => {
    const commits = fc.record({ sha: oids, tree: oids, time: fc.nat(), parents: few(oids), message: fields });
    const record = ({ sha, tree, time, parents, message }) =>
      `commit ${sha}\n${tree} ${time} ${parents.join(' ')}\n${message}\0\n`;
    await holds(few(commits), (all) => expect(parseCommits(all.map(record).join(''))).toEqual(all));
  });

  test('trees are read back, whatever the names and IDs hold', async () => {
    const MODES = { file: '100644', folder: '40000', other: '160000' };
    const entries = fc.tuple(fields, fc.record({ kind: fc.constantFrom(...Object.keys(MODES)), oid: oids }));
    await holds(few(entries), (all) => {
      const bytes = all.flatMap(([name, { kind, oid }]) => [
        Buffer.from(`${MODES[kind]} ${name}\0`),
        Buffer.from(oid, 'hex'),
      ]);
      expect(parseTree(Buffer.concat(bytes), 20)).toEqual(new Map(all));
    });
  });

  const LIMIT = 60;
  function inChunks(output, size) {
    const objects = [];
    const feed = batchParser(
      () => LIMIT,
      (object) => objects.push(object),
    );
    for (let start = 0; start < output.length; start += size) feed(output.subarray(start, start + size));
    return objects;
  }

  test('objects are read back from chunks of any size, without the bytes of large ones', async () => {
    const blobs = fc.option(awkward.map((text) => Buffer.from(text)));
    await holds(few(blobs), fc.integer({ min: 1, max: 200 }), (all, size) => {
      const output = all
        .map((bytes) => (bytes ? `${OID} blob ${bytes.length}\n${bytes}\n` : 'main:a b missing\n'))
        .join('');
      const expected = (bytes) => ({
        oid: OID,
        type: 'blob',
        size: bytes.length,
        bytes: bytes.length > LIMIT ? undefined : bytes,
      });
      expect(inChunks(Buffer.from(output), size)).toEqual(all.map((bytes) => (bytes ? expected(bytes) : undefined)));
    });
  });

  test('output that is not from git yields no more records than it has separators', async () => {
    await holds(fc.array(awkward, { maxLength: 4 }), (parts) => {
      const output = parts.join('\0');
      const bytes = Buffer.from(output);
      const counts = [
        parseDiffs(output).flat().length,
        parseCommits(output).length,
        parseTree(bytes, 20).size,
        inChunks(bytes, 7).length,
      ];
      expect(Math.max(...counts)).toBeLessThan(output.split(/[\0\n]/).length);
    });
  });
});
