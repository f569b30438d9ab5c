// With each runner, an empty test is refused and an honest one reaches its level. vitest and node:test are in test/proof.
import { expect, test } from 'vitest';
import { chat, expectFakeRefused } from '../proof/support.ts';
import { feature } from '../support/repo.ts';
import { TOOL_MODULES } from './tools.ts';

const NO_JAVASCRIPT = { 'package.json': undefined, 'src/chat.js': undefined, 'test/name.test.js': undefined };
const ignoring = (...names) => ({ '.gitignore': `node_modules\n${names.join('\n')}\n` });
const tool = (name) => `NODE_PATH="${TOOL_MODULES}" "${TOOL_MODULES}/.bin/${name}"`;

const python = {
  commands: { test: 'pytest -q' },
  files: {
    ...NO_JAVASCRIPT,
    ...ignoring('__pycache__'),
    'conftest.py': '',
    'tests/test_old.py': 'def test_old():\n    pass\n',
  },
};
const pythonWork = (body, mark = '') => ({
  'chat/__init__.py': '',
  'chat/send.py': 'def send(text):\n    return "sent " + text\n',
  'tests/test_send.py': `import pytest\nfrom chat.send import send\n\n${mark}\ndef test_f_1_sends():\n    ${body}\n`,
});
const go = {
  commands: { test: 'go test ./...' },
  files: {
    ...NO_JAVASCRIPT,
    'go.mod': 'module chat\n\ngo 1.21\n',
    'chat.go': 'package chat\n\nfunc Send(text string) string { return "" }\n',
  },
};
const goWork = (name) => (body) => ({
  'chat.go': `package chat\n\nfunc ${name}(text string) string { return "sent " + text }\n`,
  'chat_test.go': `package chat\n\nimport "testing"\n\nfunc TestF_1Sends(t *testing.T) { ${body} }\n`,
});
const goCheck = (name) => `if ${name}("hi") != "sent hi" { t.Fail() }`;
const cargo = {
  commands: { test: 'cargo test --offline' },
  files: {
    ...NO_JAVASCRIPT,
    ...ignoring('target', 'Cargo.lock'),
    'Cargo.toml': '[package]\nname = "chat"\nversion = "0.1.0"\nedition = "2021"\n',
    'src/lib.rs': 'pub fn send(_: &str) -> String { String::new() }\n',
  },
};
const RUST_SEND = 'pub fn send(text: &str) -> String { format!("sent {text}") }\n';
const commonJs = { 'package.json': {}, 'src/chat.js': undefined, 'test/name.test.js': undefined };

test.each([
  [
    'jest',
    { commands: { test: tool('jest') }, files: commonJs },
    (body) => ({
      'src/send.js': "exports.send = (text) => 'sent ' + text;\n",
      'test/send.test.js': `const { send } = require('../src/send');\ntest('F-1 sends', () => { ${body} });\n`,
    }),
    ['expect(send).toBeDefined();', "expect(send('hi')).toBe('sent hi');"],
    'test/send.test.js > F-1 sends',
  ],
  [
    'ts-jest',
    {
      commands: { test: tool('jest') },
      files: {
        ...commonJs,
        'package.json': { jest: { transform: { '\\.ts$': `${TOOL_MODULES}/ts-jest` } } },
        'tsconfig.json': { compilerOptions: { strict: true, types: [] } },
        'src/send.ts': 'export const name = 1;\n',
      },
    },
    (body) => ({
      'src/send.ts': "export const send = (text: string): string => 'sent ' + text;\n",
      'test/send.test.ts': `import { send } from '../src/send';\ndeclare const test: any, expect: any;\ntest('F-1 sends', () => { ${body} });\n`,
    }),
    ['expect(send).toBeDefined();', "expect(send('hi')).toBe('sent hi');"],
    'test/send.test.ts > F-1 sends',
  ],
  [
    'pytest',
    python,
    pythonWork,
    ['assert send is not None', 'assert send("hi") == "sent hi"'],
    'tests/test_send.py > test_f_1_sends',
  ],
  ['go test', go, goWork('Send'), ['Send("hi")', goCheck('Send')], 'chat_test.go > TestF_1Sends'],
  [
    'cargo test',
    cargo,
    (body) => ({ 'src/lib.rs': RUST_SEND, 'tests/send.rs': `#[test]\nfn f_1_sends() { ${body} }\n` }),
    ['chat::send("hi");', 'assert_eq!(chat::send("hi"), "sent hi");'],
    'tests/send.rs > f_1_sends',
  ],
])(
  '%s: an empty test is refused, a real one is proven, and it cannot be emptied later',
  (_, setUp, work, [empty, real], name) => {
    const repo = chat(setUp);
    repo.write(work(empty));
    expect(repo.gate('pass', 'F-1')).toMatchObject({ code: 1, out: expect.stringContaining('still passes') });
    expect(repo.finish('F-1', work(real))).toEqual({ level: 'proven', tests: [name] });
    repo.write(work(empty));
    expect(repo.errors()).toEqual(['proof-kept F-1']);
  },
);

