import { spawnSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** A run with the wrong exit code would time something else, so it ends the benchmark. */
export function run(cwd, command, args, { code = 0, ...options } = {}) {
  const result = spawnSync(command, args, { cwd, encoding: 'utf8', maxBuffer: 1 << 30, ...options });
  if (result.status !== code)
    throw new Error(
      `${command} ${args.join(' ')} exited ${result.status}\n${result.stdout?.slice(-2000)}${result.stderr}`,
    );
  return result.stdout;
}

/** Median milliseconds of each contender. They take turns, and the first round only warms up. */
export function race(rounds, contenders) {
  const times = Object.entries(contenders).map(([name]) => [name, []]);
  for (let round = 0; round <= rounds; round++) {
    for (const [name, samples] of times) {
      const { prepare, work } = contenders[name];
      prepare?.(round);
      const start = performance.now();
      work(round);
      if (round > 0) samples.push(performance.now() - start);
    }
  }
  return Object.fromEntries(times.map(([name, samples]) => [name, samples.sort((a, b) => a - b)[samples.length >> 1]]));
}

/** The peak resident memory, in MB, of one Node process. */
export function peakMegabytes(cwd, args, options) {
  const probe = join(tmpdir(), `harness-gate-peak-${process.pid}.cjs`);
  writeFileSync(
    probe,
    "process.on('exit', () => require('node:fs').writeFileSync(__filename, String(process.resourceUsage().maxRSS)));",
  );
  run(cwd, process.execPath, ['--require', probe, ...args], options);
  const kilobytes = Number(readFileSync(probe, 'utf8'));
  rmSync(probe);
  return Math.round(kilobytes / 1024);
}
