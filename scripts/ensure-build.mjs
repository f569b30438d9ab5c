// Bundles are not committed on main, so whatever starts from a plain checkout builds them from the lockfile.
import { execFileSync, execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';

const root = join(import.meta.dirname, '..');

/** What a surrounding npm says about where and what to install. Its registry and cache settings still hold. */
const OUTER_INSTALL =
  /^npm_config_(?:global|location|(?:local_|global_)?prefix|omit|only|production|dry_run|package_lock.*|workspaces?)$/i;

export function ensureBuild(inherited = process.env) {
  const env = Object.fromEntries(Object.entries(inherited).filter(([name]) => !OUTER_INSTALL.test(name)));
  // Standard output belongs to the caller: `npm pack` prints the tarball's name there.
  const options = { cwd: root, env, stdio: ['ignore', 2, 2] };
  if (!existsSync(join(root, 'node_modules', 'rolldown'))) {
    // Rolldown's binary is an optional dependency, so it needs no install script.
    execSync('npm ci --ignore-scripts --include=dev --include=optional --no-audit --no-fund', options);
  }
  execFileSync(process.execPath, [join(root, 'scripts', 'build.mjs')], options);
}
