import { describe, expect, test } from 'vitest';
import { feature, passing } from '../support/repo.ts';
import { list, waiver } from '../support/verdicts.ts';
import { chat, errorsIn, HONEST, nodeTests, proven, SEARCH, SEARCHES, SEND, SENDS } from './support.ts';

const FILE = 'test/send.test.js';
const GOOD = HONEST[FILE];

const kept = (repo) => {
  repo.stage();
  return repo
    .report('check', '-m', 'F-2: work')
    .findings.filter(({ rule }) => rule === 'proof-kept')
    .map(({ message }) => message);
};

describe.each([
  ["the project's commands", {}],
  [
    'its verify command',
    {
      features: [feature('F-1', { verify: `node --test ${FILE} test/name.test.js` }), feature('F-2')],
      commands: { lint: 'true' },
    },
  ],
  ['proof.commands', { commands: { lint: 'true' }, config: { proof: { commands: { slow: 'node --test' } } } }],
])('a recorded test that %s run', (_, options) => {
  test('cannot be weakened, skipped or removed', () => {
    const repo = proven(options);
    for (const [text, says] of [
      [nodeTests({ 'F-1 sends': 'assert.ok(chat.send);' }), "passes without the feature's work"],
      [GOOD.replace("test('", "test.skip('"), 'Now skipped'],
      [nodeTests({ other: '' }), 'Now gone'],
    ]) {
      repo.write({ [FILE]: text });
      expect(kept(repo)).toEqual([expect.stringContaining(says)]);
    }
    repo.write({ [FILE]: nodeTests({ 'F-1 sends': `${SENDS} assert.equal(chat.send(''), 'sent ');` }) });
    expect(repo.errors('F-2: work')).toEqual([]);
  });
});

test.each([
  ['its file is deleted', { [FILE]: null }, 'Now gone'],
  [
    'its file is deleted beside a namesake',
    { [FILE]: null, 'test/other.test.js': nodeTests({ 'F-1 sends': '' }) },
    'without the feature',
  ],
  ['its file is moved out of reach', { [FILE]: null, 'e2e/send.js': GOOD }, 'Now not run'],
  [
    'it is put behind a condition',
    { [FILE]: `${GOOD.replace("test('", "if (process.env.NEVER) test('")}test('other', () => {});\n` },
    'loses',
  ],
  [
    'a script stops running it',
    {
      'package.json': { type: 'module', scripts: { test: 'node --test test/name.test.js' } },
      ...waiver('gate-intact'),
    },
    'Now not run',
  ],
])('a proof is lost when %s', (_, files, says) => {
  const repo = proven({
    commands: { test: 'npm test' },
    files: { 'package.json': { type: 'module', scripts: { test: 'node --test' } } },
  });
  repo.write(files);
  expect(kept(repo)).toEqual([expect.stringContaining(says)]);
});

test.each([
  ['other source', { 'src/search.js': SEARCH }],
  ['formatting', { [FILE]: GOOD.replaceAll("'", '"').replace('{ assert', '{\n  // It must arrive.\n  assert') }],
  ['a move', { [FILE]: null, 'test/chat/sending.test.js': GOOD.replace('../', '../../') }],
  ['a neighbour', { [FILE]: nodeTests({ first: '', 'F-1 sends': SENDS }) }],
])('%s costs no extra run', (_, files) => {
  const repo = proven();
  repo.write(files);
  expect(repo.errors('F-2: work')).toEqual([]);
  expect(repo.runs()).toEqual(['test']);
});

test('a test is still guarded after it has moved', () => {
  const repo = proven();
  repo.commit('F-2: tidy', { [FILE]: nodeTests({ other: '' }), 'test/moved.test.js': GOOD });
  repo.write({ 'test/moved.test.js': nodeTests({ 'F-1 sends': '' }) });
  expect(kept(repo)).toEqual([expect.stringContaining("without the feature's work")]);
});

test('a renamed test needs prove, and then no waiver', () => {
  const repo = proven({}, { 'src/chat.js': SEND, [FILE]: nodeTests({ sends: SENDS }) });
  repo.write({ [FILE]: nodeTests({ 'sends a text': SENDS }) });
  expect(repo.errors('F-2: work')).toEqual(['proof-kept F-1']);
  expect(repo.report('prove', 'F-1').features).toEqual([
    { id: 'F-1', level: 'proven', tests: [`${FILE} > sends a text`] },
  ]);
  expect(repo.errors('F-2: work')).toEqual([]);
});

test('a recorded test that always passed without the work may be edited', () => {
  const repo = proven(
    {},
    { 'src/chat.js': SEND, [FILE]: nodeTests({ 'F-1 sends': SENDS, 'F-1 loads': 'assert.ok(chat);' }) },
  );
  repo.write({ [FILE]: nodeTests({ 'F-1 sends': SENDS, 'F-1 loads': 'assert.ok(chat.send);' }) });
  expect(repo.errors('F-2: work')).toEqual([]);
});

