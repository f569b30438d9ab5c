// Where things lie in the scratch folder, and how an environment points to them. The gate and the probes share this.
import { delimiter, join } from 'node:path';

export interface ProbeFolders {
  folder: string;
  /** Goes on PATH. */
  shims: string;
  /** Goes on PYTHONPATH. */
  python: string;
  /** Goes into NODE_OPTIONS. */
  preload: string;
  journals: string;
  /** Exists in a before-run, and lists the tests that it is for. */
  only: string;
}

/** Tells a runner's workers which journal is theirs. */
export const JOURNAL_VARIABLE = 'HARNESS_GATE_JOURNAL';

export function layoutOf(folder: string): ProbeFolders {
  const preload = join(folder, 'preload.cjs');
  return {
    folder,
    shims: join(folder, 'bin'),
    python: join(folder, 'python'),
    preload: `--require ${/[\s"\\]/.test(preload) ? JSON.stringify(preload) : preload}`,
    journals: join(folder, 'journals'),
    only: join(folder, 'only.json'),
  };
}

/** Each variable, what the probes put at its start, and what separates that from the rest. */
function additions(env: NodeJS.ProcessEnv, layout: ProbeFolders): [string, string, string][] {
  return [
    ['NODE_OPTIONS', layout.preload, ' '],
    ['PYTHONPATH', layout.python, delimiter],
    // Windows spells it Path.
    ['PATH' in env ? 'PATH' : 'Path', layout.shims, delimiter],
  ];
}

export function withProbes(env: NodeJS.ProcessEnv, layout: ProbeFolders): NodeJS.ProcessEnv {
  const added = additions(env, layout).map(([name, ours, separator]) => [
    name,
    env[name] ? ours + separator + env[name] : ours,
  ]);
  return { ...env, ...Object.fromEntries(added) };
}

/** Changes `env` itself, as it is the environment of a running process. */
export function removeProbes(env: NodeJS.ProcessEnv, layout: ProbeFolders): void {
  for (const [name, ours, separator] of additions(env, layout)) {
    const value = env[name];
    if (value === ours) delete env[name];
    else if (value) env[name] = value.replaceAll(ours + separator, '').replaceAll(separator + ours, '');
  }
  delete env[JOURNAL_VARIABLE];
}
