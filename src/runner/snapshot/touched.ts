// Asks `find` which folders have changed. It looks at every file, as Node would, but several times faster and on
// another core. It only saves work: where it cannot answer, every folder is compared.
import { execFile } from 'node:child_process';
import { statSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { debug } from '../../support/debug.ts';

/** A file's time is read from a clock that can be a few milliseconds behind. */
export const TICK_MS = 30;
/** Another file system may have the clock of another machine, and an old one counts only seconds. */
const DRIFT_MS = 60 * 60 * 1000;

const UNLENT = ['(', '-name', '__pycache__', '-o', '-path', '*/node_modules/.cache', ')', '-prune', '-o'];

/**
 * The folders at or below `tops` in which anything may have been written, added or removed since `time`.
 * Undefined if that is not known. `stamp` is a file that this may write.
 */
export async function touchedSince(
  tops: readonly string[],
  time: number,
  stamp: string,
): Promise<Set<string> | undefined> {
  if (tops.length === 0) return new Set();
  if (process.platform === 'win32' || !(time <= Date.now())) return undefined;
  writeFileSync(stamp, '');
  const { dev } = statSync(stamp);
  const keepsOurTime = tops.every((top) => {
    const stats = statSync(top, { throwIfNoEntry: false });
    return stats?.dev === dev && stats.ctimeMs % 1000 !== 0;
  });
  const seconds = (time - (keepsOurTime ? TICK_MS : DRIFT_MS)) / 1000;
  utimesSync(stamp, seconds, seconds);

  const args = [...tops, ...UNLENT, '-cnewer', stamp, '-print0'];
  debug('find', args, dirname(stamp));
  return new Promise((resolve) => {
    execFile('find', args, { maxBuffer: Number.POSITIVE_INFINITY }, (error, output) => {
      const paths = output.split('\0').slice(0, -1);
      resolve(error ? undefined : new Set([...paths, ...paths.map(dirname)]));
    });
  });
}
