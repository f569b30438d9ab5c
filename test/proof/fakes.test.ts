import { expect, test } from 'vitest';
import { feature, project } from '../support/repo.ts';
import { chat, expectFakeRefused, nodeTests, SEND, SENDS, VITEST, WORDS, withMoves } from './support.ts';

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
  const repo = withMoves(project([feature('F-1', { verify: 'echo all good' })]), '');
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
