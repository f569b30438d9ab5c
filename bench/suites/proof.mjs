import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { importHistory } from '../history.mjs';
import { race, run } from '../measure.mjs';
import { actionOn, CLI, gate, gateHooks, ms, node, row, work } from '../projects.mjs';

const PROVEN = 200;
const FILES = 20;
const ROUNDS = 3;
/** With the start of each file, the suite takes about 20 s. */
const WAIT_MS = 90;

const sourceOf = (number) => `export const part${number} = (value) => value + ${number};\n`;
const titleOf = (number) => `F-${number} adds`;
const testFile = (numbers) =>
  [
    "import assert from 'node:assert/strict';\nimport { test } from 'node:test';\nimport { setTimeout } from 'node:timers/promises';",
    ...numbers.map((number) => `import { part${number} } from '../src/part${number}.js';`),
    ...numbers.map(
      (number) =>
        `test('${titleOf(number)}', async () => { await setTimeout(${WAIT_MS}); assert.equal(part${number}(0), ${number}); });`,
    ),
  ].join('\n');

const range = (count, from = 1) => Array.from({ length: count }, (_, index) => from + index);
const fileOf = (number) => `test/group${number % FILES}.test.js`;
const groupOf = (number, last) => range(last).filter((other) => fileOf(other) === fileOf(number));

async function provenProject() {
  const folder = join(work, 'proven');
  const features = range(PROVEN + ROUNDS + 1).map((number) => {
    const proof = { level: 'proven', tests: [`${fileOf(number)} > ${titleOf(number)}`] };
    const state = number > PROVEN ? { passes: false } : { passes: true, evidence: `Saw part ${number} add.`, proof };
    return { id: `F-${number}`, description: `Part ${number} adds`, ...state };
  });
  const files = {
    'feature_list.json': JSON.stringify({ features }, null, 2),
    'progress.md': '# Progress\n',
    'package.json': '{ "private": true, "type": "module" }\n',
    'harness-gate.json': JSON.stringify({
      commands: { test: 'node --test --test-concurrency=1' },
      proof: { require: 'proven' },
    }),
    '.gitignore': 'node_modules\n',
    ...Object.fromEntries(range(PROVEN).map((number) => [`src/part${number}.js`, sourceOf(number)])),
    ...Object.fromEntries(range(FILES).map((number) => [fileOf(number), testFile(groupOf(number, PROVEN))])),
  };
  await importHistory(folder, [{ message: 'Start', files }]);
  gateHooks(folder);
  run(folder, 'git', ['add', '-A']);
  run(folder, 'git', ['commit', '-q', '--no-verify', '-m', 'Add hooks']);
  return folder;
}

/** The Action on a pull request of the last commit. */
function action(folder) {
  const pullRequest = actionOn(folder, 1);
  return {
    ...pullRequest,
    prepare(round) {
      writeFileSync(join(folder, 'README.md'), `Version ${round}\n`);
      run(folder, 'git', ['add', '-A']);
      run(folder, 'git', ['commit', '-q', '--no-verify', '-m', 'Describe the project']);
      pullRequest.prepare();
    },
  };
}

export default async function () {
  const folder = await provenProject();
  const { suite, ...ours } = race(ROUNDS, {
    suite: { work: () => run(folder, node, ['--test', '--test-concurrency=1']) },
    '`pass`, a handoff edit and `git commit`, beside 200 proven features': {
      prepare(round) {
        const number = PROVEN + 1 + round;
        writeFileSync(join(folder, `src/part${number}.js`), sourceOf(number));
        writeFileSync(join(folder, fileOf(number)), testFile(groupOf(number, number)));
      },
      work(round) {
        const id = `F-${PROVEN + 1 + round}`;
        run(folder, node, [CLI, 'pass', id]);
        appendFileSync(join(folder, 'progress.md'), `${id} is built and its test is green.\n`);
        run(folder, 'git', ['add', '-A']);
        run(folder, 'git', ['commit', '-q', '-m', `${id}: add`]);
      },
    },
    '`status --verify` of those features': gate(folder, ['status', '--verify']),
    'The Action, on a pull request that leaves their records alone': action(folder),
  });
  for (const [name, time] of Object.entries(ours))
    row(name, ms(time), `the suite alone ${ms(suite)}`, `${(time / suite).toFixed(2)}x its time`);
}
