// Yarn starts Node by its full path, and so does cross-env under Yarn. That goes round the shim which restores the
// preload after a script has replaced NODE_OPTIONS, so it is restored here.
import childProcess, { type SpawnOptions } from 'node:child_process';
import { layoutOf, removeProbes, withProbes } from './layout.ts';

export function watchSpawns(): void {
  const layout = layoutOf(import.meta.dirname);
  const { spawn } = childProcess;
  const restored = (options: SpawnOptions): SpawnOptions => {
    const env = { ...options.env };
    removeProbes(env, layout);
    return { ...options, env: { ...withProbes(env, layout), PYTHONPATH: options.env?.PYTHONPATH } };
  };
  const watched = (program: string, args: string[], options?: SpawnOptions): unknown =>
    Reflect.apply(spawn, childProcess, [program, args, options?.env ? restored(options) : options]);
  Object.assign(childProcess, { spawn: watched });
}