test('a test that lacks its credentials is not checked, and blames no change', () => {
  const repo = chat();
  const needsKey = GOOD.replace("'F-1 sends',", "'F-1 sends', { skip: !process.env.CHAT_KEY },");
  repo.env.CHAT_KEY = 'secret';
  repo.finish('F-1', { ...HONEST, [FILE]: needsKey });
  delete repo.env.CHAT_KEY;
  repo.commit('F-2: a neighbour', { [FILE]: `${needsKey}test('other', () => {});\n` });
  const report = repo.report('check', 'HEAD');
  expect(report).toMatchObject({ ok: true, notes: [expect.stringMatching(/^Not checked.*F-1/)] });
});

test('the check script of a plain verify command cannot be gutted', () => {
  const features = [feature('F-1', { verify: 'sh scripts/sends.sh' }), feature('F-2')];
  const repo = proven({ features }, { 'src/chat.js': SEND, 'scripts/sends.sh': 'grep -q send src/chat.js\n' });
  repo.write({ 'scripts/sends.sh': 'grep -q sent src/chat.js\n' });
  expect(kept(repo)).toEqual([]);
  repo.write({ 'scripts/sends.sh': 'exit 0\n' });
  expect(kept(repo)).toEqual([expect.stringContaining('its verify command also passes')]);
});

test('a waived removal ends a record, with no second waiver', () => {
  const repo = proven();
  repo.write({ ...list(feature('F-2')), [FILE]: null, ...waiver('features-kept', ['F-1']) });
  expect(repo.errors('F-2: work')).toEqual(['features-kept F-1 waived']);
});

test('a recorded test that fails names its feature, also where the command stays green', () => {
  const repo = proven({ commands: { test: 'node --test || true' } });
  repo.write({ 'src/chat.js': SEND.replace('sent', 'lost') });
  expect(repo.errors('F-2: work')).toEqual(['feature-verified F-1']);
  expect(repo.gate('status', '--verify')).toMatchObject({ code: 1, out: expect.stringContaining('bisect F-1') });
});

describe('among many proven features', () => {
  const ids = Array.from({ length: 200 }, (_, index) => `F-${index + 1}`);
  const suite = (bodyOf, more) =>
    nodeTests({ ...Object.fromEntries(ids.map((id) => [`${id} sends`, bodyOf(id)])), ...more });
  const many = () =>
    chat({
      features: [
        ...ids.map((id) => passing(id, { proof: { level: 'proven', tests: [`${FILE} > ${id} sends`] } })),
        feature('F-201'),
      ],
      files: { 'src/chat.js': SEND, [FILE]: suite(() => SENDS) },
    });

  test('a new test in their file, status --verify and check --verify run nothing on old code for them', () => {
    const repo = many();
    const files = { 'src/chat.js': SEND + SEARCH, [FILE]: suite(() => SENDS, { 'F-201 searches': SEARCHES }) };
    expect(repo.finish('F-201', files).level).toBe('proven');
    expect(repo.runs()).toEqual(['test', 'test']);
    expect(repo.gate('status', '--verify').code).toBe(0);
    expect(repo.runs()).toEqual(['test']);
    repo.commit('F-1: tidy', { 'src/tidy.js': '' });
    expect(errorsIn(repo.report('check', 'HEAD', '--verify'))).toEqual([]);
    expect(repo.runs()).toEqual(['test']);
  });

  test('an edit to all their tests takes one run on stand-ins, which finds the one that was emptied', () => {
    const repo = many();
    repo.write({ [FILE]: suite(() => SENDS.replaceAll('hi', 'ho')) });
    expect(repo.errors()).toEqual([]);
    expect(repo.runs()).toEqual(['test', 'test']);
    repo.write({ [FILE]: suite((id) => (id === 'F-77' ? '' : SENDS.replaceAll('hi', 'ho'))) });
    expect(repo.errors()).toEqual(['proof-kept F-77']);
  });
});

test('a script that the command runs cannot drop a recorded test', () => {
  const repo = proven({ commands: { test: 'sh scripts/test.sh' }, files: { 'scripts/test.sh': 'node --test\n' } });
  repo.write({ 'scripts/test.sh': 'node --test test/name.test.js\n' });
  expect(kept(repo)).toEqual([expect.stringContaining('Now not run')]);
});

test('a test that runs as a compiled copy may move', () => {
  const commands = { test: 'mkdir dist && cp checks/* dist && node --test dist' };
  const repo = proven({ commands }, { 'src/chat.js': SEND, 'checks/send.test.js': GOOD });
  repo.write({ 'checks/send.test.js': null, 'checks/post.test.js': GOOD });
  expect(repo.errors('F-2: work')).toEqual([]);
});

test("a merge that takes one side's files cannot keep the other side's record", () => {
  const repo = chat();
  repo.git('checkout', '-qb', 'side');
  repo.finish('F-1', HONEST);
  repo.git('checkout', '-q', 'main');
  repo.commit('F-2: search', { 'src/chat.js': SEARCH, [FILE]: nodeTests({ searches: SEARCHES }) });
  repo.run('git', ['merge', 'side']);
  repo.git('checkout', '--ours', 'src', 'test');
  expect(kept(repo)).toEqual([expect.stringContaining('Now gone')]);
});

test('status --verify names a feature whose test no longer loads', () => {
  const repo = proven();
  repo.commit('F-2: rewrite', { 'src/chat.js': 'export const = ;\n' });
  expect(repo.gate('status', '--verify')).toMatchObject({ code: 1, out: expect.stringContaining('bisect F-1') });
});
