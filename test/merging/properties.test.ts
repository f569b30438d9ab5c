// Random honest work on two or three sides, in every shape of list. The sides are merged in memory many times, and by
// git itself a few times, where the gate then judges the whole history.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { featuresIn } from '../support/lists.ts';
import { found, HANDOFF, LIST } from '../support/verdicts.ts';
import { merge, withDriver } from './support.ts';

const SEED = 20_270_104;

const plain = ({ id, text, done, extra }) => ({ id, description: text, passes: done, ...extra });
const unnamed = (model) => ({ ...plain(model), id: undefined });
const worded = ({ id, text, done, extra }) => ({ id, title: text, status: done ? 'done' : 'pending', ...extra });
const numbered = (model) => ({ ...worded(model), id: Number(model.id.slice(2)) });
const inGroup = (models, group) => models.filter((model) => model.group === group);
const keyed = (models) => Object.fromEntries(models.map((model) => [model.id, unnamed(model)]));

const SHAPES = {
  'a bare array': (models) => models.map(plain),
  'no IDs': (models) => models.map(unnamed),
  'under features': (models) => ({ project: 'Chat', features: models.map(plain), meta: { owner: 'web' } }),
  'user stories': (models) => ({ userStories: models.map(plain) }),
  'status words and integer IDs': (models) => ({ items: models.map(numbered) }),
  'keyed by ID': (models) => ({ $schema: 'list.json', ...keyed(models) }),
  'keyed under features': (models) => ({ features: { _comment: 'Keep sorted', ...keyed(models) } }),
  'named groups': (models) => ({
    phases: [0, 1].map((n) => ({ name: `Phase ${n}`, features: inGroup(models, n).map(worded) })),
  }),
  'nameless groups without IDs': (models) => ({
    phases: [0, 1].map((n) => ({ features: inGroup(models, n).map(unnamed) })),
  }),
  'arrays by category': (models) => ({
    features: { ui: inGroup(models, 0).map(plain), api: inGroup(models, 1).map(plain) },
  }),
  'tags and subtasks': (models) => ({
    master: {
      tasks: [0, 1].map((n) => ({
        id: n + 1,
        title: `Task ${n}`,
        status: 'pending',
        subtasks: inGroup(models, n).map(numbered),
      })),
    },
  }),
};

const STYLES = [
  (value) => `${JSON.stringify(value, null, 2)}\n`,
  (value) => JSON.stringify(value, null, '\t'),
  (value) => `\uFEFF${JSON.stringify(value, null, 4)}\n`.replaceAll('\n', '\r\n'),
  (value) => JSON.stringify(value),
];

const model = (n, group = n % 2) => ({ id: `F-${n}`, text: `Thing ${n} works`, done: false, group, extra: {} });
const START = Array.from({ length: 6 }, (_, n) => model(n + 1));
const edit = fc.record({
  kind: fc.constantFrom('pass', 'pass', 'add', 'insert', 'note', 'step', 'block'),
  at: fc.nat(5),
});
const work = fc.record({
  style: fc.constantFrom(...STYLES),
  sides: fc.array(fc.array(edit, { minLength: 1, maxLength: 5 }), { minLength: 2, maxLength: 3 }),
});

/** A side passes, blocks or extends only the features that it has claimed, but may note something on any of them. */
function applied(models, edits, side, sideCount, withRecords) {
  const result = structuredClone(models);
  const claimed = START.filter((_, at) => at % sideCount === side);
  for (const [turn, { kind, at }] of edits.entries()) {
    const find = ({ id }) => result.find((one) => one.id === id);
    const own = find(claimed[at % claimed.length]);
    const fresh = model(100 * (side + 1) + turn, at % 2);
    if (kind === 'add') result.push(fresh);
    else if (kind === 'insert') result.splice(result.indexOf(find(START[at])), 0, fresh);
    else if (kind === 'note') find(START[at]).extra[`note_${side}`] = { text: `größer ${turn}`, tags: [turn] };
    else if (own.done || own.extra.blocked_reason) continue;
    else if (kind === 'step') own.extra.steps = [...(own.extra.steps ?? []), `Check ${turn}`];
    else if (kind === 'block') own.extra.blocked_reason = 'Needs a key from the payments team';
    else {
      own.done = true;
      own.extra.evidence = `ran the test of ${own.text}: 3 passed`;
      if (withRecords) own.extra.proof = { level: 'proven', tests: [`a.test.js > ${own.id}`] };
    }
  }
  return result;
}

const entriesOf = async (text) =>
  (await featuresIn(text)).map(({ entry: { subtasks: _subtasks, ...entry }, at }) => ({
    entry,
    group: at.slice(0, -1).join(),
  }));
