import { expect, test } from 'vitest';
import { workspace } from '../proof/reports-support.ts';
import { pathOf } from './tools.ts';

const project = (files) => workspace(files, null);
const TWO_FILES = {
  'tests/test_a.py': 'def test_f_1(): pass',
  'tests/test_b.py': 'def test_f_2(): assert False\ndef test_f_3(): assert False',
};

test('tells tests from files and from tests that count for nothing', async () => {
  const { outcomes, unloaded, states } = await project({
    'tests/test_all.py': `import pytest, unittest
class TestOuter:
    @pytest.mark.parametrize("text", ["a::b"])
    def test_case(self, text): pass
def test_fails(): assert False
@pytest.mark.skip
def test_skipped(): pass
@pytest.mark.xfail
def test_xfail(): assert False
@pytest.mark.xfail
def test_xpass(): pass
@pytest.mark.xfail(strict=True)
def test_strict_xpass(): pass
@pytest.fixture
def own(): raise ValueError()
def test_own_fixture(own): pass
class Old(unittest.TestCase):
    @unittest.expectedFailure
    def test_expected(self): self.fail()
    def test_subtests(self):
        for number in (1, 2):
            with self.subTest(number): self.assertEqual(number, 2)
`,
    'tests/test_broken.py': 'import missing',
    'tests/test_set_up.py': `import pytest
@pytest.fixture(scope="module")
def shared(): raise ValueError()
def test_first(shared): pass
def test_second(shared): pass
`,
  }).collectUnseen('pytest --continue-on-collection-errors --tb=no');
  expect(outcomes).toEqual({
    'tests/test_all.py > TestOuter > test_case[a::b]': 'passed',
    'tests/test_all.py > test_fails': 'failed',
    'tests/test_all.py > test_skipped': 'skipped',
    'tests/test_all.py > test_xfail': 'skipped',
    'tests/test_all.py > test_xpass': 'skipped',
    'tests/test_all.py > test_strict_xpass': 'skipped',
    'tests/test_all.py > test_own_fixture': 'failed',
    'tests/test_all.py > Old > test_expected': 'skipped',
    'tests/test_all.py > Old > test_subtests': 'failed',
  });
  expect([unloaded, states]).toEqual([['tests/test_broken.py', 'tests/test_set_up.py'], ['pytest']]);
});

test.each([
  'python3 -m pytest -q',
  'pytest --junitxml=own.xml',
  'PYTHONPATH=src pytest',
  'PYTEST_DISABLE_PLUGIN_AUTOLOAD=1 pytest',
  'cd tests && pytest',
  'make test',
  'uv run --offline --no-project pytest',
])('reports, and is not seen, behind `%s`', async (run) => {
  const { outcomes } = await project({ ...TWO_FILES, Makefile: 'test:\n\tPYTHONPATH=. pytest\n' }).collectUnseen(run);
  expect(outcomes).toMatchObject({ 'tests/test_a.py > test_f_1': 'passed', 'tests/test_b.py > test_f_2': 'failed' });
});

test.each(['make', 'export PYTHONPATH=lib:$PYTHONPATH; cd src; pytest ../tests'])(
  'leaves PYTHONPATH unset for a script that reads it, as `%s` does',
  async (run) => {
    const { outcomes } = await project({
      ...(run === 'make' && { Makefile: 'export PYTHONPATH ?= src\ntest:\n\tpytest\n' }),
      'src/app.py': '',
      'tests/test_a.py': 'import app\ndef test_f_1(): pass',
    }).collect(run);
    expect(outcomes).toEqual({ 'tests/test_a.py > test_f_1': 'passed' });
  },
);

test('runs untouched where the plugin cannot be found', async () => {
  const { reports } = await project(TWO_FILES).collectUnseen(`PYTHONPATH=src ${pathOf('pytest')}`);
  expect(reports).toEqual([]);
});

test("still loads the project's own sitecustomize, and leaves no trace in sys.path", async () => {
  const folder = project({ 'site/sitecustomize.py': 'print("own")' });
  const { output } = await folder.collectUnseen(`PYTHONPATH=site python3 -c 'import sys; print(sys.path)'`);
  expect(output).toMatch(/^own\n/);
});

test('leaves out the runs that a test starts', async () => {
  const { outcomes, states } = await project({
    ...TWO_FILES,
    'test_outer.py': `import os, subprocess, pytest
ENV = dict(os.environ)
def test_outer():
    assert "harness-gate-reports" not in str(ENV)
    assert subprocess.call(["pytest", "tests/test_a.py"], env=ENV) == 0
    assert pytest.main(["tests/test_b.py"]) == 1
`,
  }).collect('pytest test_outer.py');
  expect([outcomes, states]).toEqual([{ 'test_outer.py > test_outer': 'passed' }, ['pytest']]);
});

test.each([
  ['a filter that matches nothing', {}, '-k f_9', { complete: true, tests: [], unloaded: [] }],
  [
    'a broken conftest',
    { 'tests/conftest.py': 'import missing' },
    '',
    { complete: true, unloaded: ['tests/conftest.py'] },
  ],
  [
    'a test that ends the process',
    { 'tests/test_c.py': 'import os\ndef test_c(): os._exit(0)' },
    '',
    { complete: false },
  ],
])('reports %s', async (_, files, flags, report) => {
  expect((await project({ ...TWO_FILES, ...files }).collect(`pytest ${flags}`)).reports).toMatchObject([report]);
});

test('narrows a before-run, and goes on after a failure', async () => {
  const { outcomes, states, unloaded } = await project({
    ...TWO_FILES,
    'tests/test_broken.py': 'import missing',
  }).collect('pytest tests/test_a.py && pytest -x', {
    only: [{ runner: 'pytest', file: 'tests/test_b.py', titles: ['test_f_2'] }],
  });
  expect(outcomes).toEqual({ 'tests/test_b.py > test_f_2': 'failed', 'tests/test_b.py > test_f_3': 'failed' });
  expect([states, unloaded]).toEqual([['pytest', 'pytest'], []]);
});

test('can be started again in another checkout', async () => {
  const files = { 'src/app.py': '', 'tests/test_a.py': 'import app\ndef test_f_1(): pass' };
  const { reports, outcomes } = await project(files).collect('cd tests && PYTHONPATH=$PWD/../src pytest -q');
  expect(outcomes).toEqual({ 'tests/test_a.py > test_f_1': 'passed' });
  expect((await project(files).collect(reports[0].rerun)).outcomes).toEqual(outcomes);
});
