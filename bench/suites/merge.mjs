import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { featureAt, listText, passed } from '../history.mjs';
import { race, run } from '../measure.mjs';
import { committer, gateHooks, ms, row } from '../projects.mjs';

/** A merge in which each side passed a feature and wrote in the handoff. The hooks are off, so this is the driver alone. */
async function merger(count) {
  const { folder } = await committer(`merge-${count}`, gateHooks, { count });
  const git = (...args) => run(folder, 'git', ['-c', 'core.hooksPath=none', ...args]);
  const start = git('rev-parse', 'HEAD').trim();
  for (const [passing, side] of ['theirs', 'ours'].entries()) {
    git('checkout', '-q', '-b', side, start);
    const features = Array.from({ length: count }, (_, index) => featureAt(index, 3));
    writeFileSync(join(folder, 'feature_list.json'), listText(features.with(passing, passed(features[passing]))));
    appendFileSync(join(folder, 'progress.md'), `The work of ${side} is done.\n`);
    git('commit', '-q', '-a', '-m', side);
  }
  return { prepare: () => git('checkout', '-q', '--detach', 'ours'), work: () => git('merge', '--no-edit', 'theirs') };
}

export default async function () {
  const results = race(5, {
    'The driver merges a list of 200 features, and a handoff': await merger(200),
    'The same with 10,000 features': await merger(10_000),
  });
  for (const [name, time] of Object.entries(results)) row(name, ms(time), '', '');
}