const byText = (entries) => Object.fromEntries(entries.map((one) => [one.entry.description ?? one.entry.title, one]));

/** The merged list must be what doing all the sides' work in turn gives, in the file's own style and each side's order. */
async function expectAllOf(text, sideTexts, inTurn, style) {
  const entries = await entriesOf(text);
  expect(byText(entries)).toEqual(byText(await entriesOf(inTurn)));
  expect(entries).toHaveLength((await entriesOf(inTurn)).length);
  if (style !== STYLES.at(-1)) expect(text).toBe(style(JSON.parse(text.trim())));
  for (const sideText of sideTexts) {
    const order = Object.keys(byText(await entriesOf(sideText)));
    expect(Object.keys(byText(entries)).filter((title) => order.includes(title))).toEqual(order);
  }
}

function versionsOf(shape, { style, sides }, withRecords) {
  const write = (models) => style(shape(models));
  const apply = (models, edits, side) => applied(models, edits, side, sides.length, withRecords);
  return {
    base: write(START),
    texts: sides.map((edits, side) => write(apply(START, edits, side))),
    inTurn: write(sides.reduce(apply, START)),
  };
}

const handoffOf = (side) =>
  `# Handoff\n\n## Risks\n\n- An old risk\n- Risk number ${side} is open\n\n## Next\n\nStep ${side}.\n`;

describe.each(Object.entries(SHAPES))('%s', (name, shape) => {
  test('nothing is lost, and the formatting stays', () =>
    fc.assert(
      fc.asyncProperty(work, async (random) => {
        const { base, texts, inTurn } = versionsOf(shape, random, true);
        let merged = texts[0];
        for (const text of texts.slice(1)) {
          const result = await merge(base, merged, text);
          expect(result.conflicts).toEqual([]);
          merged = result.text;
        }
        await expectAllOf(merged, texts, inTurn, random.style);
      }),
      { seed: SEED, numRuns: 80 },
    ));

  test('git merges and rebases it, and the verdict is clean', async () => {
    const [random] = fc.sample(
      work.filter(({ sides }) => sides.length === 3),
      { seed: SEED + name.length, numRuns: 1 },
    );
    const { base, texts, inTurn } = versionsOf(shape, random, false);
    // These rules are about single commits, and each side's work is put in one here.
    const rules = { 'one-feature': 'off', 'message-cites': 'off' };
    const repo = withDriver({
      [LIST]: base,
      [HANDOFF]: handoffOf('zero'),
      'harness-gate.json': { commands: {}, rules },
    });
    const start = repo.git('rev-parse', 'HEAD');
    for (const [side, text] of texts.entries()) {
      repo.git('checkout', '-q', '-b', `side-${side}`, start);
      repo.commit(`Work on side ${side}`, { [LIST]: text, [HANDOFF]: handoffOf(side) });
    }
    repo.git('rebase', 'side-1');
    repo.git('merge', '--no-edit', 'side-0');
    await expectAllOf(repo.read(LIST), texts, inTurn, random.style);
    for (const side of texts.keys()) expect(repo.read(HANDOFF)).toContain(`Risk number ${side} is open`);
    expect(found(repo.report('check', `${start}..HEAD`))).toEqual([]);
  });
});

test('no line that a side wrote in a handoff is lost, however the sides rearrange it', () => {
  const line = fc.constantFrom(
    '# Title',
    '## Risks',
    '## Next',
    '## Session 2',
    '### Detail',
    '- a',
    '- b',
    '  - c',
    'text',
    '',
    '---',
  );
  const changes = fc.array(
    fc.tuple(
      fc.nat(15),
      fc.nat(3),
      fc.array(fc.oneof(line, fc.constantFrom('- new', '## new', '  new')), { maxLength: 3 }),
    ),
    { maxLength: 4 },
  );
  return fc.assert(
    fc.asyncProperty(fc.array(line, { maxLength: 15 }), changes, changes, async (base, ...sides) => {
      let written = 0;
      const [ours, theirs] = sides.map((splices) =>
        splices.reduce(
          (all, [at, count, added]) =>
            all.toSpliced(at, count, ...added.map((one) => one.replace('new', () => `new ${'x'.repeat(++written)}`))),
          base,
        ),
      );
      const { text } = await merge(...[base, ours, theirs].map((all) => `${all.join('\n')}\n`), HANDOFF);
      const merged = text.split('\n');
      expect(merged).toEqual(expect.arrayContaining([...ours, ...theirs].filter((one) => one && !base.includes(one))));
      expect([...ours, ...theirs, '']).toEqual(expect.arrayContaining(merged));
    }),
    { seed: SEED, numRuns: 2000 },
  );
});
