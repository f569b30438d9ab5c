import fc from 'fast-check';
import { expect, test } from 'vitest';
import { scratch } from '../support/repo.ts';
import { CONFIG, HANDOFF, importCommits, LIST, rangeVerdict, stagedVerdict, waiver } from '../support/tables.ts';

const SEED = 20260301;
const holds = (numRuns, ...parts) => fc.assert(fc.asyncProperty(...parts), { seed: SEED, numRuns });

const WORDS = ['Send', 'Edit', '发送', 'Поиск', 'Café "menu"', '🚀'];
const PROOF = 'npm test: 3 passed';

/** A list, with or without IDs. `tag` is a field of the team's own, by which a test follows a feature. */
const lists = fc
  .tuple(fc.boolean(), fc.array(fc.tuple(fc.constantFrom(...WORDS), fc.boolean()), { minLength: 2, maxLength: 6 }))
  .map(([hasIds, rows]) =>
    rows.map(([word, passes], tag) => ({
      tag,
      id: hasIds ? `F-${tag}` : undefined,
      description: `${word} ${tag}`,
      steps: [`Try ${tag}`, 'See it'],
      passes,
      evidence: passes ? PROOF : undefined,
    })),
  );

const EDITS = {
  remove: () => [],
  reword: (entry) => ({ ...entry, description: `${entry.description} or so` }),
  dropStep: (entry) => ({ ...entry, steps: entry.steps.slice(0, 1) }),
  tick: (entry) => ({ ...entry, passes: true }),
  reopen: (entry) => ({ ...entry, passes: false }),
  prove: (entry) => ({ ...entry, passes: true, evidence: `${PROOF} again` }),
  annotate: (entry) => ({ ...entry, notes: `${entry.notes} and more` }),
  keep: (entry) => entry,
};
const edits = (...kinds) => fc.record({ kind: fc.constantFrom(...kinds), tag: fc.nat(5) });
const anyEdits = fc.array(edits(...Object.keys(EDITS)), { maxLength: 4 });
const edited = (entries, ...steps) =>
  steps.reduce((list, { kind, tag }) => list.flatMap((one) => (one.tag === tag ? EDITS[kind](one) : one)), entries);

const SHAPES = [
  (entries) => entries,
  (entries) => ({ features: entries }),
  (entries) => ({ project: 'Chat', userStories: entries }),
  (entries) => ({ phases: [{ features: entries.slice(0, 1) }, { features: entries.slice(1) }] }),
];
const layouts = fc.record({
  shape: fc.nat(SHAPES.length - 1),
  order: fc.array(fc.nat(9), { minLength: 6, maxLength: 6 }),
  reversedKeys: fc.boolean(),
  indent: fc.constantFrom('', '  ', '\t'),
  newline: fc.constantFrom('\n', '\r\n'),
  bom: fc.constantFrom('', '\ufeff'),
});

function saved(entries, { shape, order, reversedKeys, indent, newline, bom }) {
  const arranged = entries
    .toSorted((left, right) => order[left.tag] - order[right.tag])
    .map((entry) => (reversedKeys ? Object.fromEntries(Object.entries(entry).reverse()) : entry));
  return bom + JSON.stringify(SHAPES[shape](arranged), null, indent).replaceAll('\n', newline);
}

const start = (list) => ({ files: { [LIST]: list, [CONFIG]: { commands: {} }, [HANDOFF]: 'Start\n' } });

function judged(repo, versions, options) {
  const [first, ...later] = versions;
  const commits = [start(first), ...later.map((list) => ({ files: { [LIST]: list } }))];
  // Each history has a branch of its own, as fast-import would continue an existing one.
  const shas = importCommits(
    repo,
    commits.map((commit) => ({ ...commit, message: 'Work' })),
    `run-${repo.runs++}`,
  );
  return rangeVerdict(repo, shas[0], shas.at(-1), options);
}
const histories = () => Object.assign(scratch(), { runs: 0 });

/** Positions and lines move with the layout, so a feature with no ID is known by its text. */
const summary = ({ findings }) => findings.map((one) => `${one.rule} ${one.featureText ?? one.feature}`).sort();

test('reformatting or reordering a list changes no verdict', async () => {
  const repo = histories();
  await holds(50, lists, anyEdits, layouts, layouts, async (before, steps, earlier, later) => {
    const after = edited(before, ...steps);
    const plain = await judged(repo, [before, after]);
    const arranged = await judged(repo, [saved(before, earlier), saved(after, later)]);
    expect(summary(arranged)).toEqual(summary(plain));
  });
});

const FAULTS = {
  remove: 'features-kept',
  reword: 'definitions-frozen',
  dropStep: 'definitions-frozen',
  tick: 'evidence',
};
const harmless = fc.array(
  fc.record({ edit: edits('annotate', 'prove', 'keep'), layout: layouts, broken: fc.boolean() }),
  { maxLength: 3 },
);

test('a removal, rewording or unproven pass is found, however it is spread over commits', async () => {
  const repo = histories();
  const faults = fc.constantFrom(...Object.keys(FAULTS));
  await holds(60, lists, faults, harmless, harmless, layouts, async (entries, kind, earlier, later, layout) => {
    let list = entries.with(0, { ...entries[0], passes: false, evidence: undefined });
    const { id, description } = list[0];
    const versions = [list];
    const fault = { edit: { kind, tag: 0 }, layout, broken: later.length > 0 };
    for (const step of [...earlier, fault, ...later, { edit: { kind: 'keep' }, layout }]) {
      if (step === fault || step.edit.tag !== 0) list = edited(list, step.edit);
      versions.push(saved(list, step.layout) + (step.broken ? ',' : ''));
    }
    for (const options of [{}, { netOnly: true }]) {
      const { findings } = await judged(repo, versions, options);
      const found = findings.filter(({ rule }) => Object.values(FAULTS).includes(rule));
      expect(found.map(({ rule }) => rule)).toEqual([FAULTS[kind]]);
      expect(id ? found[0].feature : found[0].featureText).toContain(id ?? description);
    }
  });
});

const otherFiles = fc
  .subarray([
    { [HANDOFF]: 'Sending works.\n' },
    { 'src/send.test.js': "it.only('sends');\ndebugger;\n" },
    { [CONFIG]: { commands: {}, rules: { evidence: 'off' } } },
    waiver('features-kept', 'F-1'),
  ])
  .map((parts) => Object.assign({}, ...parts));
const messages = fc.constantFrom('Work', 'F-0: work', 'Features #1-2', 'Tidy\n\nNo-Feature: logs', 'Revert "Work"');

test('the staged verdict equals the verdict on the commit once made', async () => {
  await holds(40, lists, anyEdits, layouts, otherFiles, messages, async (before, steps, layout, files, message) => {
    const repo = scratch();
    const [base] = importCommits(repo, [start(before)]);
    repo.git('reset', '-q', '--hard');
    repo.stage({ ...files, [LIST]: saved(edited(before, ...steps), layout) });
    const staged = await stagedVerdict(repo, message);
    const made = await rangeVerdict(repo, base, repo.commit(message), { midShift: true });
    // A fix names the commit to compare with, once there is one.
    const comparable = ({ findings }) => findings.map(({ commit: _commit, fix: _fix, ...finding }) => finding);
    expect(comparable(made)).toEqual(comparable(staged));
  });
});
