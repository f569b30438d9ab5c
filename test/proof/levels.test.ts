import { describe, expect, test } from 'vitest';
import { CLI, feature } from '../support/repo.ts';
import { waiver } from '../support/verdicts.ts';
import { chat, errorsIn, HONEST, nodeTests, proven, SEARCH, SEARCHES, SEND, SENDS, VITEST, WORDS } from './support.ts';

const FILE = 'test/send.test.js';
const PROVEN = { level: 'proven', tests: [`${FILE} > F-1 sends`] };
const verifying = (verify, more = {}) => chat({ features: [feature('F-1', { verify }), feature('F-2')], ...more });

describe('an honest pass', () => {
  test('is proven with the commands run once and one before-run, and leaves the index alone', () => {
    const repo = chat({ commands: { lint: 'true', test: 'node --test' } });
    repo.installHooks();
    repo.write(HONEST);
    expect(repo.report('pass', 'F-1')).toMatchObject({ ok: true, id: 'F-1', ...PROVEN });
    expect(repo.git('diff', '--cached', '--name-only')).toBe('');
    repo.note();
    repo.stage();
    repo.git('commit', '-qm', 'F-1: send');
    expect(repo.runs()).toEqual(['lint', 'test', 'test']);
    expect(repo.feature('F-1')).toMatchObject({
      passes: true,
      evidence: expect.stringContaining('1 test passed'),
      proof: PROVEN,
    });
  });

  test('is proven under vitest, and repeats only the files of its tests', () => {
    const other =
      "import { appendFileSync } from 'node:fs';\nit('other', () => appendFileSync(process.env.SEEN, 'x'));\n";
    const repo = chat({ commands: { test: VITEST }, files: { 'test/name.test.js': other } });
    repo.env.SEEN = `${repo.root}/.git/seen`;
    const own =
      "import { send } from '../src/send.js';\ndescribe('chat', () => it('F-1 sends', () => expect(send('a')).toBe('sent a')));\n";
    expect(repo.finish('F-1', { 'src/send.js': SEND, [FILE]: own })).toEqual({
      level: 'proven',
      tests: [`${FILE} > chat > F-1 sends`],
    });
    expect(repo.read('.git/seen')).toBe('x');
  });

  test('lists up to ten tests, those that failed before first', () => {
    const empty = Object.fromEntries(Array.from({ length: 12 }, (_, index) => [`F-1 case ${index}`, '']));
    const { tests } = chat().finish('F-1', { ...HONEST, [FILE]: nodeTests({ ...empty, 'F-1 sends': SENDS }) });
    expect(tests).toHaveLength(10);
    expect(tests[0]).toBe(PROVEN.tests[0]);
  });

  test("without a named test takes those that its work wrote, but not another feature's", () => {
    const repo = chat();
    expect(repo.finish('F-1', { 'src/chat.js': SEND, [FILE]: nodeTests({ sends: SENDS, old: '' }) }).tests).toEqual([
      `${FILE} > sends`,
      `${FILE} > old`,
    ]);
    const both = nodeTests({ sends: `${SENDS} ${SENDS}`, old: '', searches: SEARCHES });
    expect(repo.finish('F-2', { 'src/chat.js': SEND + SEARCH, [FILE]: both })).toEqual({
      level: 'proven',
      tests: [`${FILE} > searches`],
    });
  });

  test('counts work from the first commit that names the feature and changes source', () => {
    const repo = chat();
    repo.commit('F-1: write the sender', { 'src/chat.js': SEND });
    repo.commit('F-2: start on search', { 'src/search.js': SEARCH });
    expect(repo.finish('F-1', { [FILE]: HONEST[FILE] })).toEqual(PROVEN);
  });

  test('does not count a commit that cites it only in a range', () => {
    const repo = chat({ features: ['F-1', 'F-2', 'F-3'].map((id) => feature(id)) });
    repo.commit('Scaffold F-1 to F-3', { 'src/chat.js': SEND });
    repo.write({ [FILE]: HONEST[FILE] });
    expect(repo.gate('pass', 'F-1').code).toBe(1);
  });

  test('after a reopening is proven against the mending alone', () => {
    const repo = proven();
    expect(repo.gate('reopen', 'F-1', '--reason', 'Long texts are cut.').code).toBe(0);
    expect(repo.feature('F-1').proof).toBeUndefined();
    repo.commit('Reopen F-1');
    repo.write({ 'src/unrelated.js': 'export const other = 1;\n' });
    expect(repo.gate('pass', 'F-1').out).toContain('still passes');
    const tests = nodeTests({ 'F-1 sends': SENDS, 'F-1 trims': "assert.equal(chat.send(' a '), 'sent a');" });
    const { tests: recorded } = repo.finish('F-1', {
      'src/chat.js': SEND.replace('+ text', '+ text.trim()'),
      [FILE]: tests,
    });
    expect(recorded).toEqual([`${FILE} > F-1 trims`, `${FILE} > F-1 sends`]);
  });

  test('is proven behind a step that fails on the old code', () => {
    expect(chat({ commands: { test: "grep -q 'sent ' src/chat.js && node --test" } }).finish('F-1', HONEST)).toEqual(
      PROVEN,
    );
  });
});

