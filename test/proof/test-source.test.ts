import { describe, expect, it } from 'vitest';
import { ANY_TEXT, finderIn, testsWrittenIn } from '../../src/proof/test-source/index.ts';

const shown = (test) => test?.titles.join(' > ').replaceAll(ANY_TEXT, '*');
const PATHS = { js: 'a.test.tsx', py: 'test_a.py', go: 'a_test.go', rs: 'a.rs' };

const FILES = {
  js: `import { test as base, it as check } from 'vitest';
    const withDb = base.extend({ db: 1 });
    describe('cart', () => {
      beforeEach(() => /a/.test('b'));
      it('adds', () => {});
      it.concurrent.each([1])('takes %i items at 5%%', () => {});
      it.todo('later');
      describe.each(rows)('in $shop.name', () => check(\`pays \${way} twice\`, () => {}));
    });
    test.describe.serial('page', () => {
      test.skip(isMobile, 'no room');
      test.use({});
      withDb('adds', { tag: '@a' }, async () => { await test.step('inner', () => {}); });
    });
    test('parent', async (t) => { await t.test('child', (u) => u.test('grandchild', () => {})); t.skip('no'); });
    suite(Cart, () => it('is ' + name, run));`,
  py: `"""\ndef test_in_text(): pass\n"""\ndef helper():\n  def test_inner(): pass
@pytest.mark.parametrize("a", ["]"])\nasync def test_table(a): pass
class Base:\n\tdef test_shared(self): pass
class TestCart(Base):\n  class TestInner:\n    def test_adds(self): pass  # (\n`,
  go: `package a // func TestNot(t *testing.T) {}
    func TestMain(m *testing.M) {}
    func Testify() {}
    func TestCart(t *testing.T) { s := \`}\` + "{"; r := '}'
      t.Run("adds one/two", func(t *testing.T) {})
      for _, c := range cases { t.Run(c.name, func(t *testing.T) {}) } }
    func (s *Suite) TestMethod() {}`,
  rs: `/* /* } */ #[test] fn no() {} */ fn helper<'a>(a: &'a str) -> char { '}' }
    #[cfg(test)] mod tests { use super::*;
      #[test] #[ignore] fn adds() { let _ = r#"}""#; }
      mod deep { #[tokio::test(flavor = "multi_thread")] pub async fn waits() -> Result<(), E> { Ok(()) } }
      #[rstest] #[case(1)] fn table(#[case] a: u8) {} }`,
};

describe('the tests in a file', () => {
  it.each([
    [
      'js',
      [
        ...['cart > adds', 'cart > takes * items at 5%', 'cart > later', 'cart > in * > pays * twice', 'page > adds'],
        ...['parent', 'parent > child', 'parent > child > grandchild', '* > is *'],
      ],
    ],
    ['py', ['test_table', 'Base > test_shared', 'TestCart > TestInner > test_adds']],
    ['go', ['TestCart', 'TestCart > adds_one > two', 'TestMethod']],
    ['rs', ['tests > adds', 'tests > deep > waits', 'tests > table']],
  ])('%s, also with a BOM and CRLF', async (language, titles) => {
    const tests = await testsWrittenIn(PATHS[language], FILES[language]);
    expect(tests.map(shown)).toEqual(titles);
    expect(await testsWrittenIn(PATHS[language], `\uFEFF${FILES[language].replaceAll('\n', '\r\n')}`)).toEqual(tests);
  });

  it.each([
    ['a.rb', 'it "a" do end'],
    ['a.js', 'it("a", () => {'],
    ['a.js', `a${'.b()'.repeat(50_000)}`],
    ['a.py', 'def test_a(): """'],
    ['a.py', '('.repeat(50_000)],
    ['a.go', 'func TestA(t *testing.T) { /* }'],
    ['a.rs', '#[test] fn a() { ]'],
  ])('are unknown in unreadable file %#', async (path, text) =>
    expect(await testsWrittenIn(path, text)).toBeUndefined(),
  );
});

describe('a reported test is found', () => {
  it.each([
    ['js', 'cart > adds', 'cart > adds'],
    ['js', 'chromium > a.test.tsx > page > adds', 'page > adds'],
    ['js', 'cart > takes 2 items at 5%', 'cart > takes * items at 5%'],
    ['js', 'cart > in Oslo > pays by card twice', 'cart > in * > pays * twice'],
    ['js', 'parent > child > from a helper', 'parent > child'],
    ['js', 'Cart > is empty', '* > is *'],
    ['js', 'cart > removes', undefined],
    ['js', 'elsewhere > adds', undefined],
    ['py', 'test_table[a[0]-b]', 'test_table'],
    ['py', 'TestCart > test_shared', 'Base > test_shared'],
    ['go', 'TestCart > adds_one > two#01', 'TestCart > adds_one > two'],
    ['go', 'TestCart > a_row', 'TestCart'],
    ['go', 'TestSuite > TestMethod', 'TestMethod'],
    ['rs', 'cart > tests > deep > waits', 'tests > deep > waits'],
    ['rs', 'tests > table > case_1', 'tests > table'],
  ])('%s: %s', async (language, reported, written) => {
    const find = finderIn(await testsWrittenIn(PATHS[language], FILES[language]));
    expect(shown(find(reported.split(' > ')))).toBe(written);
  });

  it('as the test with the most fixed text', async () => {
    const find = finderIn(await testsWrittenIn('a.js', "it(name, f); it('a ' + b, f); it('a b', f);"));
    expect(['a b', 'a c', 'c'].map((title) => shown(find([title])))).toEqual(['a b', 'a *', '*']);
  });
});

