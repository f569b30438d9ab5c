// Recognises installed dependencies, and tells cheaply whether they have been installed again.
import { existsSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { digest } from '../support/digest.ts';
import { entriesOf, signatureOf } from './files.ts';

/** Always dependencies, wherever they lie. Part of one is listed on its own when git tracks another part. */
const INSTALLED =
  /(?:^|\/)(?:node_modules|\.venv|\.bundle|[^/]+\.egg-info|\.yarn(?:\/(?:cache|unplugged|releases|plugins|install-state\.gz))?|\.pnp\.[^/]+)$|(?:^|\/)node_modules\//;
/** Dependencies only beside one of these manifests. */
const INSTALLED_BESIDE: Record<string, string[]> = {
  vendor: ['composer.json', 'Gemfile', 'go.mod'],
  deps: ['mix.exs'],
};

/** What tools leave for their own later use. No other command reads it. */
const CACHE =
  /^(?:__pycache__|\.(?:\w+_cache|\w*cache|vite(?:-temp|st)?|te?mp|turbo|nx|gradle|hypothesis|DS_Store|pnpm-workspace-state.*)|.*\.tsbuildinfo)$/;

export function isCache(name: string): boolean {
  return CACHE.test(name);
}

export function isEnvFile(name: string): boolean {
  return /^\.env(?:\..+)?$/.test(name);
}

export function isVirtualEnv(folder: string): boolean {
  return existsSync(join(folder, 'pyvenv.cfg'));
}

/** Those of the untracked or ignored `paths`, as git lists them, that are dependencies. Returns absolute paths. */
export function installsAmong(root: string, paths: readonly string[]): string[] {
  return paths.flatMap((listed) => {
    const path = join(root, listed.replace(/\/$/, ''));
    const name = basename(path);
    const manifests = Object.hasOwn(INSTALLED_BESIDE, name) ? INSTALLED_BESIDE[name] : undefined;
    const isInstalled =
      INSTALLED.test(listed.replace(/\/$/, '')) ||
      manifests?.some((manifest) => existsSync(join(dirname(path), manifest))) ||
      isVirtualEnv(path);
    return isInstalled && !isCache(name) ? [path] : [];
  });
}

/** Where Node finds a project's packages: in its own folder or, as for a work tree inside another, in one above it. */
export function nearestModules(root: string): string | undefined {
  if (!existsSync(join(root, 'package.json'))) return undefined;
  for (let folder = root; folder !== dirname(folder); folder = dirname(folder)) {
    const modules = join(folder, 'node_modules');
    if (entriesOf(modules).some(({ name }) => !name.startsWith('.'))) return modules;
  }
  return undefined;
}

/** Changes when anything is installed at one of these paths, or removed. It looks one level deep, not into packages. */
export function stampOf(paths: readonly string[]): string {
  return digest(paths.map((path) => `${path}\0${marksOfInstall(path).map(signatureOf).join()}`).join('\0'));
}

function marksOfInstall(path: string): string[] {
  const inside = (folder: string): string[] => entriesOf(folder).map(({ name }) => join(folder, name));
  if (!existsSync(path)) return [];
  if (!statSync(path).isDirectory()) return [path];
  if (!isVirtualEnv(path)) return inside(path).filter((entry) => !isCache(basename(entry)));
  // A package's own folder changes as soon as Python compiles it, so only the installer's records count.
  return [join(path, 'Lib'), ...inside(join(path, 'lib'))]
    .flatMap((folder) => inside(join(folder, 'site-packages')))
    .filter((entry) => /\.(?:dist-info|egg-info|egg-link|pth)$/.test(entry));
}
