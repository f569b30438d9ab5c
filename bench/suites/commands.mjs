// The commands of a shift, on a small and a large list.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { featureAt, idOf, importHistory, listText, passed } from '../history.mjs';
import { race, run } from '../measure.mjs';
import { CLI, gate, ms, node, row, work } from '../projects.mjs';

const LIST = 'feature_list.json';
const REASON = ['--reason', 'Waits for a decision on the price'];
const OTHER_AGENTS = 7;

async function project(name, features, config = {}) {
  const folder = join(work, name);
  const files = {
    [LIST]: listText(features),
    'progress.md': '# Progress\n',
    'harness-gate.json': JSON.stringify({ commands: {}, ...config }),
  };
  await importHistory(folder, [{ message: 'chore: start', files }]);
  return folder;
}

/** Seven other work trees, each with a pass on its branch and a claim on another feature. */
async function team(name, features) {
  const folder = await project(name, features);
  for (let index = 0; index < OTHER_AGENTS; index++) {
    const other = join(work, `${name}-${index}`);
    run(folder, 'git', ['worktree', 'add', '-q', other]);
    writeFileSync(join(other, LIST), listText(features.with(index, passed(features[index]))));
    run(other, 'git', ['commit', '-qam', `${idOf(index)}: make it work`]);
    run(other, node, [CLI, 'claim']);
  }
  return folder;
}

/** The first feature is built and passes, and breaks in the middle of the 32 commits that follow. The second is open. */
async function regressed(name, features) {
  const [built, open] = features.map((feature, index) => ({ ...feature, verify: `grep -q works part${index}.js` }));
  const listWith = (first) => listText([first, open, ...features.slice(2)]);
  const later = Array.from({ length: 32 }, (_, index) => ({
    message: `${idOf(2)}: step ${index}`,
    files: { [index === 20 ? 'part0.js' : 'other.js']: `// ${index}\n` },
  }));
  const folder = join(work, name);
  await importHistory(folder, [
    {
      message: 'chore: start',
      files: { [LIST]: listWith(built), 'progress.md': '# Progress\n', 'harness-gate.json': '{ "commands": {} }' },
    },
    { message: `${idOf(0)}: build it`, files: { [LIST]: listWith(passed(built)), 'part0.js': '// works\n' } },
    ...later,
  ]);
  return folder;
}

async function timesOn(count) {
  const features = Array.from({ length: count }, (_, index) => featureAt(index, 3));
  const alone = await project(`alone-${count}`, features);
  const finished = await project(`finished-${count}`, features.map(passed));
  const crowded = await team(`team-${count}`, features);
  const broken = await regressed(`broken-${count}`, features);
  const shared = await project(`shared-${count}`, features, { claims: { remote: 'origin' } });
  run(work, 'git', ['clone', '-q', '--bare', shared, `${shared}.git`]);
  run(shared, 'git', ['remote', 'add', 'origin', `${shared}.git`]);

  /** Each round starts from the commit, and then from what `before` does. */
  const timed = (folder, args, before) => ({
    ...gate(folder, args),
    prepare() {
      run(folder, 'git', ['reset', '-q', '--hard']);
      run(folder, 'git', ['clean', '-qfd']);
      before?.(folder);
    },
  });
  const first =
    (...args) =>
    (folder) =>
      run(folder, node, [CLI, ...args]);
  const dropOne = (folder) => {
    writeFileSync(join(folder, LIST), listText(features.slice(1)));
    run(folder, 'git', ['add', LIST]);
  };
  // No two rounds have the same text, so no result is remembered.
  const build = (file) => (folder) => writeFileSync(join(folder, file), `// works ${performance.now()}\n`);
  const commitBeside = (folder) => run(`${folder}-0`, 'git', ['commit', '-q', '--allow-empty', '-m', 'More work']);
  return race(11, {
    '`status`': timed(finished, ['status']),
    '`status`, beside 7 work trees': timed(crowded, ['status']),
    '`status`, when one of them has moved': timed(crowded, ['status'], commitBeside),
    '`claim`, beside 7 work trees': timed(crowded, ['claim'], first('release')),
    '`claim`, through a remote on disk': timed(shared, ['claim'], first('release')),
    '`release`, beside 7 work trees': timed(crowded, ['release'], first('claim')),
    '`pass`, with a quick verify command': timed(broken, ['pass', idOf(1)], build('part1.js')),
    '`prove`, likewise': timed(broken, ['prove', idOf(0)], build('part0.js')),
    '`bisect` over 32 commits, likewise': timed(broken, ['bisect', idOf(0)]),
    '`add`': timed(alone, ['add', 'Exports a chat', '--step', 'Click Export']),
    '`add`, beside 7 work trees': timed(crowded, ['add', 'Exports a chat']),
    '`block`': timed(alone, ['block', idOf(9), ...REASON]),
    '`unblock`': timed(alone, ['unblock', idOf(9)], first('block', idOf(9), ...REASON)),
    '`waive --staged`': timed(alone, ['waive', '--staged', ...REASON], dropOne),
    '`archive --finished`': timed(finished, ['archive', '--finished']),
  });
}

export default async function () {
  const [small, large] = [await timesOn(20), await timesOn(5000)];
  for (const name of Object.keys(small))
    row(name, `${ms(small[name])} on 20 features`, `${ms(large[name])} on 5,000`, '');
}
