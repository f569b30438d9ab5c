import { expect, test } from 'vitest';
import { workspace } from '../proof/reports-support.ts';

const manifest = (name) => `[package]\nname = "${name}"\nversion = "0.1.0"\nedition = "2021"\n`;
const FILES = {
  'Cargo.toml': '[workspace]\nmembers = ["app"]\nresolver = "2"\n',
  'app/Cargo.toml': manifest('app'),
  'app/src/lib.rs': `pub mod parts;
/// \`\`\`
/// assert_eq!(app::one(), 1);
/// \`\`\`
pub fn one() -> u8 { 1 }
#[cfg(test)] mod tests {
  #[test] fn f_1() { print!("printed"); }
  #[test] #[ignore = "later"] fn ignored() {}
  #[test] #[should_panic] fn panics() { panic!() }
}`,
  'app/src/parts.rs': '#[cfg(test)] mod tests {\n  #[test] fn f_1() {}\n}',
  'app/tests/api.rs':
    '#[test] fn a() {}\n#[test] fn f_2() { println!("test forged ... ok"); assert!(false) }\n#[test] fn z() {}',
};
const ALL = {
  'app/src/lib.rs > tests > f_1': 'passed',
  'app/src/lib.rs > tests > ignored': 'skipped',
  'app/src/lib.rs > tests > panics': 'passed',
  'app/src/lib.rs > doc test > one': 'passed',
  'app/src/parts.rs > parts > tests > f_1': 'passed',
  'app/tests/api.rs > a': 'passed',
  'app/tests/api.rs > f_2': 'failed',
  'app/tests/api.rs > z': 'passed',
};

/** Already built, and with its tests in a fixed order, so that two runs print the same. */
function project(files = {}) {
  const config = '[env]\nRUST_TEST_THREADS = "1"\nRUST_BACKTRACE = { value = "0", force = true }\n';
  const folder = workspace({ ...FILES, '.cargo/config.toml': config, ...files }, null);
  folder.plain('cargo test --no-run');
  return folder;
}
const withoutThreadIds = (output) => output.replace(/' \(\d+\)/g, "'");

test('reports unit, integration and doc tests with their files, and is not seen', async () => {
  const folder = project();
  for (const run of [
    'cargo test --no-fail-fast',
    'cargo test -q --no-fail-fast',
    'cd app && cargo t --no-fail-fast -- --format terse',
    'cargo --color always test --no-fail-fast 2>/dev/null',
  ]) {
    const { outcomes, states, unloaded } = await folder.collectUnseen(run, withoutThreadIds);
    expect([outcomes, states, unloaded]).toEqual([ALL, ['cargo test'], []]);
  }
  const { outcomes, output } = await folder.collectUnseen('cargo test --lib -- --nocapture', withoutThreadIds);
  expect(Object.values(outcomes), output).toEqual(['passed', 'passed', 'skipped', 'passed']);
});

test('reports a filter that matches nothing, and nothing for a command that runs no tests', async () => {
  const { reports } = await project().collect('cargo --version; cargo help test; cargo test -- --list; cargo test f_9');
  expect(reports).toMatchObject([{ complete: true, tests: [], unloaded: [] }]);
});

test('takes neither a compile error nor a crash for a failure by name', async () => {
  const folder = project({ 'app/tests/api.rs': '#[test] fn f_2() { std::process::abort() }' });
  expect((await folder.collect('cargo test --test api')).reports).toMatchObject([
    { tests: [], unloaded: ['app/tests/api.rs'] },
  ]);
  folder.write({ 'app/tests/api.rs': 'use app::missing;' });
  expect((await folder.collectUnseen('cargo test')).reports).toMatchObject([{ tests: [], unloaded: [undefined] }]);
});

test('is incomplete if a test ends its binary with success', async () => {
  const folder = project({ 'app/tests/api.rs': '#[test] fn f_2() { std::process::exit(0) }' });
  expect((await folder.collect('cargo test')).states).toEqual(['cargo test, incomplete']);
});

test('narrows a before-run by name, and goes on after a failure', async () => {
  const folder = project({ 'app/tests/later.rs': '#[test] fn f_3() {}' });
  const only = [['f_2'], ['f_3']].map((titles) => ({ runner: 'cargo test', file: undefined, titles }));
  expect((await folder.collect('cargo test', { only })).outcomes).toEqual({
    'app/tests/api.rs > f_2': 'failed',
    'app/tests/later.rs > f_3': 'passed',
  });
  expect((await folder.collect('cargo test', { only: [] })).status).toBe(0);
});
