import { race, run } from '../measure.mjs';
import { gate, history, ms, node, row, times, withPeers } from '../projects.mjs';

export default async function () {
  const shape = { commits: 5000, from: 200, to: 700 };
  const [clean, faulty] = [await history('clean', shape), await history('faulty', { ...shape, honest: false })];
  withPeers(clean);
  const first = run(clean, 'git', ['rev-list', '--max-parents=0', 'HEAD']).trim();
  const { commitlint, ...ours } = race(5, {
    commitlint: { work: () => run(clean, node, ['node_modules/.bin/commitlint', '--from', first, '--to', 'HEAD']) },
    '`audit` of 5,000 commits, 200 to 700 features': gate(clean, ['audit']),
    'The same, no pass has evidence': gate(faulty, ['audit'], { code: 1 }),
    'The same, as JSON with line numbers': gate(faulty, ['audit', '--format', 'json'], { code: 1 }),
  });
  for (const [name, time] of Object.entries(ours))
    row(name, ms(time), `commitlint ${ms(commitlint)}`, `${times(time / commitlint)} its time`);
}