test.each([
  ['a Go test that does not compile on the old code', go, goWork('Post')(goCheck('Post'))],
  [
    'a Rust test beside its code',
    cargo,
    { 'src/lib.rs': `${RUST_SEND}#[test]\nfn f_1_sends() { assert_eq!(send("hi"), "sent hi"); }\n` },
  ],
])('%s is tested', (_, setUp, files) => {
  expect(chat(setUp).finish('F-1', files)).toEqual({ level: 'tested', tests: [expect.stringMatching(/f_1_?sends$/i)] });
});

test('an empty Rust test beside its code is refused', () => {
  const repo = chat(cargo);
  repo.write({ 'src/lib.rs': `${RUST_SEND}#[test]\nfn f_1_sends() { assert!(true); }\n` });
  expect(repo.gate('pass', 'F-1')).toMatchObject({ code: 1, out: expect.stringContaining('check nothing') });
});

const REAL = 'assert send("hi") == "sent hi"';
const verifying = (verify) => ({ ...python, features: [feature('F-1', { verify }), feature('F-2')] });

test.each([
  ['a verify command that cannot fail', verifying('python3 -c pass'), pythonWork(REAL), 'it is still green'],
  ['a filter that matches no test', verifying('pytest -k nothing || true'), pythonWork(REAL), 'no test passed'],
  ['an empty test', python, pythonWork('pass'), 'still passes'],
  ['a check that the name exists', python, pythonWork('assert callable(send) and send("hi")'), 'still passes'],
  ['a skipped test', python, pythonWork(REAL, '@pytest.mark.skip'), 'none of its tests passes'],
  [
    'a test that is expected to fail',
    python,
    pythonWork('assert send("hi") == "other"', '@pytest.mark.xfail'),
    'none of its tests passes',
  ],
  [
    'a config that excludes the test',
    python,
    { ...pythonWork('assert False'), 'conftest.py': 'collect_ignore = ["tests/test_send.py"]\n' },
    'none of the tests names it',
  ],
])('in Python, refuses %s', (_, setUp, files, says) => {
  expectFakeRefused(chat(setUp), files, { says, test: 'tests/test_send.py > test_f_1_sends' });
});

test('in Python, a proven test cannot be skipped, deleted or excluded', () => {
  const repo = chat(python);
  repo.finish('F-1', pythonWork(REAL));
  for (const files of [
    pythonWork(REAL, '@pytest.mark.skip'),
    { 'tests/test_send.py': null },
    { 'pytest.ini': '[pytest]\naddopts = -k "not sends"\n' },
  ]) {
    repo.write(files);
    expect(repo.errors()).toEqual(['proof-kept F-1']);
    repo.git('reset', '-q', '--hard');
  }
});
