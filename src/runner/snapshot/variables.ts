// The environment of a command in a snapshot, in which nothing leads back to the work tree.
import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { commandEnvironment } from '../environment.ts';
import type { Layout } from './layout.ts';

const HOLDS_PATHS =
  /^(?:PATH|PWD|PYTHONPATH|MYPYPATH|NODE_PATH|VIRTUAL_ENV|UV_PROJECT(?:_ENVIRONMENT)?|GOWORK|BUNDLE_GEMFILE|PROJECT_CWD|GITHUB_WORKSPACE|\w+_PROJECT_DIR)$/i;
const CARGO_FOLDERS = ['CARGO_TARGET_DIR', 'CARGO_BUILD_TARGET_DIR', 'CARGO_BUILD_BUILD_DIR'];

export function snapshotEnvironment(layout: Layout, isCargoProject: boolean): NodeJS.ProcessEnv {
  const env = commandEnvironment(layout.project.from);
  for (const [name, value = ''] of Object.entries(env)) {
    if (HOLDS_PATHS.test(name)) {
      const paths = value.split(delimiter);
      env[name] = paths.map((path) => (isCondaFolder(path) ? path : (layout.copyOf(path) ?? path))).join(delimiter);
    }
  }
  // Yarn loads .pnp.cjs through this when it starts the gate.
  if (env.NODE_OPTIONS) env.NODE_OPTIONS = layout.rewrite(env.NODE_OPTIONS);
  // pnpm takes dependencies that have moved for outdated, and would refuse to run or install them again.
  env.pnpm_config_verify_deps_before_run = 'false';
  // Cargo goes by the times of files, so in a folder that it shares it would take another tree's build for this one's.
  if (isCargoProject && sharesCargoFolder(env))
    for (const name of CARGO_FOLDERS) env[name] = join(layout.project.to, 'target');
  return env;
}

/** A conda environment cannot be moved, so even one inside the work tree is used where it is. */
function isCondaFolder(path: string): boolean {
  return [path, dirname(path)].some((folder) => existsSync(join(folder, 'conda-meta')));
}

function sharesCargoFolder(env: NodeJS.ProcessEnv): boolean {
  const home = env.CARGO_HOME ?? join(homedir(), '.cargo');
  const settings = ['config.toml', 'config'].map((name) => join(home, name)).filter((file) => existsSync(file));
  return (
    CARGO_FOLDERS.some((name) => env[name]) ||
    settings.some((file) => /^[^#\n]*(?:target|build)-dir\s*=/m.test(readFileSync(file, 'utf8')))
  );
}
