import { expect, test } from 'vitest';
import { workspace } from '../proof/reports-support.ts';

const file = (name, body, imports = '') => `package ${name}\nimport ("testing"; ${imports})\n${body}\n`;
const project = (files) => workspace({ 'go.mod': 'module example.test/app\ngo 1.20\n', ...files }, null);
const FILES = {
  'a/a_test.go': file(
    'a',
    `func TestF1(t *testing.T) { t.Log("hidden"); fmt.Println("printed") }
func TestTable(t *testing.T) {
  t.Log("before")
  t.Run("one case", func(t *testing.T) {})
  t.Run("fails", func(t *testing.T) { t.Run("deep", func(t *testing.T) { t.Error("two\\nlines") }) })
}
func TestSkipped(t *testing.T) { t.Skip("later") }
func TestHollow(t *testing.T) { t.Run("skipped", func(t *testing.T) { t.Skip() }) }`,
    '"fmt"',
  ),
  'b/b_test.go': file(
    'b',
    'func TestF2(t *testing.T) { fmt.Println("printed"); t.Run("one", func(t *testing.T) {}) }',
    '"fmt"',
  ),
  'c/c.go': 'package c\n',
};

test('tells tests from packages and from tests that count for nothing', async () => {
  const { outcomes, unloaded, states } = await project({
    ...FILES,
    'broken/broken_test.go': file('broken', 'func TestBroken(t *testing.T) { Missing() }'),
    'setup/setup_test.go': file('setup', 'func TestMain(m *testing.M) { os.Exit(1) }', '"os"'),
  }).collectUnseen('go test -count=1 ./...', (output) => output.split('\n').sort().join('\n'));
  expect(outcomes).toEqual({
    'a/a_test.go > TestF1': 'passed',
    'a/a_test.go > TestTable': 'failed',
    'a/a_test.go > TestTable > one_case': 'passed',
    'a/a_test.go > TestTable > fails': 'failed',
    'a/a_test.go > TestTable > fails > deep': 'failed',
    'a/a_test.go > TestSkipped': 'skipped',
    'a/a_test.go > TestHollow': 'skipped',
    'a/a_test.go > TestHollow > skipped': 'skipped',
    'b/b_test.go > TestF2': 'passed',
    'b/b_test.go > TestF2 > one': 'passed',
  });
  expect([unloaded, states]).toEqual([['broken/broken_test.go', 'setup/setup_test.go'], ['go test']]);
});

test.each([
  'go test -count=1 ./...',
  'go test -count=1 -v ./...',
  'go test -count=1 -cover ./b',
  'cd b && go test',
  'go test ./b -count=1 ./a',
  'cd a && go test; cd ../b && go test -v',
  'go -C b test -count 1 b_test.go',
  'go test ./b -count=1 -json | grep -c \'"Action":"pass"\'',
  'make',
])('reports, and is not seen, behind `%s`', async (run) => {
  const { outcomes } = await project({
    ...FILES,
    Makefile: 'test:\n\tgo vet ./b && go test -count=1 ./b\n',
  }).collectUnseen(run);
  expect(outcomes['b/b_test.go > TestF2']).toBe('passed');
});

test('leaves other commands alone', async () => {
  const { reports } = await project(FILES).collectUnseen(
    'go env GOFLAGS; go list ./...; go help test; go test -list . ./b',
  );
  expect(reports).toEqual([]);
});

test('runs tests whose result is cached', async () => {
  const folder = project(FILES);
  expect(folder.plain('go test ./b && go test ./b').output).toContain('(cached)');
  expect((await folder.collect('go test ./b')).output).not.toContain('(cached)');
});

test.each(['TestF9', 'TestF2/nothing'])('passes no test when -run %s matches none', async (pattern) => {
  const { tests, states, status } = await project(FILES).collect(`go test ./b -run ${pattern}`);
  expect([status, states, tests.filter(({ outcome }) => outcome !== 'skipped')]).toEqual([0, ['go test'], []]);
});

test('blames a panic on its test, and leaves out a runner that a test starts', async () => {
  const { outcomes, states } = await project({
    ...FILES,
    'outer_test.go': file(
      'app',
      `func TestOuter(t *testing.T) { if exec.Command("go", "test", "./b").Run() != nil { t.Fail() } }
func TestPanics(t *testing.T) { panic("no") }`,
      '"os/exec"',
    ),
  }).collect('go test');
  expect(outcomes).toEqual({ 'outer_test.go > TestOuter': 'passed', 'outer_test.go > TestPanics': 'failed' });
  expect(states).toEqual(['go test']);
});

test('narrows a before-run to packages and names', async () => {
  const only = [{ runner: 'go test', file: 'a/a_test.go', titles: ['TestF1'] }];
  const { outcomes, states, output } = await project(FILES).collect('go test ./b && go test -failfast ./...', { only });
  expect([outcomes, states]).toEqual([{ 'a/a_test.go > TestF1': 'passed' }, ['go test', 'go test']]);
  expect(output).not.toContain('app/b');
});
