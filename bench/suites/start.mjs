import { devNull } from 'node:os';
import { race, run } from '../measure.mjs';
import { committer, gate, gateHooks, ms, node, row, times } from '../projects.mjs';

export default async function () {
  const { folder } = await committer('start', gateHooks);
  const { empty, ...ours } = race(31, {
    empty: { work: () => run(folder, node, [devNull]) },
    '`status`, 200 features': gate(folder, ['status']),
  });
  for (const [name, time] of Object.entries(ours))
    row(name, ms(time), `empty Node ${ms(empty)}`, `${times(time / empty)} its time`);
}