describe('tests of what a build makes', () => {
  const build = 'mkdir -p dist && cp src/chat.js dist/';
  const onDist = (body) => ({ 'src/chat.js': SEND, [FILE]: nodeTests({ 'F-1 sends': body }, '../dist/chat.js') });

  test('get a build of the old source', () => {
    const repo = chat({ commands: { build, test: 'node --test' } });
    repo.write(onDist(''));
    expect(repo.gate('pass', 'F-1').out).toContain('still passes');
    expect(repo.finish('F-1', onDist(SENDS))).toEqual(PROVEN);
  });

  test('are only tested where the old source does not build, unless they need no build', () => {
    const commands = { build: `grep -q 'sent ' src/chat.js && ${build}`, test: 'node --test' };
    const reads = "assert.ok(process.getBuiltinModule('fs').existsSync('dist/chat.js'));";
    expect(
      chat({ commands }).finish('F-1', { 'src/chat.js': SEND, [FILE]: nodeTests({ 'F-1 sends': reads }) }).level,
    ).toBe('tested');
    expect(chat({ commands }).finish('F-1', HONEST)).toEqual(PROVEN);
  });
});

describe('a verify command', () => {
  test('that reports no tests makes a pass tested, if it fails without the work', () => {
    expect(verifying('grep -q send src/chat.js').finish('F-1', { 'src/chat.js': SEND })).toEqual({
      level: 'tested',
      tests: [],
    });
  });

  test('keeps its check script, also behind a package script', () => {
    const repo = verifying('npm run -s smoke');
    repo.write({
      'package.json': { scripts: { smoke: 'sh scripts/smoke.sh' } },
      'scripts/smoke.sh': 'true\n',
      'src/chat.js': SEND,
    });
    expect(repo.gate('pass', 'F-1').out).toContain('it is still green');
    expect(
      repo.finish('F-1', {
        'package.json': { type: 'module', scripts: { smoke: 'sh scripts/smoke.sh' } },
        'scripts/smoke.sh': 'grep -q send src/chat.js\n',
      }).level,
    ).toBe('tested');
  });

  test('proves a feature that none of its tests names, and records those that show it', () => {
    const proof = verifying('node --test').finish('F-1', { 'src/chat.js': SEND, [FILE]: nodeTests({ sends: SENDS }) });
    expect(proof).toEqual({ level: 'proven', tests: [`${FILE} > sends`] });
  });

  test('may check the feature in a step beside older tests', () => {
    expect(verifying("node --test && grep -q 'sent ' src/chat.js").finish('F-1', { 'src/chat.js': SEND }).level).toBe(
      'tested',
    );
  });
});

test('--already-built records a feature that earlier work delivered, if its test is real', () => {
  const repo = chat();
  repo.commit('F-2: send', { 'src/chat.js': SEND });
  repo.write({ [FILE]: nodeTests({ 'F-1 sends': 'assert.ok(chat.send);' }) });
  expect(repo.gate('pass', 'F-1', '--already-built')).toMatchObject({
    code: 1,
    out: expect.stringContaining('a server that was already running'),
  });
  repo.write({ [FILE]: nodeTests({ sends: SENDS }) });
  expect(repo.gate('pass', 'F-1', '--already-built').out).toContain('none of the tests names it');
  expect(repo.finish('F-1', HONEST, '--already-built')).toEqual({ ...PROVEN, level: 'tested', builtEarlier: true });
});

test('"proven" as a requirement refuses a pass that is only tested, until a maintainer waives it', () => {
  const repo = verifying('grep -q send src/chat.js', { config: { proof: { require: 'proven' } } });
  repo.write({ 'src/chat.js': SEND });
  expect(errorsIn(repo.report('pass', 'F-1'))).toEqual(['proof-required F-1']);
  expect(repo.finish('F-1', waiver('proof-required', ['F-1'])).level).toBe('tested');
});

