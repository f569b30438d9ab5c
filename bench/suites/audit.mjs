import { join } from 'node:path';
import { importHistory, mergedProject } from '../history.mjs';
import { race, run } from '../measure.mjs';
import { gate, history, ms, node, row, times, withPeers, work } from '../projects.mjs';

/** Times the audits beside commitlint, which reads the same commits of `folder`. */
function besideCommitlint(folder, audits) {
  withPeers(folder);
  const first = run(folder, 'git', ['rev-list', '--max-parents=0', 'HEAD']).trim();
  const { commitlint, ...ours } = race(5, {
    commitlint: { work: () => run(folder, node, ['node_modules/.bin/commitlint', '--from', first, '--to', 'HEAD']) },
    ...audits,
  });
  for (const [name, time] of Object.entries(ours))
    row(name, ms(time), `commitlint ${ms(commitlint)}`, `${times(time / commitlint)} its time`);
}

export default async function () {
  const shape = { commits: 5000, from: 200, to: 700 };
  const [clean, faulty] = [await history('clean', shape), await history('faulty', { ...shape, honest: false })];
  besideCommitlint(clean, {
    '`audit` of 5,000 commits, 200 to 700 features': gate(clean, ['audit']),
    'The same, no pass has evidence': gate(faulty, ['audit'], { code: 1 }),
    'The same, as JSON with line numbers': gate(faulty, ['audit', '--format', 'json'], { code: 1 }),
  });
  const merged = join(work, 'merged');
  await importHistory(merged, mergedProject({ features: 200 }));
  besideCommitlint(merged, { '`audit` of 1,200 commits, with 200 merges and large files': gate(merged, ['audit']) });
}
