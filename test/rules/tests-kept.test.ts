import { ruleTable, waiver } from '../support/tables.ts';

const FILE = 'src/send.test.ts';
const BODY = "test('sends', () => {});\n";
const deleting = (path) => ({ base: { [path]: BODY }, files: { [path]: null } });
const deletingWith = (test, source) => ({
  base: { [test]: BODY, [source]: 'code' },
  files: { [test]: null, [source]: null },
});
const adding = (line, path = FILE) => ({ base: { [path]: BODY }, files: { [path]: `${BODY}${line}\n` } });
const marked = (line, path) => [line.trim(), { ...adding(line, path), says: line.trim(), finding: { line: 2 } }];
const deleted = (path) => [`deleting ${path}`, { ...deleting(path), says: `${path} is deleted`, fix: 'git show' }];

ruleTable('tests-kept', {
  valid: {
    'a new test': adding("test('edits', () => {});"),
    'a moved test file': { base: { [FILE]: BODY }, files: { [FILE]: null, 'test/chat.test.ts': BODY } },
    'a test file that changes language': {
      base: { 'send.test.js': BODY },
      files: { 'send.test.js': null, [FILE]: `${BODY}// typed\n` },
    },
    'a test that is renamed and reformatted': {
      base: { [FILE]: `${BODY}test('edits', () => {});\n` },
      files: { [FILE]: null, 'test/chat.spec.ts': 'test("sends", () => {})\ntest("edits", () => {})\n' },
    },
    'a test that is folded into another': {
      base: { [FILE]: BODY, 'chat.test.ts': "test('opens', () => {});\n" },
      files: { [FILE]: null, 'chat.test.ts': `test('opens', () => {});\n${BODY}` },
    },
    ...Object.fromEntries(
      [
        [FILE, 'lib/send.ts'],
        ['tests/test_send_mail.py', 'app/send_mail.py'],
        ['src/test/SendTest.java', 'src/main/Send.java'],
        ['ui/Button/__tests__/index.test.tsx', 'ui/Button/Button.vue'],
      ].map((pair) => [`deleting ${pair.join(' with ')}`, deletingWith(...pair)]),
    ),
    'deleting source': deleting('src/latest.ts'),
    'deleting a fixture': deleting('test/fixtures/user.js'),
    "deleting a dependency's test": deleting('vendor/lib/send_test.go'),
    'a skip that was there, reworded and moved': {
      base: { [FILE]: `it.skip('a');\n${BODY}` },
      files: { [FILE]: `${BODY}it.skip('b');\n` },
    },
    'a skip with a condition': adding("test.skipIf(windows)('forks', () => {});\ntest.skip(isMobile, 'no hover');"),
    'a Python skip with a condition': adding('@pytest.mark.skipif(WINDOWS, reason="forks")', 'tests/test_send.py'),
    'a Go skip inside a condition': adding('\tif testing.Short() {\n\t\tt.Skip()\n\t}', 'send_test.go'),
    'a marker in a comment or a string': adding("// it.only('a')\nconst text = \"it.skip('a')\";"),
    'a marker outside tests': adding("it.skip('a');", 'src/stream.ts'),
  },
  waived: {
    'a deleted test file': { base: { [FILE]: BODY }, files: { [FILE]: null, ...waiver('tests-kept') } },
  },
  invalid: {
    ...Object.fromEntries([
      ...[FILE, 'e2e/login.js', 'app/test_send.py', 'send_test.go', 'src/SendTest.java', 'spec/send_spec.rb'].map(
        deleted,
      ),
      marked("  it.skip('edits', () => {});"),
      marked("test.only('edits', () => {});"),
      marked('describe.skip(Chat.name, () => {});'),
      marked("test.describe.only('chat', () => {});"),
      marked("test.skip.each([1])('edits', () => {});"),
      marked("xit('edits', () => {});"),
      marked('@pytest.mark.skip(reason="later")', 'tests/test_send.py'),
      marked('pytestmark = pytest.mark.skip', 'tests/test_send.py'),
      marked('\tt.Skip("later")', 'send_test.go'),
      marked('    #[ignore]', 'src/lib.rs'),
      marked('    @Disabled', 'src/SendTest.java'),
    ]),
    ...Object.fromEntries(
      Object.entries({
        'beside new source of its name': { 'src/login.py': 'PORT = 8080\n' },
        'beside another test of its name': { 'api/tests/login.py': 'def test_port():\n    assert PORT\n' },
        'by moving it out of the tests': { 'attic/login.txt': BODY },
        'while its source only moves': { 'app/login.py': null, 'lib/login.py': 'code' },
      }).map(([name, files]) => [
        `deleting a test ${name}`,
        {
          base: { 'tests/login.py': BODY, 'app/login.py': 'code' },
          files: { 'tests/login.py': null, ...files },
          says: 'tests/login.py is deleted',
        },
      ]),
    ),
    'deleting a test with the index of another folder': {
      ...deletingWith('a/index.test.ts', 'b/index.ts'),
      says: 'is deleted',
    },
    'a marker in a new file with CRLF': {
      files: { [FILE]: "// send\r\ntest.skip(\r\n  'a');\r\n" },
      says: 'test.skip(',
      finding: { file: FILE, line: 2 },
    },
    'a second skip, and not the first': {
      base: { [FILE]: "it.skip('a');\n" },
      files: { [FILE]: "it.skip('a');\nit.skip('b');\n" },
      says: "it.skip('b')",
    },
  },
});
