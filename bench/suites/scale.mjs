import { peakMegabytes, race } from '../measure.mjs';
import { CLI, gate, history, ms, row, times } from '../projects.mjs';

export default async function () {
  const shape = { commits: 5000, from: 200, to: 700 };
  const folders = {
    base: await history('base', shape),
    '`audit`, ten times the list': await history('wide', { ...shape, from: 2000, to: 7000 }),
    '`audit`, ten times the commits': await history('long', { ...shape, commits: 50_000 }),
  };
  const { base, ...larger } = race(
    3,
    Object.fromEntries(Object.entries(folders).map(([name, folder]) => [name, gate(folder, ['audit'])])),
  );
  for (const [name, time] of Object.entries(larger)) {
    row(
      name,
      `${ms(time)}, ${peakMegabytes(folders[name], [CLI, 'audit'])} MB`,
      `the unscaled audit ${ms(base)}`,
      `${times(time / base)} its time`,
    );
  }
}
