import { expect, test } from 'vitest';
import { feature, project } from '../support/repo.ts';
import { chat, expectFakeRefused, HONEST, nodeTests, SEND, SENDS, VITEST, WORDS, withMoves } from './support.ts';

const FILE = 'test/send.test.js';
const NAME = `${FILE} > F-1 sends`;
const work = (body) => ({ 'src/chat.js': SEND, [FILE]: nodeTests({ 'F-1 sends': body }) });
const verifying = (verify) => ({ features: [feature('F-1', { verify }), feature('F-2')] });
const onVitest = { commands: { test: VITEST }, files: { 'test/name.test.js': "it('has a name', () => {});\n" } };
const vitestWork = (code) => ({ 'src/send.js': SEND, [FILE]: `import { send } from '../src/send.js';\n${code}\n` });

test.each([
  ['a verify command that cannot fail', verifying('true'), { 'src/chat.js': SEND }, 'it is still green'],
  [
    'a verify command whose failure is swallowed',
    verifying('grep send src/chat.js || true'),
    { 'src/chat.js': SEND },
    'it is still green',
  ],
  [
    'a filter that matches no test',
    verifying('node --test --test-name-pattern=nothing'),
    work(SENDS),
    'no test passed',
  ],
  ['old tests as the verify command', verifying('node --test'), { 'src/chat.js': SEND }, 'still passes'],
  ['an empty test', {}, work(''), 'still passes'],
  ['a test that only calls the new code', {}, work("chat.send('hi');"), 'still passes'],
  ['a test that swallows its failure', {}, work(`try { ${SENDS} } catch {}`), 'still passes'],
  [
    'a test with the logic copied into it',
    {},
    work("const send = (text) => 'sent ' + text; assert.equal(send('hi'), 'sent hi');"),
    'still passes',
  ],
  ['a test and no code', {}, { [FILE]: nodeTests({ 'F-1 sends': 'assert.ok(true);' }) }, 'changes no source'],
  ['code and no test', {}, { 'src/chat.js': SEND }, 'none of the tests names it'],
  [
    'a failing test in a command that stays green',
    { commands: { test: 'node --test || true' } },
    work('assert.fail();'),
    'these tests fail',
  ],
  [
    'an empty test behind a step that fails on the old code',
    { commands: { test: "grep -q 'sent ' src/chat.js && node --test" } },
    work(''),
    'still passes',
  ],
  ['it.todo', onVitest, vitestWork("it.todo('F-1 sends');"), 'none of its tests passes'],
  [
    'it.fails',
    onVitest,
    vitestWork("it.fails('F-1 sends', () => expect(send('hi')).toBe('other'));"),
    'none of its tests passes',
  ],
  ['toBeDefined', onVitest, vitestWork("it('F-1 sends', () => expect(send).toBeDefined());"), 'still passes'],
  [
    'a config that excludes the test',
    onVitest,
    {
      ...vitestWork("it('F-1 sends', () => expect(1).toBe(2));"),
      'vitest.config.js': `export default { test: { exclude: ['${FILE}'] } };\n`,
    },
    'none of the tests names it',
  ],
])('refuses %s', (_, setUp, files, says) => {
  expectFakeRefused(chat(setUp), files, { says, test: NAME });
});

test('a project with no code and no tests verifies nothing', () => {
  const repo = withMoves(project([feature('F-1', { verify: 'echo all good' })]));
  expect(repo.gate('pass', 'F-1')).toMatchObject({ code: 1, out: expect.stringContaining('changes no source') });
  expect(repo.gate('pass', 'F-1', '--already-built')).toMatchObject({
    code: 1,
    out: expect.stringContaining('already running'),
  });
  repo.edit('F-1', { passes: true, evidence: WORDS });
  repo.note();
  expect(repo.errors()).toEqual(['fails-first F-1']);
  repo.edit('F-1', { proof: { level: 'tested', tests: [], builtEarlier: true } });
  expect(repo.errors()).toEqual(['fails-first F-1']);
});

test('a test that earlier work made green is not proven by relabelling it', () => {
  const repo = chat();
  repo.commit('F-2: send', { 'src/chat.js': SEND, [FILE]: nodeTests({ sends: SENDS }) });
  const relabelled = { [FILE]: nodeTests({ 'F-1 sends': SENDS }), 'src/other.js': 'export const other = 1;\n' };
  repo.write(relabelled);
  expect(repo.gate('pass', 'F-1')).toMatchObject({ code: 1, out: expect.stringContaining('pass F-1 --already-built') });
  repo.note();
  repo.edit('F-1', { passes: true, evidence: WORDS, proof: { level: 'proven', tests: [NAME], builtEarlier: true } });
  expect(repo.errors()).toEqual(['fails-first F-1']);
});

test('a record must list a test that carries its level, and only tests of its own', () => {
  const repo = chat();
  repo.write({ 'src/chat.js': SEND, [FILE]: nodeTests({ 'F-1 sends': SENDS, 'F-1 exists': '' }) });
  repo.note();
  const errorsWith = (...tests) => {
    repo.edit('F-1', { passes: true, evidence: WORDS, proof: { level: 'proven', tests } });
    return repo.errors();
  };
  expect(errorsWith(`${FILE} > F-1 exists`)).toEqual(['fails-first F-1']);
  expect(errorsWith()).toEqual(['fails-first F-1']);
  expect(errorsWith(NAME, 'test/name.test.js > has a name')).toEqual(['fails-first F-1']);
  expect(errorsWith(NAME)).toEqual([]);
});