test('a feature that is planned as untestable passes on its evidence', () => {
  const repo = chat({
    features: [
      feature('F-1', { untestable: 'It is a drawing.', verify: 'true' }),
      feature('F-2', { untestable: 'It is a sound.' }),
    ],
  });
  expect(repo.finish('F-1')).toBeUndefined();
  expect(repo.gate('pass', 'F-2').out).toContain('needs --evidence');
  expect(repo.finish('F-2', {}, '--evidence', WORDS)).toBeUndefined();
});

test('"fails-first": "off" runs nothing on old code', () => {
  const repo = chat({ config: { rules: { 'fails-first': 'off' } } });
  expect(repo.finish('F-1', HONEST).level).toBe('tested');
  expect(repo.runs()).toEqual(['test']);
});

test('proof.keep leaves a helper of the tests in place', () => {
  const files = {
    'src/chat.js': SEND,
    'tools/word.js': "export const word = 'hi';\n",
    [FILE]: `import { word } from '../tools/word.js';\n${nodeTests({ 'F-1 sends': "assert.equal(word, 'hi');" })}`,
  };
  const repo = chat({ config: { proof: { keep: ['tools/**'] } } });
  repo.write(files);
  expect(repo.gate('pass', 'F-1').out).toContain('still passes');
});

test('proof.commands run for a pass and under --verify, and for no other commit', () => {
  const repo = chat({ commands: { lint: 'true' }, config: { proof: { commands: { slow: 'node --test' } } } });
  expect(repo.finish('F-1', HONEST)).toEqual(PROVEN);
  expect(repo.runs()).toEqual(['lint', 'slow', 'slow']);
  repo.write({ 'src/search.js': SEARCH });
  expect(repo.errors('F-2: start')).toEqual([]);
  expect(repo.runs()).toEqual(['lint']);
  expect(repo.gate('status', '--verify').code).toBe(0);
  expect(repo.runs()).toEqual(['lint', 'slow']);
});

test("a list's own proof field is left alone where no record is needed", () => {
  const repo = chat({
    features: [feature('F-1', { proof: 'see the ticket' })],
    config: { proof: { require: 'claimed' } },
  });
  expect(repo.finish('F-1', HONEST)).toBe('see the ticket');
});

test('a pass that was cut off resumes after the commands that had finished', () => {
  const repo = chat({
    commands: { lint: 'true', test: 'node --test' },
    config: { proof: { commands: { slow: '[ -z "$CUT" ] || kill -9 "$(cat "$CUT")"' } } },
  });
  repo.write(HONEST);
  const pid = `${repo.root}/.git/pid`;
  repo.run('sh', ['-c', 'echo $$ >"$CUT"; exec node "$0" pass F-1', CLI], { env: { CUT: pid } });
  expect(repo.runs()).toEqual(['lint', 'test', 'slow']);
  expect(repo.finish('F-1')).toEqual(PROVEN);
  expect(repo.runs()).toEqual(['slow', 'test']);
});

describe('prove', () => {
  const claimed = (id) => feature(id, { passes: true, evidence: WORDS });

  test('records what it can see of features that already pass, and its commit is accepted', () => {
    const repo = chat({ features: [feature('F-1'), feature('F-2'), claimed('F-3')] });
    repo.edit('F-1', claimed('F-1'));
    repo.commit('F-1: send', { 'src/chat.js': SEND, [FILE]: nodeTests({ sends: SENDS }) });
    repo.edit('F-2', claimed('F-2'));
    repo.commit('More work', { 'src/chat.js': SEND + SEARCH, 'test/f-2.test.js': nodeTests({ searches: SEARCHES }) });

    expect(repo.report('prove')).toMatchObject({
      ok: true,
      features: [{ level: 'proven' }, { level: 'tested' }, { level: 'claimed' }],
    });
    expect(repo.feature('F-2').proof).toEqual({
      level: 'tested',
      tests: ['test/f-2.test.js > searches'],
      builtEarlier: true,
    });
    repo.runs();
    expect(repo.errors('Prove F-1 and F-2')).toEqual([]);
    expect(repo.runs()).toEqual([]);
    expect(repo.gate('prove', 'F-3')).toMatchObject({ code: 1, out: expect.stringContaining('could not be proven') });
  });

  test('never lowers a record, and does not take an open feature', () => {
    const repo = proven();
    repo.write({ [FILE]: nodeTests({ 'F-1 sends': '' }) });
    expect(repo.gate('prove').code).toBe(1);
    expect(repo.feature('F-1').proof).toEqual(PROVEN);
    expect(repo.gate('prove', 'F-2')).toMatchObject({ code: 2, out: expect.stringContaining('pass F-2') });
  });
});

