import { expect, test } from 'vitest';
import { readList } from '../../src/features/read.ts';
import { statusesWith } from '../../src/features/states.ts';
import { DEFAULT_POLICY } from '../../src/gate/policy/policy.ts';
import { testsByFeature } from '../../src/proof/named-tests.ts';
import { sourceMatcher } from '../../src/proof/roles.ts';
import { contentOf } from '../../src/support/content.ts';

const entries = ['F-1', 'F-10', 'V-009', 'V-009-C', 'F002', 6, 'auth-login', '3.1'].map((id) => ({
  id,
  description: 'It works',
  passes: false,
}));
const { features } = await readList('list.json', contentOf(Buffer.from(JSON.stringify(entries))), statusesWith());

test.each([
  [['F-1 sends'], ['F-1']],
  [['chat (f-1)', 'sends'], ['F-1']],
  [['test_f_1_sends'], ['F-1']],
  [['TestF_1Sends'], ['F-1']],
  [['TestF002Sends'], ['F002']],
  [['F-10 sends'], ['F-10']],
  [['F-1/F-10: both'], ['F-1', 'F-10']],
  [['发送F-1消息'], ['F-1']],
  [['V-009-C rounds'], ['V-009-C']],
  [['V-009 rounds'], ['V-009']],
  [['test_auth_login'], ['auth-login']],
  [['Feature #6 adds'], ['6']],
  [['test_feature_6_adds'], ['6']],
  [['3.1 parses'], ['3.1']],
  [['TestF1Sends'], ['F-1']],
  [['test_rounding_v009'], ['V-009']],
  [['test_f_002'], ['F002']],
  [['F1 opens the help'], []],
  [['A=6'], []],
  [['returns 6 items'], []],
  [['f(1) is 2'], []],
  [['F-11, F-1x and REF-1'], []],
  [['pi is 3.14, in version 1.3.1'], []],
])('a test titled %j names %j', (titles, ids) => {
  const named = testsByFeature(features, [
    { file: 'test/f-10/a.test.js', titles, outcome: 'passed', runner: 'vitest' },
  ]);
  expect([...named.keys()].map(({ id }) => id)).toEqual(ids);
});

test("a file's name counts", () => {
  const named = testsByFeature(features, [
    { file: 'test/f_1.test.js', titles: ['sends'], outcome: 'passed', runner: 'vitest' },
  ]);
  expect([...named.keys()].map(({ id }) => id)).toEqual(['F-1']);
});

test('source is all but tests, fixtures, manifests and the settings of tools', async () => {
  const source =
    `src/app.config.ts src/mock-server.js src/spec/parser.js lib/contest.py src/latest.js style.css db/schema.sql
    data/words.json README.md src/main.rs cmd/main.go Dockerfile scripts/import.sh src/main/java/App.java`.split(/\s+/);
  const staying =
    `test/a.js src/a.test.tsx src/__mocks__/fs.js e2e/login.ts pkg/a_test.go tests/conftest.py app/test_a.py src/setupTests.ts
    src/test-utils.tsx pkg/testdata/in.txt package.json web/package-lock.json vitest.config.ts web/jest.config.js tsconfig.build.json
    .babelrc pyproject.toml Cargo.toml go.mod Makefile harness-gate.json src/test/java/AppTest.java spec/app_spec.rb`.split(
      /\s+/,
    );
  expect([...source, ...staying].filter(await sourceMatcher(DEFAULT_POLICY, () => false))).toEqual(source);
});