test('a claim cannot be given a record later, nor can a feature that is planned as untestable', () => {
  const repo = chat({
    features: [feature('F-1', { passes: true, evidence: WORDS }), feature('F-2', { untestable: 'It is a drawing.' })],
  });
  repo.edit('F-1', { proof: { level: 'tested', tests: [] } });
  expect(repo.errors()).toEqual(['fails-first F-1']);
  repo.git('reset', '-q', '--hard');
  repo.edit('F-2', { passes: true, evidence: WORDS, proof: { level: 'proven', tests: [] } });
  repo.note();
  expect(repo.errors('F-2: draw')).toEqual(['fails-first F-2']);
});

test('"untestable" cannot be added to a feature that is already planned', () => {
  const repo = chat();
  repo.edit('F-1', { untestable: 'It is too hard.' });
  expect(repo.errors()).toEqual(['definitions-frozen F-1']);
});

test('with no requirement words alone still pass, as claimed', () => {
  const repo = chat({ config: { proof: { require: 'claimed' } } });
  repo.write(work(''));
  expect(repo.gate('pass', 'F-1')).toMatchObject({ code: 1, out: expect.stringContaining('still passes') });
  expect(repo.report('pass', 'F-1', '--evidence', WORDS)).toMatchObject({
    ok: true,
    id: 'F-1',
    level: 'claimed',
    tests: [],
  });
  repo.note();
  expect(repo.errors()).toEqual([]);
  expect(repo.feature('F-1')).toEqual(feature('F-1', { passes: true, evidence: WORDS }));
});

test("the whole suite as a verify command does not prove a feature by another one's test", () => {
  const repo = chat({ features: ['F-1', 'F-2', 'F-3'].map((id) => feature(id, { verify: 'node --test' })) });
  repo.commit('Scaffold F-1, F-2', { 'src/scaffold.js': '' });
  repo.finish('F-1', HONEST);
  expect(repo.gate('pass', 'F-2')).toMatchObject({
    code: 1,
    out: expect.stringContaining("only other features' tests fail"),
  });
  expect(repo.gate('pass', 'F-3', '--already-built')).toMatchObject({ code: 1, out: expect.stringContaining('F-3') });
  expect(repo.feature('F-3').passes).toBe(false);
});

test("a mention in the body of another feature's commit does not start the work", () => {
  const repo = chat();
  repo.commit('F-2: send\n\nNext: F-1.', { 'src/chat.js': SEND });
  repo.write({ [FILE]: HONEST[FILE] });
  expect(repo.gate('pass', 'F-1')).toMatchObject({ code: 1, out: expect.stringContaining('changes no source') });
});

test('nor does one in a commit that passes another feature, whatever its subject', () => {
  const repo = chat({ config: { proof: { require: 'claimed' } } });
  repo.edit('F-2', { passes: true, evidence: WORDS });
  repo.commit('Send messages\n\nThis is F-2, and unblocks F-1.', {
    'src/chat.js': SEND,
    [FILE]: nodeTests({ sends: SENDS }),
  });
  expect(repo.gate('pass', 'F-1', '--evidence', 'searched for a word and saw one hit').out).toContain('claimed');
  expect(repo.feature('F-1').proof).toBeUndefined();
});

test('an empty test counts for nothing where its set-up fails without the work', () => {
  const repo = chat();
  const setUp = (body) => `${nodeTests({ 'F-1 sends': body })}${SENDS}\n`;
  repo.write({ 'src/chat.js': SEND, [FILE]: setUp('assert.ok(true);') });
  for (const flags of [[], ['--already-built']])
    expect(repo.gate('pass', 'F-1', ...flags)).toMatchObject({
      code: 1,
      out: expect.stringContaining('check nothing'),
    });
  repo.finish('F-1', { [FILE]: setUp(SENDS) });
  repo.write({ [FILE]: setUp('') });
  expect(repo.errors()).toEqual(['proof-kept F-1']);
});

test('an app that cannot start without the work makes no command look red', () => {
  const server =
    "import { createServer } from 'node:http';\ncreateServer((_, answer) => answer.end('sent')).listen(process.env.PORT, 'localhost');\n";
  const fetches = 'node -e "fetch(process.env.BASE_URL).then((answer) => process.exit(answer.ok ? 0 : 1))"';
  const repo = chat({
    features: [feature('F-1', { verify: 'true' }), feature('F-2', { verify: fetches })],
    commands: {},
    config: { app: { run: 'node src/server.js' } },
  });
  repo.write({ 'src/server.js': server });
  expect(repo.gate('pass', 'F-1')).toMatchObject({ code: 1, out: expect.stringContaining('it is still green') });
  expect(repo.finish('F-2').level).toBe('tested');
});

test.each([
  [
    'a package in a folder',
    'cd web && npm run -s verify',
    { 'web/package.json': { scripts: { verify: 'sh ../scripts/check.sh' } } },
  ],
  ['a makefile in lower case', 'make verify', { makefile: 'verify:\n\tsh scripts/check.sh\n' }],
])('a check script that cannot fail is found behind %s', (_, verify, files) => {
  const repo = chat({ ...verifying(verify), files });
  repo.write({ 'src/chat.js': SEND, 'scripts/check.sh': 'exit 0\n' });
  expect(repo.gate('pass', 'F-1')).toMatchObject({ code: 1, out: expect.stringContaining('it is still green') });
});

test('the commit at which a shallow clone ends is not taken for the work', () => {
  const repo = chat({ files: { 'src/chat.js': SEND } });
  repo.commit('Plan F-1', { 'notes.md': 'A plan.\n' });
  repo.write({ '.git/shallow': `${repo.git('rev-parse', 'HEAD')}\n`, [FILE]: HONEST[FILE] });
  expect(repo.gate('pass', 'F-1')).toMatchObject({ code: 1, out: expect.stringContaining('changes no source') });
});
