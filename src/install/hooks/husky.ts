// husky's runner, through which the dispatcher starts the project's scripts and the gate.
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

/** The hooks that husky serves. */
export const HUSKY_HOOKS = [
  'pre-commit',
  'pre-merge-commit',
  'prepare-commit-msg',
  'commit-msg',
  'post-commit',
  'applypatch-msg',
  'pre-applypatch',
  'post-applypatch',
  'pre-rebase',
  'post-rewrite',
  'post-checkout',
  'post-merge',
  'pre-push',
  'pre-auto-gc',
];

/** The script that husky itself installs as `_/h`. It loads the user's init.sh, honours HUSKY=0 and runs a hook. */
export function huskyRunner(): string {
  const load = createRequire(import.meta.url);
  // The launcher starts the gate without Yarn's Plug'n'Play runtime, which alone can find a dependency there.
  const [yarnProject = '', unplugged] = import.meta.dirname.split(/\.yarn[\\/]unplugged/);
  const runtime = join(yarnProject, '.pnp.cjs');
  if (unplugged && !process.versions.pnp && existsSync(runtime)) load(runtime).setup();
  return readFileSync(join(dirname(load.resolve('husky')), 'husky'), 'utf8');
}