test("two features pass in one commit, and the first leaves the second's test alone", () => {
  const repo = chat();
  repo.write({ 'src/chat.js': SEND + SEARCH, [FILE]: nodeTests({ sends: SENDS, 'F-2 finds': SEARCHES }) });
  expect(['F-1', 'F-2'].map((id) => repo.report('pass', id).tests)).toEqual([
    [`${FILE} > sends`],
    [`${FILE} > F-2 finds`],
  ]);
  repo.note();
  expect(repo.errors('F-1 and F-2')).toEqual([]);
});

test('a feature without an ID is named by a test that has its text as its title', () => {
  const repo = chat({
    features: [{ description: 'User sends a text.', passes: false }],
    files: { 'src/chat.js': SEND },
  });
  repo.write({ [FILE]: nodeTests({ 'user sends a text': SENDS }) });
  expect(repo.report('pass', 'sends', '--already-built')).toMatchObject({ ok: true, level: 'tested' });
});

test('product code that a verify command runs is put back, though its name begins like a check', () => {
  const repo = verifying('node src/checkout.js | grep 30');
  expect(repo.finish('F-1', { 'src/checkout.js': 'console.log(30);\n' }).level).toBe('tested');
});

test.each([
  [
    'a handoff and a waiver',
    { 'session-handoff.md': 'Other words.\n', 'docs/progress/day.md': 'More.\n', ...waiver('one-feature') },
    [],
  ],
  ['a file beside the list', { 'docs/words.txt': 'new' }, ['test']],
  ['a file deep in the source', { 'src/a/b/c.js': '' }, ['test']],
])('after a run, a change to %s is told from one to the content', (_, files, runs) => {
  const list = { 'docs/feature_list.json': { features: [feature('F-1')] } };
  const repo = chat({ commands: { test: 'true' }, config: { featureLists: ['docs/feature_list.json'] }, files: list });
  repo.write({ 'src/chat.js': SEND });
  repo.errors();
  repo.runs();
  repo.write(files);
  expect(repo.errors()).toEqual([]);
  expect(repo.runs()).toEqual(runs);
});

test('a set-up feature is tested against the settings as they were, but never against its own missing script', () => {
  const workflow = { '.github/workflows/ci.yml': 'run: npm test\n' };
  expect(verifying('grep -q npm .github/workflows/ci.yml').finish('F-1', workflow)).toEqual({
    level: 'tested',
    tests: [],
  });
  const repo = verifying('npm run -s smoke');
  repo.write({ ...workflow, 'package.json': { type: 'module', scripts: { smoke: 'true' } } });
  expect(repo.gate('pass', 'F-1')).toMatchObject({ code: 1, out: expect.stringContaining('it is still green') });
});

test('a project whose tests give no report is told how to get a level', () => {
  const repo = chat({ commands: { test: 'true' } });
  repo.write(HONEST);
  expect(repo.gate('pass', 'F-1')).toMatchObject({ code: 1, out: expect.stringContaining('a "verify" command') });
  repo.edit('F-1', { verify: 'grep -q send src/chat.js' });
  expect(repo.finish('F-1').level).toBe('tested');
});

test.each([null, ''])('a "proof" field that holds %j has room for a record', (proof) => {
  const repo = chat({ features: [feature('F-1', { proof })] });
  expect(repo.finish('F-1', HONEST)).toMatchObject({ level: 'proven' });
});

test('a set-up feature that earlier work delivered is tested', () => {
  const repo = chat({
    features: [feature('F-1', { verify: 'grep -q indent .editorconfig' })],
    files: { '.editorconfig': 'indent_size = 2\n' },
  });
  expect(repo.finish('F-1', {}, '--already-built')).toEqual({ level: 'tested', tests: [], builtEarlier: true });
});

test('features that were built earlier may share the tests of one verify command', () => {
  const verify = 'node --test test/old.test.js';
  const repo = chat({
    features: [feature('F-1', { verify }), feature('F-2', { verify })],
    files: { 'src/chat.js': SEND, 'test/old.test.js': nodeTests({ sends: SENDS }) },
  });
  for (const id of ['F-1', 'F-2']) expect(repo.finish(id, {}, '--already-built').level).toBe('tested');
});