describe('a fingerprint', () => {
  async function fingerprints(language, ...texts) {
    const files = await Promise.all(texts.map((text) => testsWrittenIn(PATHS[language], text)));
    return files.map((tests) => tests.findLast(({ titles }) => /(^|_|Test)a$/i.test(titles.at(-1))).fingerprint);
  }

  it.each([
    [
      'js',
      `it('a', x => { f({ 'k': 1.0, s: "it's" }, a && (b && c)) })`,
      'test("a", (x) => {\n// why\nf({ k: 1, s: `it\'s`, }, a && b && c,);;\n});',
    ],
    ['js', "it('a', () => r(<p>one two <b/></p>))", "it('a', () => r(\n<p>\n one\n two{' '}\n <b></b>\n</p>));"],
    ['js', "it('a', f)", "describe('moved', () => { it('b', g); it.skip('c', g); it('a', f); })"],
    ['js', "test('p', (t) => { t.test('a', f); })", "test('p', (t) => { t.test('b', g); t.test('a', f); })"],
    [
      'py',
      "def test_a(x):\n\tif x: y = f('it\\'s', [1, 2]); assert y == 0XA, 'no'",
      'def test_b(): pass\ndef test_a(\n  x,\n):\n  """Why."""\n  if x:\n    y = f(\n"it\'s", [1, 2,],\n)  # c\n    assert (\n y == 0xa\n), (\n"n" "o")',
    ],
    ['py', 'def test_a():\n  for (a, b) in c: d = a + \\\n b', 'def test_a():\n  for a, b in c:\n    d = (\na\n+ b)'],
    [
      'go',
      'func TestA(t *T) { if (a) { f(1,2); g() } }',
      'func TestB(t *T) {}\nfunc TestA(t *T) {\nif a { // c\nf(\n1,\n2,\n)\ng()\n}\n}',
    ],
    [
      'go',
      'func TestP(t *T) { t.Run("a", func(t *T) {}) }',
      'func TestP(t *T) { t.Run("b", func(t *T) { t.Skip() }); t.Run("a", func(t *T) {}) }',
    ],
    [
      'rs',
      '#[test] fn a() { f(|x| x + 1); match y { A => g(), B => { h(); }, } }',
      '#[test] fn b() {}\n/// Why.\n#[test]\nfn a() { f(|x| { x + 1 },); match y { A => { g() } B => { h(); } } }',
    ],
  ])('stays the same when only the layout or a neighbour changes: %s %j', async (language, before, after) => {
    const [one, other] = await fingerprints(language, before, after);
    expect(other).toBe(one);
  });

  it.each([
    ['js', "it('a', () => { expect(f()).«toBe(3)|toBeDefined()»; })"],
    ['js', "it('a', () => { «|// »expect(f()).toBe(3);\n})"],
    ['js', "it«|.fails»('a', f)"],
    ['js', "«|x»it('a', f)"],
    ['js', "it('a', { skip: «false|true» }, f)"],
    ['js', "describe«|.skip»('s', () => describe('t', () => it('a', f)))"],
    ['js', "describe('s', «|{ skip: true },» () => it('a', f))"],
    ['js', "const d = describe«|.skip»; d('s', () => it('a', f))"],
    ['js', "test.describe('s', () => { «|test.fixme();» test('a', f); })"],
    ['js', "const rows = [«1|2»]; it.each(rows)('a', f)"],
    ['js', "for (const row of [«1|»]) it('a', f)"],
    ['js', "«|if (false)» it('a', f)"],
    ['js', "function f() { «g()|» } it('a', f)"],
    ['js', "it('a', f); it('a', () => «1|2»)"],
    ['py', 'def test_a():\n  assert f()« == 3|»'],
    ['py', 'def test_a():\n  assert «f(), "no"|(f(), "no")»'],
    ['py', 'def test_a():\n  assert f() == (1«,|»)'],
    ['py', 'def test_a():\n  f(«(1, 2)|1, 2»)'],
    ['py', 'def test_a():\n  assert «(a or b)|a or b» and c'],
    ['py', 'def test_a():\n  if a:\n    f()\n  «|  »assert b'],
    ['py', '«|@pytest.mark.xfail»\ndef test_a(): f()'],
    ['py', '«|@unittest.skip("no")»\nclass TestB:\n  def test_a(self): f()'],
    ['py', '«|pytestmark = [pytest.mark.skip]»\ndef test_a(): f()'],
    ['py', 'ROWS = [«1|2»]\n@pytest.mark.parametrize("x", ROWS)\ndef test_a(x): f()'],
    ['go', 'func TestA(t *T) { t.«Fatal|Log»("a") }'],
    ['go', 'func TestP(t *T) { «|t.Skip();» t.Run("a", func(t *T) {}) }'],
    ['go', '«|//go:build never»\nfunc TestA(t *T) {}'],
    ['rs', '#[test] «|#[ignore]» fn a() {}'],
    ['rs', '#[test] fn a() { assert_eq!(f(), «3|f()»); }'],
    ['rs', '#[cfg(«test|any()»)] mod m { #[test] fn a() {} }'],
  ])('changes with an edit: %s %j', async (language, edit) => {
    const [one, other] = await fingerprints(
      language,
      ...['$1', '$2'].map((side) => edit.replace(/«(.*)\|(.*)»/, side)),
    );
    expect(other).not.toBe(one);
  });
});
